package api

import (
	"cmp"
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
)

// A SchedulePath names a schedule.
type SchedulePath struct {
	EnvPath
	Name string `path:"name" example:"weekly_review" doc:"A schedule, or a flow that has its own."`
}

// A Fire says for which times a schedule is fired. With neither from nor to, that is now.
type Fire struct {
	From   time.Time `json:"from,omitzero" required:"false" doc:"Fire once for each time of its timetable from this one on."`
	To     time.Time `json:"to,omitzero" required:"false" doc:"The end of that range, included. By default now."`
	DryRun bool      `json:"dry_run,omitempty" doc:"Only count."`
}

// A Cancellation picks one of a schedule's coming times.
type Cancellation struct {
	Due time.Time `json:"due,omitzero" required:"false" doc:"The nominal time. By default the next."`
}

type (
	nextInput struct {
		SchedulePath
		Horizon
	}
	fireInput struct {
		SchedulePath
		Body *Fire
	}
	cancelFiringInput struct {
		SchedulePath
		Body *Cancellation
	}
)

func (s *Server) addSchedules() {
	const tag = "schedules"
	switching := func(on bool) func(context.Context, *SchedulePath) (*struct{}, error) {
		return func(ctx context.Context, in *SchedulePath) (*struct{}, error) {
			return nil, schedules.Switch(ctx, s.catalog, in.Env, in.Name, on)
		}
	}
	handle(s, route{
		id:      "listSchedules",
		pattern: "GET /schedules",
		needs:   access.SchedulesView,
		tag:     tag,
		summary: "List the schedules, with the flows' own",
	}, s.schedules)
	handle(s, route{
		id:      "listScheduleTimes",
		pattern: "GET /schedules/{name}/next",
		needs:   access.SchedulesView,
		tag:     tag,
		summary: "List a schedule's coming times",
	}, s.next)
	handle(s, route{
		id:      "fireSchedule",
		pattern: "POST /schedules/{name}/fire",
		needs:   access.SchedulesEdit,
		audit:   "fired",
		tag:     tag,
		summary: "Fire a schedule now, or over a past range",
	}, s.fire)
	handle(s, route{
		id:      "startSchedule",
		pattern: "POST /schedules/{name}/start",
		needs:   access.SchedulesEdit,
		audit:   "started",
		tag:     tag,
		summary: "Switch a timetable on",
	}, switching(true))
	handle(s, route{
		id:      "stopSchedule",
		pattern: "POST /schedules/{name}/stop",
		needs:   access.SchedulesEdit,
		audit:   "stopped",
		tag:     tag,
		summary: "Switch a timetable off",
	}, switching(false))
	handle(s, route{
		id:      "cancelFiring",
		pattern: "POST /schedules/{name}/cancel",
		needs:   access.SchedulesEdit,
		audit:   "cancelled",
		tag:     tag,
		summary: "Cancel one of a schedule's coming times",
		details: "The answer is the row of morrow.firings that records it.",
	}, s.cancelFiring)
}

func (s *Server) schedules(ctx context.Context, in *EnvPath) (*body[[]schedules.Schedule], error) {
	return respond(schedules.List(ctx, s.catalog, in.Env))
}

func (s *Server) next(ctx context.Context, in *nextInput) (*body[schedules.Outlook], error) {
	schedule, times, err := schedules.Next(ctx, s.catalog, in.Env, in.Name, in.After, in.Limit)
	return respond(schedules.Outlook{Timetable: schedule.Timetable, Zone: schedule.Zone, State: schedule.State, Times: times}, err)
}

func (s *Server) fire(ctx context.Context, in *fireInput) (*body[schedules.Fired], error) {
	f := cmp.Or(in.Body, &Fire{})
	return respond(schedules.Fire(ctx, s.catalog, schedules.Request{
		Env: in.Env, Schedule: in.Name, User: callerOf(ctx).user, From: f.From, To: f.To, DryRun: f.DryRun,
	}))
}

func (s *Server) cancelFiring(ctx context.Context, in *cancelFiringInput) (*body[record], error) {
	id, err := schedules.Cancel(ctx, s.catalog, in.Env, in.Name, cmp.Or(in.Body, &Cancellation{}).Due, callerOf(ctx).user)
	if err != nil {
		return nil, err
	}
	return s.firing(ctx, FiringPath{in.EnvPath, id})
}

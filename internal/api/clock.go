package api

import (
	"context"
	"net/http"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Clock is time that can be moved on.
type Clock interface {
	// Advance does all that comes due on the way, and returns the time that it then is.
	Advance(ctx context.Context, by calendar.Span) (time.Time, error)
}

// An Advance is how far to move the clock.
type Advance struct {
	By string `json:"by" example:"7 days" doc:"A span."`
}

// A Reading is what the clock shows.
type Reading struct {
	Now     time.Time `json:"now" doc:"The time by which work comes due."`
	Movable bool      `json:"movable" doc:"Whether this is the demo, whose clock can be moved on."`
}

type advanceInput struct {
	EnvPath
	Body Advance
}

func (s *Server) addClock() {
	handle(s, route{
		id:      "readClock",
		pattern: "GET /clock",
		needs:   access.LoggedIn,
		tag:     "environments",
		summary: "Read the database's clock",
	}, s.readClock)
	if s.options.Clock != nil {
		handle(s, route{
			id:      "advanceClock",
			pattern: "POST /clock/advance",
			needs:   access.RunsManage,
			audit:   unaudited,
			tag:     "demo",
			summary: "Move the demo's clock on",
			details: "It stops at each time on the way at which something is due. All environments share the clock.",
		}, s.advance)
	}
}

func (s *Server) readClock(ctx context.Context, _ *EnvPath) (*body[Reading], error) {
	reading := Reading{Movable: s.options.Clock != nil}
	err := s.catalog.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		reading.Now = tx.Now
		return nil
	})
	return respond(reading, err)
}

func (s *Server) advance(ctx context.Context, in *advanceInput) (*body[Reading], error) {
	span, err := calendar.ParseSpan(in.Body.By)
	if err != nil {
		return nil, newProblem(http.StatusUnprocessableEntity, "%v", err)
	}
	if err := s.catalog.Store.Transact(ctx, store.Read, in.Env, func(*store.Tx) error { return nil }); err != nil {
		return nil, err
	}
	now, err := s.options.Clock.Advance(ctx, span)
	return respond(Reading{now, true}, err)
}

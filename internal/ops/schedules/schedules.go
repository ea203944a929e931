// Package schedules is what people can do with schedules and their firings:
// see what is coming, fire, cancel and stop, and fetch an export.
package schedules

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Schedule is how a schedule stands in an environment.
type Schedule struct {
	Name      string    `json:"name"`
	Version   int       `json:"version"`
	State     string    `json:"state" enum:"active,stopped,paused,undeployed,ended"`
	Timetable string    `json:"timetable" doc:"In plain English."`
	Zone      string    `json:"zone"`
	Flow      string    `json:"flow,omitempty"`
	Export    string    `json:"export,omitempty"`
	Next      time.Time `json:"next,omitzero"`
	Problem   string    `json:"problem,omitempty" doc:"Why its firings will error, if they will."`
}

// List returns the environment's schedules, with the flows' own, by name.
func List(ctx context.Context, c *catalog.Catalog, env string) (list []Schedule, err error) {
	list = []Schedule{}
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		states, err := tx.Schedules(slices.Collect(maps.Keys(deployed.Schedules)), store.NoLock)
		for _, state := range states {
			list = append(list, Describe(deployed, firing.TimelineOf(deployed, state), tx.Now))
		}
		return err
	})
	slices.SortFunc(list, func(a, b Schedule) int { return cmp.Compare(a.Name, b.Name) })
	return list, err
}

// Describe says how a schedule stands at a time.
func Describe(deployed *catalog.Deployed, t firing.Timeline, now time.Time) Schedule {
	s := Schedule{
		Name:      t.Name,
		Version:   t.Version,
		State:     "active",
		Timetable: t.Timetable.Describe(),
		Zone:      t.Zone.String(),
		Flow:      t.Flow,
		Export:    t.Export,
	}
	if t.Problem != nil {
		s.Problem = t.Problem.Error()
	}
	next, ok := t.Next(t.Ahead(now))
	d, _ := deployed.Scheduled(t.Name)
	switch {
	case !d.Live:
		s.State = "undeployed"
	case d.Paused:
		s.State = "paused"
	case !t.Active:
		s.State = "stopped"
	case !ok:
		s.State = "ended"
	default:
		s.Next = next.In(t.Zone)
	}
	return s
}

// withSchedule calls fn in a transaction, with the timeline of the named schedule.
func withSchedule(ctx context.Context, c *catalog.Catalog, mode store.Mode, env, name string, fn func(*store.Tx, *catalog.Deployed, firing.Timeline) error) error {
	return c.Transact(ctx, mode, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		var states []*store.Schedule
		if deployed.Schedules[name] != nil {
			var err error
			if states, err = tx.Schedules([]string{name}, store.NoLock); err != nil {
				return err
			}
		}
		if len(states) == 0 {
			suggestion := value.Suggest(name, slices.Sorted(maps.Keys(deployed.Schedules)))
			return store.NotFoundf("there is no schedule %q in %s%s", name, env, suggestion)
		}
		return fn(tx, deployed, firing.TimelineOf(deployed, states[0]))
	})
}

// An Upcoming is a firing that is still to come.
type Upcoming struct {
	Due       time.Time `json:"due" doc:"The nominal time, in the schedule's zone."`
	At        time.Time `json:"at" doc:"The same with its jitter."`
	Cancelled bool      `json:"cancelled"`
}

// Next returns a schedule, and its next n times after a time, or with zero from now.
// They are those of its timetable, whether or not it is active.
func Next(ctx context.Context, c *catalog.Catalog, env, name string, after time.Time, n int) (s Schedule, times []Upcoming, err error) {
	times = []Upcoming{}
	err = withSchedule(ctx, c, store.Read, env, name, func(tx *store.Tx, deployed *catalog.Deployed, t firing.Timeline) error {
		s = Describe(deployed, t, tx.Now)
		if after.IsZero() {
			after = t.Ahead(tx.Now)
		}
		cancelled, err := firing.Cancelled(tx, name)
		for due, ok := t.Next(after); ok && len(times) < n; due, ok = t.Next(due) {
			times = append(times, Upcoming{
				Due:       due.In(t.Zone),
				At:        t.Actual(due).In(t.Zone),
				Cancelled: slices.ContainsFunc(cancelled, due.Equal),
			})
		}
		return err
	})
	return s, times, err
}

// Switch starts a schedule that is stopped, or stops it, as the steps of those names do.
func Switch(ctx context.Context, c *catalog.Catalog, env, name string, start bool) error {
	return withSchedule(ctx, c, store.Write, env, name, func(tx *store.Tx, _ *catalog.Deployed, _ firing.Timeline) error {
		tx.SwitchSchedule(name, start)
		return nil
	})
}

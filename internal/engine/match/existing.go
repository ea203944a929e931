package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Records that arrive in bulk, by a deploy or an import, are armed only for
// times that are still ahead. Otherwise loading ten years of contracts would
// send ten years of reminders.

// FollowsDate reports whether a lane is a path that can be armed from a record
// alone, with no change to count from.
func FollowsDate(lane *catalog.Lane) bool {
	return lane.Deployed && hasDate(lane)
}

// Imported matches the changes that an import has made unlogged, among the rows
// that it loaded. The caller must Hold the object, and have matched its log
// since locking those rows.
func Imported(
	tx *store.Tx, live *catalog.Live, o *value.Object, changes []store.Change, loaded []*value.Row, user string, runPast bool,
) (store.Tally, error) {
	bulk := bulk{tx: tx, user: user, runPast: runPast, cause: cause{kind: CauseImport, user: user}}
	place, err := tx.NextPlace()
	if err != nil {
		return store.Tally{}, err
	}
	for i := range changes {
		changes[i].ID = place.Serial // They come after all that has been logged.
		changes[i].Origin.Unlogged = true
	}
	if live.Related(o) {
		s := newSpread(tx, live, live.Circle(o))
		s.page = changes
		s.onlyAhead = true
		if err := s.all(); err != nil {
			return s.tally, err
		}
		past, err := bulk.decide(live, live.LanesOf[o], loaded, func(*rules) {})
		s.tally.Add(past)
		return s.tally, err
	}
	tally, err := bulk.decide(live, live.LanesOf[o], loaded, func(r *rules) {
		for _, c := range changes {
			r.apply(c)
		}
	})
	if err != nil {
		return tally, err
	}
	return tally, followChanges(tx, live, o, changes, fits)
}

type bulk struct {
	tx      *store.Tx
	user    string
	runPast bool
	cause   cause
}

// decide calls apply, and then deals with the rows that match but whose time has passed.
func (b bulk) decide(live *catalog.Live, lanes []*catalog.Lane, rows []*value.Row, apply func(*rules)) (store.Tally, error) {
	var failure error
	tally, err := decide(b.tx, live, lanes, nil, rows, func(r *rules) {
		r.onlyAhead, r.sheet.cause = true, b.cause
		if apply(r); FollowsDate(r.lane) && failure == nil {
			failure = b.past(r, rows)
		}
	})
	if failure != nil {
		return tally, failure
	}
	return tally, err
}

// unarmed reports whether a record matches and has no timer.
func (r *rules) unarmed(row *value.Row, at time.Time) bool {
	return !r.hasTimer(row.ID()) && r.matches(row, at)
}

func (b bulk) workFor(row *value.Row) store.Work {
	return FirstAttempt(row.ID(), b.tx.Now, b.user, nil)
}

func (b bulk) past(r *rules, rows []*value.Row) error {
	now := b.tx.Now
	var records []string
	timings := map[string]timing{}
	for _, row := range rows {
		if !r.unarmed(row, now) {
			continue
		}
		t := r.timing(row, now, now)
		if t.set && !t.repeats() && !t.first.After(now) && !r.isSpent(r.spentOf(row.ID()), row, t, now) {
			records, timings[row.ID()] = append(records, row.ID()), t
		}
	}
	if len(records) == 0 {
		return nil
	}
	history, err := b.tx.RunsFor(r.lane.Lane, records)
	for _, run := range history {
		if ran(run) && run.Due.Equal(timings[run.Record].first) {
			delete(timings, run.Record)
		}
	}
	r.sheet.Tally.Past += len(timings)
	r.onlyAhead, r.sheet.cause = false, b.cause
	for _, row := range rows {
		if t, past := timings[row.ID()]; past && b.runPast {
			r.arm(b.workFor(row), row, t)
		}
	}
	return err
}

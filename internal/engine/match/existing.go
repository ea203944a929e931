package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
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
// that it loaded. The caller must Lock the object, and have matched its log
// since locking those rows.
func Imported(
	tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change, loaded []*value.Row, user string, runPast bool,
) (store.Tally, error) {
	bulk := bulk{tx: tx, user: user, runPast: runPast, cause: worklog.Cause{Kind: worklog.CauseImport, User: user}}
	place, err := tx.NextPlace()
	if err != nil {
		return store.Tally{}, err
	}
	for i := range changes {
		changes[i].ID = place.Serial // They come after all that has been logged.
		changes[i].Origin.Unlogged = true
	}
	if deployed.Related(o) {
		s := newSpread(tx, deployed, deployed.RelatedGroup(o))
		s.page = changes
		s.onlyAhead = true
		if err := s.all(); err != nil {
			return s.tally, err
		}
		past, err := bulk.decide(deployed, deployed.LanesOf[o], loaded, func(*rules) error { return nil })
		s.tally.Add(past)
		return s.tally, err
	}
	tally, err := bulk.decide(deployed, deployed.LanesOf[o], loaded, func(r *rules) error {
		for _, c := range changes {
			r.apply(c)
		}
		return nil
	})
	if err != nil {
		return tally, err
	}
	return tally, followChanges(tx, deployed, o, changes, fits)
}

type bulk struct {
	tx      *store.Tx
	user    string
	runPast bool
	cause   worklog.Cause
}

// decide calls apply, and then deals with the rows that match but whose time has passed.
func (b bulk) decide(deployed *catalog.Deployed, lanes []*catalog.Lane, rows []*value.Row, apply func(*rules) error) (store.Tally, error) {
	var failure error
	tally, err := decide(b.tx, deployed, lanes, nil, rows, func(r *rules) {
		r.onlyAhead, r.writer.Cause = true, b.cause
		if failure == nil {
			failure = apply(r)
		}
		if failure == nil && FollowsDate(r.lane) {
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
	return worklog.FirstAttempt(row.ID(), b.tx.Now, b.user, nil)
}

// armExisting arms the rows that match and have no timer, unless the path has run for their date.
func (b bulk) armExisting(r *rules, rows []*value.Row) error {
	now := b.tx.Now
	var unarmed []*value.Row
	for _, row := range rows {
		if r.unarmed(row, now) {
			unarmed = append(unarmed, row)
		}
	}
	var done map[string]bool
	if r.lane.PathDef.Repeat.N == 0 {
		var err error
		done, err = r.alreadyRan(b.tx, r.writer.Deployed(), unarmed)
		if err != nil {
			return err
		}
	}
	for _, row := range unarmed {
		if !done[row.ID()] {
			r.arm(b.workFor(row), row, r.timing(row, now, now))
		}
	}
	return nil
}

// past counts the rows that match but whose time has passed, and arms them if that was asked for.
func (b bulk) past(r *rules, rows []*value.Row) error {
	now := b.tx.Now
	var late []*value.Row
	for _, row := range rows {
		if !r.unarmed(row, now) {
			continue
		}
		t := r.timing(row, now, now)
		if t.set && !t.repeats() && !t.first.After(now) && !r.isSpent(r.spentOf(row.ID()), row, t, now) {
			late = append(late, row)
		}
	}
	done, err := r.alreadyRan(b.tx, r.writer.Deployed(), late)
	if err != nil {
		return err
	}
	r.writer.Tally.Past += len(late) - len(done)
	r.onlyAhead, r.writer.Cause = false, b.cause
	for _, row := range late {
		if b.runPast && !done[row.ID()] {
			r.arm(b.workFor(row), row, r.timing(row, now, now))
		}
	}
	return nil
}

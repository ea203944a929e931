package store

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Status says how a run stands.
type Status string

// The statuses of a run.
const (
	Waiting   Status = "waiting"
	Retrying  Status = "retrying"
	Completed Status = "completed"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
	Skipped   Status = "skipped"
)

// A Run is a row of history: a run that started, or a timer that never will.
type Run struct {
	ID string
	// Known is set if the run has its row already, from an earlier attempt. Only
	// how it stands is then written.
	Known bool
	// Unlisted is set if it is to have no row after all.
	Unlisted      bool
	Lane          int64
	Version       int
	Record        string
	Status        Status
	Reason, Error string
	Attempts      int
	User          string
	Firing        string
	Outputs       value.Value
	Story         Story

	Due, StartedAt, FinishedAt time.Time
	// A failed run keeps these from its work, so that it can be tried again.
	ArmedAt time.Time
	State   State
}

// SaveRuns writes history.
func (tx *Tx) SaveRuns(runs []*Run) {
	var known, fresh, dropped []*Run
	for _, r := range runs {
		switch {
		case r.Unlisted && r.Known:
			dropped = append(dropped, r)
		case r.Unlisted:
		case r.Known:
			known = append(known, r)
		default:
			fresh = append(fresh, r)
		}
	}
	tx.remove(tx.sql("@runs"), len(dropped), runKey(dropped)...)
	tx.dropTraces(dropped)
	tx.insert(tx.sql("@runs"), len(fresh), slices.Concat(runKey(fresh), standing(fresh), crowding(fresh), []column{
		textColumn(fresh, "firing", func(r *Run) string { return r.Firing }),
		textColumn(fresh, "record", func(r *Run) string { return r.Record }),
		textColumn(fresh, "error", func(r *Run) string { return r.Error }),
		timeColumn(fresh, "due", func(r *Run) time.Time { return r.Due }),
		timeColumn(fresh, "started_at", func(r *Run) time.Time { return r.StartedAt }),
	})...)
	// A run that has not been attempted since keeps the error of its last attempt.
	attempted := func(r *Run) bool { return r.Error != "" || r.Status == Completed || r.Status == Waiting }
	others := slices.DeleteFunc(slices.Clone(known), attempted)
	tx.update(tx.sql("@runs"), len(others), runKey(others), standing(others)...)
	known = slices.DeleteFunc(known, func(r *Run) bool { return !attempted(r) })
	tx.update(tx.sql("@runs"), len(known), runKey(known),
		append(standing(known), textColumn(known, "error", func(r *Run) string { return r.Error }))...)
}

func runKey(runs []*Run) []column {
	return []column{textColumn(runs, "id", func(r *Run) string { return r.ID })}
}

func standing(runs []*Run) []column {
	return []column{
		integerColumn(runs, "lane", func(r *Run) int64 { return r.Lane }),
		integerColumn(runs, "version", func(r *Run) int { return r.Version }),
		textColumn(runs, "user", func(r *Run) string { return r.User }),
		textColumn(runs, "status", func(r *Run) string { return string(r.Status) }),
		textColumn(runs, "reason", func(r *Run) string { return r.Reason }),
		integerColumn(runs, "attempts", func(r *Run) int { return r.Attempts }),
		timeColumn(runs, "finished_at", func(r *Run) time.Time { return r.FinishedAt }),
		columnOf(runs, "outputs", value.JSON, func(r *Run) value.Value { return r.Outputs }),
		timeColumn(runs, "armed_at", func(r *Run) time.Time { return r.ArmedAt }),
		textColumn(runs, "state", func(r *Run) string { return r.State.encode() }),
		textColumn(runs, "story", func(r *Run) string { return string(r.Story) }),
	}
}

// RunsByID returns the runs with those ids.
func (tx *Tx) RunsByID(ids []string, locking Locking) ([]*Run, error) {
	return tx.selectRuns(compose(`%s%s`, tx.inTexts("id", ids), tx.forUpdate(locking)))
}

// RunsFor returns the history of a lane for the records, with that of the runs
// which went on from it to pause.
func (tx *Tx) RunsFor(lane Lane, records []string) ([]*Run, error) {
	return tx.selectRuns(tx.sql(`%s AND (SELECT env = %s AND flow = %s AND path = %s FROM @lanes WHERE id = lane)`,
		tx.inTexts("record", records), tx.text(tx.Env), tx.text(lane.Flow), tx.text(lane.Path)))
}

func (tx *Tx) selectRuns(where sql) (runs []*Run, err error) {
	q := tx.sql(`SELECT id, lane, version, record, status, reason, error, attempts, "user", due, armed_at, state, firing, story, started_at, finished_at
		FROM @runs WHERE %s`, where)
	kinds := []value.Kind{
		value.Text, value.Integer, value.Integer, value.Text, value.Text, value.Text,
		value.Text, value.Integer, value.Text, value.Datetime, value.Datetime, value.Text, value.Text, value.Text, value.Datetime, value.Datetime,
	}
	err = tx.each(q, kinds, func(row []value.Value) {
		runs = append(runs, &Run{
			ID: row[0].Text(), Known: true, Lane: row[1].Integer(), Version: int(row[2].Integer()), Record: row[3].Text(),
			Status: Status(row[4].Text()), Reason: row[5].Text(), Error: row[6].Text(), Attempts: int(row[7].Integer()),
			User: row[8].Text(), Due: row[9].Datetime(), ArmedAt: row[10].Datetime(), State: decodeState(row[11].Text()), Firing: row[12].Text(),
			Story: Story(row[13].Text()), StartedAt: row[14].Datetime(), FinishedAt: row[15].Datetime(),
		})
	})
	return runs, err
}

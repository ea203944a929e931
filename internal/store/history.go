package store

import (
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
	// Unlisted is set if it has no row, or is to have none after all.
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
	Log           TimerLog

	Due, StartedAt, FinishedAt time.Time
	// A failed run keeps these from its work, so that it can be tried again.
	ArmedAt time.Time
	State   State
}

// UsedItsTime reports whether a run has used up the time that it was for. A timer that was
// cancelled has not, but a run that a person or an overlap cancelled after it began has.
func (r *Run) UsedItsTime() bool {
	return r.Status != Cancelled || r.Attempts > 0 && (r.Reason == "by_user" || r.Reason == "overlap")
}

var runsTable = newTable("runs",
	textField("id", func(r *Run) *string { return &r.ID }).key(),
	integerField("lane", func(r *Run) *int64 { return &r.Lane }),
	integerField("version", func(r *Run) *int { return &r.Version }),
	textField("record", func(r *Run) *string { return &r.Record }).fixed(),
	textField("firing", func(r *Run) *string { return &r.Firing }).fixed(),
	textField("user", func(r *Run) *string { return &r.User }),
	textField("status", func(r *Run) *Status { return &r.Status }),
	textField("reason", func(r *Run) *string { return &r.Reason }),
	textField("error", func(r *Run) *string { return &r.Error }),
	integerField("attempts", func(r *Run) *int { return &r.Attempts }),
	jsonField("outputs", func(r *Run) *value.Value { return &r.Outputs }).writeOnly(),
	timeField("due", func(r *Run) *time.Time { return &r.Due }),
	timeField("started_at", func(r *Run) *time.Time { return &r.StartedAt }).fixed(),
	timeField("finished_at", func(r *Run) *time.Time { return &r.FinishedAt }),
	timeField("armed_at", func(r *Run) *time.Time { return &r.ArmedAt }),
	stateField("state", func(r *Run) *State { return &r.State }),
	textField("story", func(r *Run) *TimerLog { return &r.Log }),
)

var (
	runsKeepingError = runsTable.without("error")
	runStates        = runsTable.only("state")
	runLogs          = runsTable.only("story")
)

// SaveRuns writes history: it inserts new runs, updates known ones and deletes unlisted ones.
func (tx *Tx) SaveRuns(runs []*Run) {
	var added, attempted, unattempted, dropped []*Run
	for _, r := range runs {
		switch {
		case r.Unlisted && r.Known:
			dropped = append(dropped, r)
		case r.Unlisted:
		case !r.Known:
			added = append(added, r)
		case r.Error != "" || r.Status == Completed || r.Status == Waiting:
			attempted = append(attempted, r)
		default:
			unattempted = append(unattempted, r)
		}
	}
	runsTable.remove(tx, dropped)
	tx.dropTraces(dropped)
	runsTable.insert(tx, added)
	// A run that has not been attempted since it was last saved keeps the error of its last attempt.
	runsKeepingError.update(tx, unattempted)
	runsTable.update(tx, attempted)
}

// RunsByID returns the runs with those ids.
func (tx *Tx) RunsByID(ids []string, locking Locking) ([]*Run, error) {
	return tx.selectRuns(compose(`%s%s`, tx.inTexts("id", ids), tx.forUpdate(locking)))
}

// RunsFor returns the history of a lane for the records, with that of the runs
// which went on from it to pause, and the last runs that history no longer has.
func (tx *Tx) RunsFor(lane Lane, records []string) ([]*Run, error) {
	listed, err := tx.selectRuns(tx.sql(`%s AND (SELECT env = %s AND flow = %s AND path = %s FROM @lanes WHERE id = lane)`,
		tx.inTexts("record", records), tx.text(tx.Env), tx.text(lane.Flow), tx.text(lane.Path)))
	if err != nil {
		return nil, err
	}
	// These are read second, so that a run which is pruned meanwhile is in one list or the other.
	unlisted, err := tx.LastRunsFor(lane.ID, records)
	return append(unlisted, listed...), err
}

func (tx *Tx) selectRuns(where sql) ([]*Run, error) {
	runs, err := runsTable.selectRows(tx, where)
	for _, r := range runs {
		r.Known = true
	}
	return runs, err
}

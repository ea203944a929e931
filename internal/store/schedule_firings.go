package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A firing can have these statuses, besides waiting, completed, cancelled and skipped.
const (
	Running Status = "running"
	Errored Status = "errored"
	Stopped Status = "stopped"
)

// A Firing is one time that a schedule came due.
type Firing struct {
	ID, Schedule  string
	Version       int
	Due           time.Time
	User          string
	Status        Status
	Reason, Error string
	Missed        int
	Counts
	Totals value.Value
	// Rows is the size of an export.
	Rows                  int64
	StartedAt, FinishedAt time.Time
	Plan                  Plan
	// Open is set while it bears on the schedule's other firings, and Stopping
	// while its runs are being cancelled.
	Open, Stopping bool
	// Lease is when an export is next taken up.
	Lease time.Time
}

var firingsTable = newTable("firings",
	textField("id", func(f *Firing) *string { return &f.ID }).key(),
	envField[Firing](),
	textField("schedule", func(f *Firing) *string { return &f.Schedule }).fixed(),
	textField("flow", func(f *Firing) *string { return &f.Plan.Flow }).fixed().writeOnly(),
	integerField("version", func(f *Firing) *int { return &f.Version }).fixed(),
	timeField("due", func(f *Firing) *time.Time { return &f.Due }).fixed(),
	textField("user", func(f *Firing) *string { return &f.User }).fixed(),
	integerField("missed", func(f *Firing) *int { return &f.Missed }).fixed(),
	textField("status", func(f *Firing) *Status { return &f.Status }),
	textField("reason", func(f *Firing) *string { return &f.Reason }),
	messageField("error", func(f *Firing) *string { return &f.Error }),
	jsonField("totals", func(f *Firing) *value.Value { return &f.Totals }),
	integerField("rows", func(f *Firing) *int64 { return &f.Rows }),
	timeField("started_at", func(f *Firing) *time.Time { return &f.StartedAt }),
	timeField("finished_at", func(f *Firing) *time.Time { return &f.FinishedAt }),
	structField("plan", func(f *Firing) *Plan { return &f.Plan }),
	booleanField("is_open", func(f *Firing) *bool { return &f.Open }),
	booleanField("stopping", func(f *Firing) *bool { return &f.Stopping }),
	timeField("lease", func(f *Firing) *time.Time { return &f.Lease }),
	integerField("found", func(f *Firing) *int64 { return &f.Found }),
	integerField("matched", func(f *Firing) *int64 { return &f.Matched }),
	integerField("started", func(f *Firing) *int64 { return &f.Started }),
	integerField("skipped", func(f *Firing) *int64 { return &f.Skipped }),
	integerField("completed", func(f *Firing) *int64 { return &f.Completed }),
	integerField("failed", func(f *Firing) *int64 { return &f.Failed }),
	integerField("cancelled", func(f *Firing) *int64 { return &f.Cancelled }),
	integerField("waiting", func(f *Firing) *int64 { return &f.Waiting }),
	integerField("outstanding", func(f *Firing) *int64 { return &f.Outstanding }),
)

// A Plan is what a firing is to do. It keeps this whatever becomes of its schedule.
type Plan struct {
	Flow  string `json:"flow,omitempty"`
	Where string `json:"where,omitempty"`
	// Zone is the schedule's, in which Where reads the date. Without one, it is the project's.
	Zone       string      `json:"zone,omitempty"`
	Input      value.Value `json:"input,omitzero"`
	MaxRecords int         `json:"max_records,omitempty"`
	Export     string      `json:"export,omitempty"`
	Recipients []string    `json:"recipients,omitempty"`
	// Source is the object or the view that the export read. It guards the file, whatever becomes of the query.
	Source string `json:"source,omitempty"`
	// ByTimetable is set unless a person fired it.
	ByTimetable bool `json:"by_timetable,omitempty"`
	// Once is set if that timetable has only one time.
	Once bool `json:"once,omitempty"`
	// Kept is set if it came due while its flow was suspended.
	Kept bool `json:"kept,omitempty"`
	// Attempt names the parts of the export that count.
	Attempt string `json:"attempt,omitempty"`
}

// Counts are a firing's figures, or a change to them. Every change keeps
// Matched = Started + Skipped, and Started = Completed + Failed + Cancelled + Waiting.
type Counts struct {
	// Found is how many records the walk has reached, which is ahead of Matched.
	Found, Matched, Started, Skipped      int64 `json:",omitempty"`
	Completed, Failed, Cancelled, Waiting int64 `json:",omitempty"`
	// Outstanding is how many runs are yet to begin, and one more while the walk goes on.
	Outstanding int64 `json:",omitempty"`
}

// Add applies a change.
func (c *Counts) Add(change Counts) {
	c.Found += change.Found
	c.Matched += change.Matched
	c.Started += change.Started
	c.Skipped += change.Skipped
	c.Completed += change.Completed
	c.Failed += change.Failed
	c.Cancelled += change.Cancelled
	c.Waiting += change.Waiting
	c.Outstanding += change.Outstanding
}

// Progress is what one transaction adds to a firing.
type Progress struct {
	Firing string `json:"-"`
	Counts
	Totals map[string]value.Value `json:",omitempty"`
	// Error, if it is not "", ends the firing for Reason.
	Reason, Error string `json:",omitempty"`
}

var progressTable = newTable("progress",
	textField("firing", func(p *Progress) *string { return &p.Firing }),
	envField[Progress](),
	structField("delta", func(p *Progress) *Progress { return p }),
)

// AddProgress leaves progress to be added to its firings.
func (tx *Tx) AddProgress(progress []*Progress) {
	progressTable.insert(tx, progress, tx.newIDs(len(progress), tx.Now))
}

// TakeProgress removes and returns all that has been left. Taking only some
// could make a firing look finished while it is not.
func (tx *Tx) TakeProgress() (progress []*Progress, err error) {
	q := progressTable.takeSQL(tx, compose(`env = %s`, tx.text(tx.Env)))
	err = progressTable.scanEach(tx, q, func(p Progress) { progress = append(progress, &p) })
	return progress, err
}

// Firings returns the environment's firings with those ids.
func (tx *Tx) Firings(ids []string) ([]*Firing, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return tx.selectFirings(tx.inTexts("id", ids))
}

// OpenFirings returns the schedules' open firings.
func (tx *Tx) OpenFirings(schedules []string) ([]*Firing, error) {
	if len(schedules) == 0 {
		return nil, nil
	}
	return tx.selectFirings(compose(`%s AND is_open`, tx.inTexts("schedule", schedules)))
}

// HeadFirings is OpenFirings, with only the earliest of those that are waiting.
func (tx *Tx) HeadFirings(schedules []string) ([]*Firing, error) {
	if len(schedules) == 0 {
		return nil, nil
	}
	ours := compose(`%s AND is_open`, tx.inTexts("schedule", schedules))
	return tx.selectFirings(tx.sql(`%s AND (status <> 'waiting' OR (schedule, due) IN (
		SELECT schedule, min(due) FROM @firings WHERE env = %s AND %s AND status = 'waiting' GROUP BY schedule))`, ours, tx.text(tx.Env), ours))
}

// StoppingFirings returns the firings whose runs are being cancelled.
func (tx *Tx) StoppingFirings() ([]*Firing, error) { return tx.selectFirings(raw("stopping")) }

// selectFirings returns the environment's firings that pass a test, earliest first.
func (tx *Tx) selectFirings(where sql) ([]*Firing, error) {
	firings, err := firingsTable.selectRows(tx, compose(`env = %s AND %s`, tx.text(tx.Env), where))
	slices.SortFunc(firings, func(a, b *Firing) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.ID, b.ID)) })
	return firings, err
}

// AddFirings stores new firings.
func (tx *Tx) AddFirings(firings []*Firing) { firingsTable.insert(tx, firings) }

// SaveFirings stores how firings now stand.
func (tx *Tx) SaveFirings(firings []*Firing) { firingsTable.update(tx, firings) }

// WorkOfFiring returns up to limit of the work that a firing has left.
func (tx *Tx) WorkOfFiring(id string, limit int, locking Locking) ([]*Work, error) {
	return tx.selectWork(locking, compose(`firing = %s LIMIT %s`, tx.text(id), number(limit)))
}

// Unfinished returns those of the records that have a run of a flow which has begun and is not over.
func (tx *Tx) Unfinished(flow string, records []string) (map[string]bool, error) {
	found, err := tx.texts(tx.sql(`SELECT record FROM @work WHERE %s AND coalesce(run, '') <> ''
		AND (SELECT env = %s AND flow = %s FROM @lanes WHERE id = lane)`, tx.inTexts("record", records), tx.text(tx.Env), tx.text(flow)))
	return setOf(found), err
}

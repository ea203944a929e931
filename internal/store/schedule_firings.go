package store

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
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

var countNames = [...]string{"found", "matched", "started", "skipped", "completed", "failed", "cancelled", "waiting", "outstanding"}

func (c *Counts) parts() [len(countNames)]*int64 {
	return [...]*int64{&c.Found, &c.Matched, &c.Started, &c.Skipped, &c.Completed, &c.Failed, &c.Cancelled, &c.Waiting, &c.Outstanding}
}

// Add applies a change.
func (c *Counts) Add(change Counts) {
	for i, part := range change.parts() {
		*c.parts()[i] += *part
	}
}

// Progress is what one transaction adds to a firing.
type Progress struct {
	Firing string `json:"-"`
	Counts
	Totals map[string]value.Value `json:",omitempty"`
	// Error, if it is not "", ends the firing for Reason.
	Reason, Error string `json:",omitempty"`
}

// AddProgress leaves progress to be added to its firings.
func (tx *Tx) AddProgress(progress []*Progress) {
	tx.insert(tx.sql("@progress"), len(progress), tx.newIDs(len(progress), tx.Now), tx.envColumn(),
		textColumn(progress, "firing", func(p *Progress) string { return p.Firing }),
		textColumn(progress, "delta", marshal))
}

// TakeProgress removes and returns all that has been left. Taking only some
// could make a firing look finished while it is not.
func (tx *Tx) TakeProgress() (progress []*Progress, err error) {
	var unreadable error
	q := tx.sql(`DELETE FROM @progress WHERE env = %s RETURNING firing, delta`, tx.text(tx.Env))
	err = tx.each(q, []value.Kind{value.Text, value.Text}, func(row []value.Value) {
		p := &Progress{Firing: row[0].Text()}
		progress, unreadable = append(progress, p), cmp.Or(unreadable, json.Unmarshal([]byte(row[1].Text()), p))
	})
	return progress, cmp.Or(err, unreadable)
}

// marshal is for our own types, all of which marshal.
func marshal[T any](v T) string {
	text, _ := json.Marshal(v)
	return string(text)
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

func (tx *Tx) selectFirings(where sql) (firings []*Firing, err error) {
	q := tx.sql(`SELECT id, schedule, version, due, "user", status, reason, error, missed, %s, "rows", started_at, finished_at,
			plan, is_open, stopping, lease, `+strings.Join(countNames[:], ", ")+` FROM @firings WHERE env = %s AND %s`,
		tx.output(raw("totals"), value.JSON), tx.text(tx.Env), where)
	kinds := append([]value.Kind{
		value.Text, value.Text, value.Integer, value.Datetime, value.Text, value.Text, value.Text, value.Text, value.Integer,
		value.JSON, value.Integer, value.Datetime, value.Datetime, value.Text, value.Boolean, value.Boolean, value.Datetime,
	}, slices.Repeat([]value.Kind{value.Integer}, len(countNames))...)
	var unreadable error
	err = tx.each(q, kinds, func(row []value.Value) {
		f := &Firing{
			ID: row[0].Text(), Schedule: row[1].Text(), Version: int(row[2].Integer()), Due: row[3].Datetime(), User: row[4].Text(),
			Status: Status(row[5].Text()), Reason: row[6].Text(), Error: row[7].Text(), Missed: int(row[8].Integer()),
			Totals: row[9], Rows: row[10].Integer(), StartedAt: row[11].Datetime(), FinishedAt: row[12].Datetime(),
			Open: row[14].True(), Stopping: row[15].True(), Lease: row[16].Datetime(),
		}
		for i, count := range f.parts() {
			*count = row[len(row)-len(countNames)+i].Integer()
		}
		firings, unreadable = append(firings, f), cmp.Or(unreadable, json.Unmarshal([]byte(row[13].Text()), &f.Plan))
	})
	slices.SortFunc(firings, func(a, b *Firing) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.ID, b.ID)) })
	return firings, cmp.Or(err, unreadable)
}

// AddFirings stores new firings.
func (tx *Tx) AddFirings(firings []*Firing) {
	tx.insert(tx.sql("@firings"), len(firings), slices.Concat(firingKey(firings), firingColumns(firings), []column{
		tx.envColumn(),
		textColumn(firings, "schedule", func(f *Firing) string { return f.Schedule }),
		textColumn(firings, "flow", func(f *Firing) string { return f.Plan.Flow }),
		integerColumn(firings, "version", func(f *Firing) int { return f.Version }),
		timeColumn(firings, "due", func(f *Firing) time.Time { return f.Due }),
		textColumn(firings, "user", func(f *Firing) string { return f.User }),
		integerColumn(firings, "missed", func(f *Firing) int { return f.Missed }),
	})...)
}

// SaveFirings stores how firings now stand.
func (tx *Tx) SaveFirings(firings []*Firing) {
	tx.update(tx.sql("@firings"), len(firings), firingKey(firings), firingColumns(firings)...)
}

func firingKey(firings []*Firing) []column {
	return []column{textColumn(firings, "id", func(f *Firing) string { return f.ID })}
}

func firingColumns(firings []*Firing) []column {
	columns := []column{
		textColumn(firings, "status", func(f *Firing) string { return string(f.Status) }),
		textColumn(firings, "reason", func(f *Firing) string { return f.Reason }),
		textColumn(firings, "error", func(f *Firing) string { return Storable(f.Error) }),
		columnOf(firings, "totals", value.JSON, func(f *Firing) value.Value { return f.Totals }),
		integerColumn(firings, "rows", func(f *Firing) int64 { return f.Rows }),
		timeColumn(firings, "started_at", func(f *Firing) time.Time { return f.StartedAt }),
		timeColumn(firings, "finished_at", func(f *Firing) time.Time { return f.FinishedAt }),
		textColumn(firings, "plan", func(f *Firing) string { return marshal(f.Plan) }),
		booleanColumn(firings, "is_open", func(f *Firing) bool { return f.Open }),
		booleanColumn(firings, "stopping", func(f *Firing) bool { return f.Stopping }),
		timeColumn(firings, "lease", func(f *Firing) time.Time { return f.Lease }),
	}
	for i, name := range countNames {
		columns = append(columns, integerColumn(firings, name, func(f *Firing) int64 { return *f.parts()[i] }))
	}
	return columns
}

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

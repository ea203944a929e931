package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Backfill is the job that a deploy or a sweep leaves for a lane: to bring its timers in
// line, and then to arm the records that exist. It is saved after each page, so
// any node can carry it on.
type Backfill struct {
	Lane int64 `json:"-"`
	// Timers and Records are set while that walk is still to be finished.
	Timers  bool `json:"timers"`
	Records bool `json:"records"`
	RunPast bool `json:"run_past"`
	// NewData is set while a walk before those is to move the work, since the zones or holidays have changed.
	NewData bool `json:"new_data,omitempty"`
	// Sweep is set if it makes up for writes that fired no trigger, and not for a deploy.
	Sweep bool `json:"sweep,omitempty"`
	// Retimed is set if it arms only the records that a sweep would, for a path with a new moment or while.
	Retimed bool `json:"retimed,omitempty"`
	// RepeatEnded is set if a deploy has taken the repeat off the path.
	RepeatEnded bool `json:"repeat_ended,omitempty"`
	// Refit is set if it makes up for a gap in capture, or for the time that the lane did not fit its tables.
	Refit bool `json:"refit,omitempty"`
	// Sees, in a sweep, is what the lane's SeenUntil will be once the sweep is done.
	Sees time.Time `json:"sees,omitzero"`
	// User is who deployed.
	User string `json:"user,omitempty"`

	AfterTimer  Cursor `json:"after_timer"`
	AfterRecord string `json:"after_record"`
	Checked     int    `json:"checked"`
	Tally       Tally  `json:"tally"`
}

var backfillsTable = newTable("surveys",
	integerField("lane", func(s *Backfill) *int64 { return &s.Lane }).key(),
	structField("state", func(s *Backfill) *Backfill { return s }),
	convertedField("done", value.Boolean, func(_ string, s *Backfill) value.Value { return value.NewBoolean(s.Done()) }, nil),
)

// A Tally counts what became of timers.
type Tally struct {
	Armed     int `json:"armed" doc:"Timers that were armed."`
	Moved     int `json:"moved" doc:"Timers that moved to another time."`
	DueNow    int `json:"due_now" doc:"Those of them whose new time has passed, so that they run at once."`
	Cancelled int `json:"cancelled" doc:"Timers that were cancelled."`
	Skipped   int `json:"skipped" doc:"Timers that were recorded as too late to run."`
	Past      int `json:"past" doc:"Matching records whose time had passed. They are armed only on request."`
}

// Add adds another tally to t.
func (t *Tally) Add(more Tally) {
	t.Armed += more.Armed
	t.Moved += more.Moved
	t.DueNow += more.DueNow
	t.Cancelled += more.Cancelled
	t.Skipped += more.Skipped
	t.Past += more.Past
}

// Done reports whether all its walks are finished.
func (s *Backfill) Done() bool { return !s.NewData && !s.Timers && !s.Records }

// Backfill returns a lane's latest backfill, which is done if there has been none.
func (tx *Tx) Backfill(lane int64) (*Backfill, error) {
	found, err := backfillsTable.selectRows(tx, compose(`lane = %s`, tx.integer(lane)))
	if len(found) == 0 {
		return &Backfill{Lane: lane}, err
	}
	return found[0], err
}

// OpenBackfills returns the environment's backfills that are not done.
func (tx *Tx) OpenBackfills() ([]*Backfill, error) {
	return backfillsTable.selectRows(tx, tx.sql(`NOT done AND lane IN (SELECT id FROM @lanes WHERE env = %s) ORDER BY lane`, tx.text(tx.Env)))
}

// SaveBackfill stores how far a backfill has come.
func (tx *Tx) SaveBackfill(s *Backfill) {
	backfillsTable.upsert(tx, []*Backfill{s}, `(lane) DO UPDATE SET state = excluded.state, done = excluded.done`)
}

// SweepAt sets when the environment is next swept. The zero time is never.
func (tx *Tx) SweepAt(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET sweep_at = %s WHERE name = %s`, tx.instant(at), tx.text(tx.Env)))
}

// SweepBy is SweepAt, but does not put off a sweep that is due sooner.
func (tx *Tx) SweepBy(at time.Time) {
	tx.later(tx.sql(`UPDATE @environments SET sweep_at = CASE WHEN sweep_at < %s THEN sweep_at ELSE %s END WHERE name = %s`,
		tx.instant(at), tx.instant(at), tx.text(tx.Env)))
}

// OfferBackfill stores a new backfill, unless its lane has one under way.
func (tx *Tx) OfferBackfill(s *Backfill) {
	backfillsTable.upsert(tx, []*Backfill{s}, `(lane) DO UPDATE SET state = excluded.state, done = excluded.done WHERE t.done`)
}

// WithTimers returns those of the records that have a timer in a path's lane, and locks nothing.
func (tx *Tx) WithTimers(lane int64, records []string) ([]string, error) {
	if len(records) == 0 {
		return nil, nil
	}
	return tx.texts(tx.sql(`SELECT record FROM @work WHERE %s AND lane = %s AND seq = 0`, tx.inTexts("record", records), tx.integer(lane)))
}

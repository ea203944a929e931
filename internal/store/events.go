package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Event is something that happened, with its data.
type Event struct {
	Name string
	Data value.Value
	// Key is the id that its publisher gave it, if any.
	Key   string
	User  string
	Chain []string
	// Run is the run that published it, or that it tells of.
	Run string
	// RunRecord is the RecordName of the record of the run that published it.
	RunRecord string
	// Origin is the State.Origin of the runs that it starts. If it is "", ID serves.
	Origin string

	ID string
	// Place has no Seq until it is matched.
	Place Place
}

var eventsTable = newTable("events",
	textField("id", func(e *Event) *string { return &e.ID }).key(),
	envField[Event](),
	textField("name", func(e *Event) *string { return &e.Name }).fixed(),
	jsonField("data", func(e *Event) *value.Value { return &e.Data }).fixed(),
	textField("key", func(e *Event) *string { return &e.Key }).fixed().writeOnly(),
	textField("run", func(e *Event) *string { return &e.Run }).fixed().writeOnly(),
	textField("run_record", func(e *Event) *string { return &e.RunRecord }).fixed().writeOnly(),
	textField("origin", func(e *Event) *string { return &e.Origin }).fixed(),
	textField("user", func(e *Event) *string { return &e.User }).fixed(),
	wordsField("chain", func(e *Event) *[]string { return &e.Chain }).fixed(),
	integerField("serial", func(e *Event) *int64 { return &e.Place.Serial }).fixed(),
	timeField("ordered_at", func(e *Event) *time.Time { return &e.Place.At }).selectedAs("coalesce(ordered_at, published_at)"),
	integerField("seq", func(e *Event) *int64 { return &e.Place.Seq }),
)

// unmatchedEventsTable leaves out the columns that are null until OrderEvents sets them.
var unmatchedEventsTable = eventsTable.without("ordered_at").without("seq")

// AddEvents publishes events, less any whose name and Key have been published
// before. It returns how many that leaves.
func (tx *Tx) AddEvents(events []*Event) (added int, err error) {
	if len(events) == 0 {
		return 0, nil
	}
	// An event must not be older than anything that its transaction has seen.
	place, err := tx.NextPlace()
	if err != nil {
		return 0, err
	}
	rows := make([]Event, len(events))
	for i, e := range events {
		rows[i] = *e
		rows[i].ID = tx.idAt(place.At)
		rows[i].Place = place
	}
	inserts := unmatchedEventsTable.insertSQL(tx, pointers(rows), timeConstant("published_at", place.At))
	for _, q := range onConflict(inserts, "DO NOTHING RETURNING 1") {
		var one int
		if err := tx.scanEach(q, func() { added += one }, into(&one)); err != nil {
			return 0, err
		}
	}
	return added, nil
}

// LastPlace returns the place of the last event that has been matched.
func (tx *Tx) LastPlace() (Place, error) {
	q := tx.sql(`SELECT ordered_at, seq FROM @events WHERE env = %s AND seq IS NOT NULL ORDER BY env DESC, ordered_at DESC, seq DESC LIMIT 1`, tx.text(tx.Env))
	var last Place
	err := tx.scanOptional(q, into(&last.At), into(&last.Seq))
	return last, err
}

// UnmatchedEvents returns a page of the oldest events that have no place yet, and whether more may follow.
func (tx *Tx) UnmatchedEvents(limit int) (events []*Event, more bool, err error) {
	return tx.selectEvents(raw(`seq IS NULL ORDER BY env, published_at, id`), limit)
}

// OrderEvents gives unmatched events the next places.
func (tx *Tx) OrderEvents(events []*Event) error {
	last, err := tx.LastPlace()
	for _, e := range events {
		e.Place.Seq = last.Seq + 1
		if e.Place.At.Before(last.At) {
			e.Place.At = last.At
		}
		last = e.Place
	}
	eventsTable.update(tx, events)
	return err
}

// EventsAfter returns, in order, a page of the matched events with those names that come after a
// place, and whether more may follow.
func (tx *Tx) EventsAfter(p Place, names []string, limit int) (events []*Event, more bool, err error) {
	return tx.selectEvents(compose(`seq IS NOT NULL AND (ordered_at, seq) > (%s, %s) AND %s ORDER BY env, ordered_at, seq`,
		tx.param(value.NewDatetime(p.At), value.Datetime), tx.integer(p.Seq), tx.inTexts("name", names)), limit)
}

func (tx *Tx) selectEvents(where sql, limit int) (events []*Event, more bool, err error) {
	return eventsTable.selectPage(tx, compose(`env = %s AND %s LIMIT %s`, tx.text(tx.Env), where, number(limit)), limit)
}

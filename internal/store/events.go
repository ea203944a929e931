package store

import (
	"errors"
	"strings"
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

	ID string
	// Place has no Seq until it is matched.
	Place Place
}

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
	columns := []column{
		tx.newIDs(len(events), place.At), tx.envColumn(),
		constant("published_at", value.NewDatetime(place.At)), constant("serial", value.NewInteger(place.Serial)),
		textColumn(events, "name", func(e *Event) string { return e.Name }),
		columnOf(events, "data", value.JSON, func(e *Event) value.Value { return e.Data }),
		textColumn(events, "key", func(e *Event) string { return e.Key }),
		textColumn(events, "run", func(e *Event) string { return e.Run }),
		textColumn(events, "user", func(e *Event) string { return e.User }),
		textColumn(events, "chain", func(e *Event) string { return strings.Join(e.Chain, " ") }),
	}
	for _, q := range tx.inserts(tx.sql("@events"), len(events), columns) {
		q = compose(`%s WHERE true ON CONFLICT DO NOTHING RETURNING 1`, q)
		if err := tx.each(q, []value.Kind{value.Integer}, func([]value.Value) { added++ }); err != nil {
			return 0, err
		}
	}
	return added, nil
}

// LastPlace returns the place of the last event that has been matched.
func (tx *Tx) LastPlace() (Place, error) {
	q := tx.sql(`SELECT ordered_at, seq FROM @events WHERE env = %s AND seq IS NOT NULL ORDER BY env DESC, ordered_at DESC, seq DESC LIMIT 1`, tx.text(tx.Env))
	row, err := tx.one(q, value.Datetime, value.Integer)
	if errors.Is(err, ErrNotFound) {
		return Place{}, nil
	} else if err != nil {
		return Place{}, err
	}
	return Place{At: row[0].Datetime(), Seq: row[1].Integer()}, nil
}

// UnmatchedEvents returns up to limit of the oldest events that have no place yet.
func (tx *Tx) UnmatchedEvents(limit int) ([]*Event, error) {
	return tx.selectEvents(compose(`seq IS NULL ORDER BY env, published_at, id LIMIT %s`, number(limit)))
}

// OrderEvents gives unmatched events the next places.
func (tx *Tx) OrderEvents(events []*Event) error {
	last, err := tx.LastPlace()
	for _, e := range events {
		if e.Place.Seq = last.Seq + 1; e.Place.At.Before(last.At) {
			e.Place.At = last.At
		}
		last = e.Place
	}
	tx.update(tx.sql("@events"), len(events), []column{textColumn(events, "id", func(e *Event) string { return e.ID })},
		timeColumn(events, "ordered_at", func(e *Event) time.Time { return e.Place.At }),
		integerColumn(events, "seq", func(e *Event) int64 { return e.Place.Seq }))
	return err
}

// EventsAfter returns, in order, up to limit matched events with those names that come after a place.
func (tx *Tx) EventsAfter(p Place, names []string, limit int) ([]*Event, error) {
	return tx.selectEvents(compose(`seq IS NOT NULL AND (ordered_at, seq) > (%s, %s) AND %s ORDER BY env, ordered_at, seq LIMIT %s`,
		tx.param(value.NewDatetime(p.At), value.Datetime), tx.integer(p.Seq), tx.inTexts("name", names), number(limit)))
}

func (tx *Tx) selectEvents(where sql) (events []*Event, err error) {
	q := tx.sql(`SELECT id, name, %s, "user", chain, coalesce(ordered_at, published_at), seq, serial FROM @events WHERE env = %s AND %s`,
		tx.output(raw("data"), value.JSON), tx.text(tx.Env), where)
	kinds := []value.Kind{value.Text, value.Text, value.JSON, value.Text, value.Text, value.Datetime, value.Integer, value.Integer}
	err = tx.each(q, kinds, func(row []value.Value) {
		events = append(events, &Event{
			ID: row[0].Text(), Name: row[1].Text(), Data: row[2], User: row[3].Text(), Chain: strings.Fields(row[4].Text()),
			Place: Place{At: row[5].Datetime(), Seq: row[6].Integer(), Serial: row[7].Integer()},
		})
	})
	return events, err
}

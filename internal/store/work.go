package store

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/value"
)

// Work is a run that is due at some time: a timer, an immediate run, or a retry of either.
type Work struct {
	Lane   int64
	Record string
	// Seq is 0 for a path's timer, of which a record has one. All other work takes
	// a number of its own, which also puts a record's immediate runs in order.
	Seq int64
	// Due is when it is next tried, and Nominal the time that it is for.
	Due, Nominal time.Time
	ArmedAt      time.Time
	// Attempt counts from 1. From the second, Run is its row in history.
	Attempt int
	Run     string
	User    string
	// Chain has the flow of each run that led to this one without time passing.
	Chain []string
	State State
}

// State is what a run needs that its record no longer shows.
type State struct {
	// Prior and Saved are images of the record before and after the change that
	// started an immediate run, and Last the image of a record that was deleted.
	Prior, Saved, Last string
}

func (s State) encode() string {
	var b strings.Builder
	for _, part := range [...][2]string{{`,"prior":`, s.Prior}, {`,"saved":`, s.Saved}, {`,"last":`, s.Last}} {
		if part[1] != "" {
			b.WriteString(part[0])
			b.WriteString(part[1])
		}
	}
	if b.Len() == 0 {
		return ""
	}
	return "{" + b.String()[1:] + "}"
}

func decodeState(text string) State {
	if text == "" {
		return State{}
	}
	return State{gjson.Get(text, "prior").Raw, gjson.Get(text, "saved").Raw, gjson.Get(text, "last").Raw}
}

// A Cursor is a place in a lane's work, which is in the order of these fields.
// The zero Cursor is before all of it.
type Cursor struct {
	Due    time.Time `json:"due"`
	Record string    `json:"record"`
	Seq    int64     `json:"seq"`
}

// Cursor returns the place just after w.
func (w *Work) Cursor() Cursor { return Cursor{w.Due, w.Record, w.Seq} }

// NextWork locks and returns up to limit of a lane's work that is past the
// cursor and due by until. The row locks are the only lease: if this process
// dies, the work is simply there again.
func (tx *Tx) NextWork(lane int64, after Cursor, until time.Time, limit int, locking Locking) ([]*Work, error) {
	return tx.selectWork(locking, compose(`lane = %s AND due <= %s AND (due, record, seq) > (%s, %s, %s) ORDER BY due, record, seq LIMIT %s`,
		tx.integer(lane), tx.instant(until),
		tx.param(value.NewDatetime(after.Due), value.Datetime), tx.text(after.Record), tx.integer(after.Seq), number(limit)))
}

// WorkFor locks and returns the work that the lanes have for the records.
func (tx *Tx) WorkFor(lanes []int64, records []string) ([]*Work, error) {
	if len(lanes) == 0 || len(records) == 0 {
		return nil, nil
	}
	ids := make([]value.Value, len(lanes))
	for i, lane := range lanes {
		ids[i] = value.NewInteger(lane)
	}
	return tx.selectWork(LockOrWait, compose(`%s AND %s`, tx.inTexts("record", records), tx.in(raw("lane"), value.Integer, ids)))
}

func (tx *Tx) selectWork(locking Locking, where sql) (work []*Work, err error) {
	q := tx.sql(`SELECT lane, record, seq, due, nominal, armed_at, attempt, run, "user", chain, state FROM @work WHERE %s%s`,
		where, tx.forUpdate(locking))
	kinds := []value.Kind{
		value.Integer, value.Text, value.Integer, value.Datetime, value.Datetime, value.Datetime,
		value.Integer, value.Text, value.Text, value.Text, value.Text,
	}
	err = tx.each(q, kinds, func(row []value.Value) {
		w := &Work{
			Lane: row[0].Integer(), Record: row[1].Text(), Seq: row[2].Integer(),
			Due: row[3].Datetime(), Nominal: row[4].Datetime(), ArmedAt: row[5].Datetime(),
			Attempt: int(row[6].Integer()), Run: row[7].Text(), User: row[8].Text(),
			Chain: strings.Fields(row[9].Text()), State: decodeState(row[10].Text()),
		}
		if row[4].IsNull() {
			w.Nominal = w.Due
		}
		work = append(work, w)
	})
	return work, err
}

// Queued calls each with the records' first attempts in a lane, up to a Seq, in order for each record.
func (tx *Tx) Queued(lane int64, records []string, upTo int64, each func(record string, seq int64)) error {
	q := tx.sql(`SELECT record, seq FROM @work WHERE %s AND lane = %s AND seq <= %s AND attempt = 1 ORDER BY record, lane, seq`,
		tx.inTexts("record", records), tx.integer(lane), tx.integer(upTo))
	return tx.each(q, []value.Kind{value.Text, value.Integer}, func(row []value.Value) { each(row[0].Text(), row[1].Integer()) })
}

// NumberWork gives each piece of work a Seq that is higher than any before it.
func (tx *Tx) NumberWork(work []*Work) error {
	if len(work) == 0 {
		return nil
	}
	// The numbers come as the last of each unbroken range, and its length.
	return tx.each(tx.takeSeqs(len(work)), []value.Kind{value.Integer, value.Integer}, func(row []value.Value) {
		for before := row[1].Integer() - 1; before >= 0; before-- {
			work[0].Seq, work = row[0].Integer()-before, work[1:]
		}
	})
}

// AddWork stores new work.
func (tx *Tx) AddWork(work []*Work) {
	tx.insert(tx.sql("@work"), len(work), append(workKeys(work), workColumns(work)...)...)
}

// SaveWork stores changes to work that this transaction has locked.
func (tx *Tx) SaveWork(work []*Work) {
	tx.update(tx.sql("@work"), len(work), workKeys(work), workColumns(work)...)
}

// RemoveWork deletes work that this transaction has locked.
func (tx *Tx) RemoveWork(work []*Work) { tx.remove(tx.sql("@work"), len(work), workKeys(work)...) }

func workKeys(work []*Work) []column {
	return []column{
		columnOf(work, "record", value.Text, func(w *Work) value.Value { return value.NewText(w.Record) }),
		integerColumn(work, "lane", func(w *Work) int64 { return w.Lane }),
		integerColumn(work, "seq", func(w *Work) int64 { return w.Seq }),
	}
}

func workColumns(work []*Work) []column {
	return []column{
		timeColumn(work, "due", func(w *Work) time.Time { return w.Due }),
		timeColumn(work, "nominal", func(w *Work) time.Time {
			if w.Nominal.Equal(w.Due) {
				return time.Time{}
			}
			return w.Nominal
		}),
		timeColumn(work, "armed_at", func(w *Work) time.Time { return w.ArmedAt }),
		integerColumn(work, "attempt", func(w *Work) int { return w.Attempt }),
		textColumn(work, "run", func(w *Work) string { return w.Run }),
		textColumn(work, "user", func(w *Work) string { return w.User }),
		textColumn(work, "chain", func(w *Work) string { return strings.Join(w.Chain, " ") }),
		textColumn(work, "state", func(w *Work) string { return w.State.encode() }),
	}
}

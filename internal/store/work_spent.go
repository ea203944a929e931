package store

import (
	"encoding/json"
	"time"
)

// Spent says which time of a path's timer a person cancelled or ran early. On a ladder it also
// stands for a rung that has run.
type Spent struct {
	// Due is the time that the timer was for.
	Due time.Time `json:"due"`
	// Date is the date that it followed. Where that is not known, Version is its flow's.
	Date    string `json:"date,omitempty"`
	Version int    `json:"version,omitempty"`
	// Repeat is the path's repeat, and Count how many of those Due was after the first time.
	Repeat string `json:"repeat,omitempty"`
	Count  int64  `json:"count,omitempty"`
	// Rung is the span from the date to a ladder's rung, as in "-30 days".
	Rung string `json:"rung,omitempty"`
}

// ParseSpent reads a State's Spent, which may be only a time. It returns nil for none.
func ParseSpent(text string) *Spent {
	if text == "" {
		return nil
	}
	var s Spent
	if json.Unmarshal([]byte(text), &s.Due) != nil && json.Unmarshal([]byte(text), &s) != nil {
		return nil
	}
	return &s
}

// String returns a State's Spent, which is "" for nil.
func (s *Spent) String() string {
	if s == nil {
		return ""
	}
	return marshal(s)
}

// SpentTimers has what is spent of some timers. It outlasts them and their history,
// so that nothing but a new date arms them again.
type SpentTimers map[WorkKey]*Spent

// A spentRow is one entry of SpentTimers.
type spentRow struct {
	WorkKey
	Spent
}

var spentTable = newTable("spent",
	notNullTextField("record", func(r *spentRow) *string { return &r.Record }).key(),
	integerField("lane", func(r *spentRow) *int64 { return &r.Lane }).key(),
	timeField("due", func(r *spentRow) *time.Time { return &r.Due }),
	textField("date", func(r *spentRow) *string { return &r.Date }),
	integerField("version", func(r *spentRow) *int { return &r.Version }),
	textField("repeat", func(r *spentRow) *string { return &r.Repeat }),
	integerField("count", func(r *spentRow) *int64 { return &r.Count }),
	textField("rung", func(r *spentRow) *string { return &r.Rung }),
)

// SpentFor returns the spent timers that the lanes have for the records.
func (tx *Tx) SpentFor(lanes []int64, records []string) (SpentTimers, error) {
	spent := SpentTimers{}
	if len(lanes) == 0 || len(records) == 0 {
		return spent, nil
	}
	q := spentTable.selectSQL(tx, compose(`%s AND %s`, tx.inTexts("record", records), tx.inIntegers("lane", lanes)))
	err := spentTable.scanEach(tx, q, func(row spentRow) { spent[row.WorkKey] = &row.Spent })
	return spent, err
}

// SaveSpent replaces what is spent of each of the timers. A nil entry is deleted.
func (tx *Tx) SaveSpent(spent SpentTimers) {
	var all, kept []*spentRow
	for key, s := range spent {
		row := &spentRow{WorkKey: key}
		all = append(all, row)
		if s != nil {
			row.Spent = *s
			kept = append(kept, row)
		}
	}
	spentTable.remove(tx, all)
	spentTable.insert(tx, kept)
}

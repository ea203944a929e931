package store

import (
	"encoding/json"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Spent says which time of a path's timer a person cancelled or ran early.
type Spent struct {
	// Due is the time that the timer was for.
	Due time.Time `json:"due"`
	// Date is the date that it followed. Where that is not known, Version is its flow's.
	Date    string `json:"date,omitempty"`
	Version int    `json:"version,omitempty"`
	// Repeat is the path's repeat, and Count how many of those Due was after the first time.
	Repeat string `json:"repeat,omitempty"`
	Count  int64  `json:"count,omitempty"`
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

func (s *Spent) String() string { return marshal(s) }

// SpentTimers has what is spent of some timers. It outlasts them and their history,
// so that nothing but a new date arms them again.
type SpentTimers map[WorkKey]*Spent

// SpentFor returns the spent timers that the lanes have for the records.
func (tx *Tx) SpentFor(lanes []int64, records []string) (SpentTimers, error) {
	spent := SpentTimers{}
	if len(lanes) == 0 || len(records) == 0 {
		return spent, nil
	}
	ids := integerColumn(lanes, "lane", func(id int64) int64 { return id }).values(len(lanes))
	q := tx.sql(`SELECT lane, record, due, "date", version, "repeat", "count" FROM @spent WHERE %s AND %s`,
		tx.inTexts("record", records), tx.in(raw("lane"), value.Integer, ids))
	kinds := []value.Kind{value.Integer, value.Text, value.Datetime, value.Text, value.Integer, value.Text, value.Integer}
	err := tx.each(q, kinds, func(row []value.Value) {
		spent[WorkKey{Lane: row[0].Integer(), Record: row[1].Text()}] = &Spent{
			Due: row[2].Datetime(), Date: row[3].Text(), Version: int(row[4].Integer()), Repeat: row[5].Text(), Count: row[6].Integer(),
		}
	})
	return spent, err
}

// SaveSpent replaces what is spent of each of the timers. For nil that is nothing.
func (tx *Tx) SaveSpent(spent SpentTimers) {
	var all, kept []WorkKey
	for key, s := range spent {
		all = append(all, key)
		if s != nil {
			kept = append(kept, key)
		}
	}
	tx.remove(tx.sql("@spent"), len(all), spentKeys(all)...)
	tx.insert(tx.sql("@spent"), len(kept), append(spentKeys(kept),
		timeColumn(kept, "due", func(k WorkKey) time.Time { return spent[k].Due }),
		textColumn(kept, "date", func(k WorkKey) string { return spent[k].Date }),
		integerColumn(kept, "version", func(k WorkKey) int { return spent[k].Version }),
		textColumn(kept, "repeat", func(k WorkKey) string { return spent[k].Repeat }),
		integerColumn(kept, "count", func(k WorkKey) int64 { return spent[k].Count }),
	)...)
}

func spentKeys(keys []WorkKey) []column {
	return []column{
		columnOf(keys, "record", value.Text, func(k WorkKey) value.Value { return value.NewText(k.Record) }),
		integerColumn(keys, "lane", func(k WorkKey) int64 { return k.Lane }),
	}
}

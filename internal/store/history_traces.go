package store

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Segment is what a run did in one transaction, as JSON.
type Segment struct{ Run, JSON string }

var tracesTable = newTable("traces",
	textField("run", func(s *Segment) *string { return &s.Run }),
	envField[Segment](),
	textField("segment", func(s *Segment) *string { return &s.JSON }),
)

// AddSegments adds to the traces of some runs.
func (tx *Tx) AddSegments(segments []Segment) {
	if len(segments) == 0 {
		return
	}
	tracesTable.insert(tx, pointers(segments), tx.newIDs(len(segments), tx.Now), timeConstant("created_at", tx.Now))
}

// Segments returns the last segments of a run's trace, oldest first.
func (tx *Tx) Segments(run string, most int) ([]string, error) {
	segments, err := tx.texts(tx.sql(`SELECT segment FROM @traces WHERE run = %s AND env = %s ORDER BY created_at DESC, id DESC LIMIT %s`,
		tx.text(run), tx.text(tx.Env), number(most)))
	slices.Reverse(segments)
	return segments, err
}

// dropTraces removes the traces of runs that leave history.
func (tx *Tx) dropTraces(runs []*Run) {
	if len(runs) > 0 {
		tx.remove(tx.sql("@traces"), len(runs), textColumn(runs, "run", func(r *Run) string { return r.ID }))
	}
}

// forgetTraces removes whole every trace that has the record or one of its values
// in it. Masking would not do, since a trace also shows numbers and dates. All of a
// run's segments go, since a later one may hold what an earlier one read. It returns how many runs lose theirs.
func (tx *Tx) forgetTraces(f Forgetting) (int, error) {
	needles := []value.Value{value.NewText(`"object":` + value.NewText(f.Object).JSON() + `,"id":` + value.NewText(f.Record).JSON())}
	for _, v := range f.Values {
		// A trace cuts long texts short.
		const start = 100
		needles = append(needles, value.NewText(value.Escaped(strings.ToValidUTF8(v[:min(len(v), start)], ""))))
	}
	runs, err := tx.texts(tx.sql(`DELETE FROM @traces WHERE run IN (SELECT run FROM @traces WHERE env = %s AND (%s OR %s)) RETURNING run`,
		tx.text(tx.Env), tx.inTexts("run", f.Runs), tx.containsAny(raw("segment"), needles)))
	return len(setOf(runs)), err
}

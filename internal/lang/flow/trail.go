package flow

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A trail is the steps that a run has taken since it began or resumed. Every run
// leaves one, since any may fail, so a step only notes values that it has in hand.
// Nothing is formatted unless Run.Trace is called.
type trail struct {
	// marks has the first trailEnd steps, and then a ring of the last trailEnd.
	marks []mark
	count int
	// record is the run's record as it began.
	record []value.Value
	// justWrote is set from a write until the run advances.
	justWrote bool
}

const trailEnd = 100

// A mark is one instruction that was carried out, or that failed.
type mark struct {
	program   *Program
	at, depth int32
	value     value.Value
	// row keeps what a record in value held, since a write gives its Row other values.
	row []value.Value
	// detail is an error, a write, an effect, a pause, or what ended one or a subflow.
	detail any
}

// returned is the detail of a call whose subflow has ended.
type returned struct{}

// mostEdits is how many of a write's records a trace shows.
const mostEdits = 10

// A change is a write, with its first records as they were before it and after.
type change struct {
	write *Write
	// rows has two for each edit.
	rows  [][]value.Value
	first [2][]value.Value
}

func (t *trail) slot(n int) *mark {
	if n >= 2*trailEnd {
		n = trailEnd + n%trailEnd
	}
	return &t.marks[n]
}

func (t *trail) add(m mark) {
	if t.marks == nil {
		t.marks = make([]mark, 0, min(len(m.program.code), 8))
	}
	if m.row = valuesOf(m.value.Row()); t.count < 2*trailEnd {
		t.marks = append(t.marks, m)
	} else {
		*t.slot(t.count) = m
	}
	t.count++
}

func valuesOf(row *value.Row) []value.Value {
	if row == nil {
		return nil
	}
	return row.Values
}

// here returns a mark for the present instruction.
func (r *Run) here(detail any) mark {
	return mark{program: r.program, at: int32(r.at), depth: int32(len(r.callers)), detail: detail} //nolint:gosec // A document's size bounds both.
}

// noteDone notes the present instruction, which has been performed and asked for nothing.
func (r *Run) noteDone(in *instruction) {
	m := r.here(nil)
	switch op := in.op.(type) {
	case jump, stop, unlessScheduled:
		// Most of these are the compiler's own.
		if in.step == nil || in.step.Keyword != "goto" && in.step.Keyword != "stop" {
			return
		}
	case set:
		if len(op.Variables) == 1 {
			m.value = r.vars[op.Variables[0].Slot]
		} else {
			values := make([]value.Value, len(op.Variables))
			for i, v := range op.Variables {
				values[i] = r.vars[v.Slot]
			}
			m.value = value.NewList(values)
		}
	case unless:
		m.value = value.NewBoolean(r.next != op.to.at)
	case nextItem:
		if r.next == op.end.at {
			return
		}
		m.value = r.named(op.as)
	case get:
		if in.step.Keyword != "get" {
			return // It finds the records of a write, which shows them.
		}
		m.value = r.named(op.As)
	case call:
		// The run is inside the subflow by now.
		caller := r.callers[len(r.callers)-1]
		m.program, m.at, m.depth, m.value = caller.program, int32(caller.at), m.depth-1, r.vars[formula.Input] //nolint:gosec // As in here.
	case email:
		m.detail = &r.Emails[len(r.Emails)-1]
	case publish:
		m.value = r.Events[len(r.Events)-1].Data
	case start:
		m.detail = &r.Starts[len(r.Starts)-1]
	case tally:
		totals := make(map[string]value.Value, len(op.Totals))
		for _, total := range op.Totals {
			totals[total.Name] = r.Totals[total.Name]
		}
		m.value = value.NewMap(totals)
	case wait, httpCall, actionCall:
		if r.Pause != nil {
			m.detail = r.Pause
		} else if r.wake != nil {
			m.detail = r.wake
		}
	}
	r.trail.add(m)
}

func (r *Run) named(slot formula.Slot) value.Value {
	if slot < 0 {
		return value.Value{}
	}
	return r.vars[slot]
}

// noteAsked keeps what a write is about to replace.
func (r *Run) noteAsked(request Request) {
	w, writes := request.(*Write)
	if !writes {
		return
	}
	r.change = &change{write: w}
	r.change.rows = r.change.first[:0]
	for _, e := range w.Edits[:min(len(w.Edits), mostEdits)] {
		r.change.rows = append(r.change.rows, valuesOf(e.Old), nil)
	}
}

func (r *Run) noteWritten() {
	for i := range len(r.change.rows) / 2 {
		r.change.rows[2*i+1] = valuesOf(r.change.write.Edits[i].New)
	}
	r.trail.add(r.here(r.change))
	r.trail.justWrote = true
}

// noteFailed notes the step that has failed, and puts the run back at it.
func (r *Run) noteFailed(err error) {
	r.change = nil
	// Whether a write passes a limit is known only once it is made.
	if t := &r.trail; t.justWrote {
		last := t.slot(t.count - 1)
		r.at, last.detail, t.justWrote = int(last.at), err, false
		return
	}
	if r.program.code[r.at].step == nil {
		// The budget ran out on a jump of the compiler's own, so the last step is blamed.
		if t := &r.trail; t.count > 0 {
			t.slot(t.count - 1).detail = err
		}
		return
	}
	r.trail.add(r.here(err))
}

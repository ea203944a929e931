package flow

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A traceBuffer holds the steps that a run has taken since it began or resumed. Every
// run fills one, since any may fail, so a step only notes values that it already has.
// Nothing is formatted unless Run.Trace is called.
type traceBuffer struct {
	// entries has the first keptAtEachEnd steps, and then a ring of the last keptAtEachEnd.
	entries []traceEntry
	// count is how many steps were added, including those that the ring has dropped.
	count int
	// record is the run's record as it began.
	record []value.Value
	// justWrote is set from a write until the run advances.
	justWrote bool
}

const keptAtEachEnd = 100

// A traceEntry is one instruction that was carried out, or that failed.
type traceEntry struct {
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

// maxTracedEdits is how many of a write's records a trace shows.
const maxTracedEdits = 10

// A tracedWrite is a write, with its first records as they were before it and after.
type tracedWrite struct {
	write *Write
	// rows has two items for each edit: the values before, and the values after.
	rows [][]value.Value
	// first backs rows for a write of one record, which saves an allocation.
	first [2][]value.Value
}

// entry returns where the nth step is kept.
func (t *traceBuffer) entry(n int) *traceEntry {
	if n >= 2*keptAtEachEnd {
		n = keptAtEachEnd + n%keptAtEachEnd
	}
	return &t.entries[n]
}

func (t *traceBuffer) add(m traceEntry) {
	if t.entries == nil {
		t.entries = make([]traceEntry, 0, min(len(m.program.code), 8))
	}
	m.row = valuesOf(m.value.Row())
	if t.count < 2*keptAtEachEnd {
		t.entries = append(t.entries, m)
	} else {
		*t.entry(t.count) = m
	}
	t.count++
}

func valuesOf(row *value.Row) []value.Value {
	if row == nil {
		return nil
	}
	return row.Values
}

// newTraceEntry returns an entry for the present instruction.
func (r *Run) newTraceEntry(detail any) traceEntry {
	return traceEntry{program: r.program, at: int32(r.at), depth: int32(len(r.callers)), detail: detail} //nolint:gosec // A document's size bounds both.
}

// noteDone notes the present instruction, which has been performed and asked for nothing.
func (r *Run) noteDone(in *instruction) {
	m := r.newTraceEntry(nil)
	switch op := in.op.(type) {
	case jump, goTo, stop, jumpUnlessScheduled:
		// The compiler adds most of these, and only those that the author wrote are traced.
		written := in.step != nil && (in.step.Keyword == "goto" || in.step.Keyword == "stop")
		if !written {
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
	case jumpUnless:
		m.value = value.NewBoolean(r.next != op.to.at)
	case beginLoop:
		m.value = r.vars[op.Variables[0].Slot]
	case *nextItem:
		if r.next == op.end.at {
			return
		}
		m.value = r.valueIn(op.as)
	case get:
		if in.step.Keyword != "get" {
			return // This get finds the records for a write, whose own entry shows them.
		}
		m.value = r.valueIn(op.As)
	case call:
		// The run is inside the subflow by now.
		caller := r.callers[len(r.callers)-1]
		m.program = caller.program
		m.at = int32(caller.at) //nolint:gosec // A document's size bounds it.
		m.depth--
		m.value = r.vars[formula.Input]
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
	r.trace.add(m)
}

// valueIn returns the variable of a step, or null if the step names none.
func (r *Run) valueIn(slot formula.Slot) value.Value {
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
	r.pendingWrite = &tracedWrite{write: w}
	r.pendingWrite.rows = r.pendingWrite.first[:0]
	for _, e := range w.Edits[:min(len(w.Edits), maxTracedEdits)] {
		r.pendingWrite.rows = append(r.pendingWrite.rows, valuesOf(e.Old), nil)
	}
}

// noteWritten notes a write that has been made.
func (r *Run) noteWritten() {
	for i := range len(r.pendingWrite.rows) / 2 {
		r.pendingWrite.rows[2*i+1] = valuesOf(r.pendingWrite.write.Edits[i].New)
	}
	r.trace.add(r.newTraceEntry(r.pendingWrite))
	r.trace.justWrote = true
}

// noteFailed notes the step that has failed, and puts the run back at it.
func (r *Run) noteFailed(err error) {
	r.pendingWrite = nil
	// Whether a write passes a limit is known only once it is made.
	t := &r.trace
	if t.justWrote {
		last := t.entry(t.count - 1)
		r.at = int(last.at)
		last.detail = err
		t.justWrote = false
		return
	}
	if r.program.code[r.at].step == nil {
		// The budget ran out on a jump of the compiler's own, so the last step is blamed.
		if t.count > 0 {
			t.entry(t.count - 1).detail = err
		}
		return
	}
	r.trace.add(r.newTraceEntry(err))
}

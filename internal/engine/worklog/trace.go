package worklog

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// Trace encodes what a run has just done, for storing. failure is why it failed, or nil.
func Trace(id string, run *flow.Run, failure error) store.Segment {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	// Forgetting a record searches traces for its text, and would miss text that was escaped.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(run.Trace(failure)) // Its parts always marshal.
	return store.Segment{Run: id, JSON: text.String()}
}

// TraceCall is Trace for a paused run whose call has failed. There is none if the run cannot be read.
func (wr *Writer) TraceCall(e *Entry, failure error, at time.Time) []store.Segment {
	run, err := e.lane.Program.Resume(flow.Start{Attempt: e.Attempt, Now: at, Environment: wr.deployed}, e.State.Run, nil)
	if err != nil {
		return nil
	}
	run.Abandon(failure)
	return []store.Segment{Trace(e.Run, run, failure)}
}

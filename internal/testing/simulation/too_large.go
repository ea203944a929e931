package simulation

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/testing/simulation/model"
)

// A person who retries the runs that a cycle's budget stopped gives each a new budget. The work
// that follows is bounded, but can be far more than the model gets through, one piece at a time.

// mostRuns is how many runs a history may make and still be compared.
const mostRuns = 10_000

// isTooLarge reports whether both the engine and the model make more than mostRuns runs of a history.
// seen and err are what came of the engine's play.
func (c Case) isTooLarge(h *history, seen []observation, err error) bool {
	tooManyRuns := err == nil && len(seen[len(seen)-1].rows[view.Runs.Name]) > mostRuns
	if !tooManyRuns && !errors.Is(err, errEndless) {
		return false
	}
	return c.modelPassesMostRuns(h)
}

// modelPassesMostRuns plays a history on the model alone, and stops it as soon as it has too many runs.
func (c Case) modelPassesMostRuns(h *history) (passed bool) {
	var broke error
	defer recoverAs(&broke)
	begun := 0
	pick := func(work []model.Work) int {
		if work[0].Kind == "run" {
			begun++
		}
		passed = begun+len(work) > mostRuns
		if passed {
			panic("too many runs") // The model has no other way to be stopped.
		}
		return 0
	}
	m, err := model.New(h.documents, h.start, model.Options{Pick: pick, Checker: h.checker, Actions: c.Actions})
	if err != nil {
		return false
	}
	for _, step := range h.steps {
		_ = m.Do(step) // An action may be refused.
	}
	return false
}

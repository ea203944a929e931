package match

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// A chain has the flow of each run that led to some work with no time passing.
// A wait starts it afresh, since a run may well ask another a hundred questions
// in turn. But runs can also wake each other for ever, so a chain that began at a
// wait which a run ended starts with the count of such waits, as "~3".

const (
	longestChain = 16
	mostWakes    = 1000
)

func splitChain(chain []string) (wakes int, flows []string) {
	if len(chain) > 0 {
		if count, ok := strings.CutPrefix(chain[0], "~"); ok {
			wakes, _ = strconv.Atoi(count)
			return wakes, chain[1:]
		}
	}
	return 0, chain
}

// meet records that an arm was met at a time, by something that a chain led to.
func meet(a *store.Arm, at time.Time, chain []string) {
	if a.Meet(at); len(chain) > 0 {
		wakes, _ := splitChain(chain)
		a.Wakes = wakes + 1
	}
}

// Took starts the chain of a paused run that takes an arm.
func (e *Entry) Took(a *store.Arm) {
	if a.Wakes > 0 {
		e.Chain = []string{"~" + strconv.Itoa(a.Wakes)}
	}
}

// Loop returns the failure of work whose chain is too long, or nil.
func (e *Entry) Loop() error {
	switch wakes, flows := splitChain(e.Chain); {
	case wakes > mostWakes:
		return fmt.Errorf("%w: runs have ended %d waits in a row, the last of them in %s", flow.ErrLoop, wakes, e.lane.Flow)
	case len(flows) >= longestChain && e.State.Run == "":
		return fmt.Errorf("%w: %d runs in a row have caused each other: %s > %s", flow.ErrLoop, len(flows)+1, strings.Join(flows, " > "), e.lane.Flow)
	default:
		return nil
	}
}

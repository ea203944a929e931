package simulation

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// mostAborts is how many transactions abort in one action at one instant. With
// more, the engine would rightly take the database to be down, and give up.
const mostAborts = 4

// abortErrors are the two sorts that the engine tells apart.
var abortErrors = []error{
	errors.New("the simulation broke the connection"),
	store.Mark(errors.New("the simulation made a deadlock"), store.ErrBusy),
}

// An aborter picks the statements at which the engine's transactions abort.
type aborter struct {
	random *rand.Rand
	// oneIn is the odds against a statement. It varies, so that some histories abort deep in their work.
	oneIn int
	// clock is nil while no transaction may abort.
	clock clock.Clock
	// count is how many have aborted at the instant at.
	count int
	at    time.Time
}

func newAborter(seed uint64) *aborter {
	random := rand.New(rand.NewPCG(seed, abortStream))
	return &aborter{random: random, oneIn: 15 << random.IntN(4)}
}

func (a *aborter) enable(c clock.Clock) {
	a.clock = c
	a.count = 0
}

func (a *aborter) disable() { a.clock = nil }

// abort is store.Options.Abort.
func (a *aborter) abort() error {
	if a.clock == nil || a.random.IntN(a.oneIn) != 0 {
		return nil
	}
	if now := a.clock.Now(); !now.Equal(a.at) {
		a.at = now
		a.count = 0
	}
	if a.count == mostAborts {
		return nil
	}
	a.count++
	return abortErrors[a.random.IntN(len(abortErrors))]
}

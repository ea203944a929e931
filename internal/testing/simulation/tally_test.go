package simulation_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/morrow-engine/morrow/internal/testing/simulation"
)

const mostSeedsListed = 50

// A tally counts what a run's histories came to.
type tally struct {
	mu        sync.Mutex
	histories int
	postgres  int
	searched  int
	verdicts  map[simulation.Verdict]int
	// seeds has, by kind of disagreement, the seeds that showed it.
	seeds map[string][]uint64
	// shrunk counts the cases that were shrunk, by the kind that they had before.
	shrunk map[string]int
}

func newTally() *tally {
	return &tally{verdicts: map[simulation.Verdict]int{}, seeds: map[string][]uint64{}, shrunk: map[string]int{}}
}

// add counts a result. One that did not agree is listed under a heading.
func (t *tally) add(c simulation.Case, result simulation.Result, heading string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.histories++
	t.verdicts[result.Verdict]++
	if c.Setup.Postgres {
		t.postgres++
	}
	if result.Searched {
		t.searched++
	}
	if result.Verdict != simulation.Agreed {
		t.seeds[heading] = append(t.seeds[heading], c.Seed)
	}
}

// hasTooManyUncompared reports whether far more histories than usual neither agreed nor failed.
// About one in a thousand does.
func (t *tally) hasTooManyUncompared() bool {
	return t.verdicts[simulation.Undecided]+t.verdicts[simulation.TooLarge] > 2+t.histories/400
}

// mayShrink allows the first few cases of each kind.
func (t *tally) mayShrink(kind string, most int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shrunk[kind]++
	return t.shrunk[kind] <= most
}

func (t *tally) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var b strings.Builder
	fmt.Fprintf(&b, "%d histories, %d of them on PostgreSQL: ", t.histories, t.postgres)
	fmt.Fprintf(&b, "%d agreed, %d undecided, %d failed, %d invalid, %d too large; %d needed a search for an order\n",
		t.verdicts[simulation.Agreed], t.verdicts[simulation.Undecided], t.verdicts[simulation.Failed], t.verdicts[simulation.Invalid],
		t.verdicts[simulation.TooLarge], t.searched)
	headings := slices.SortedFunc(maps.Keys(t.seeds), func(a, b string) int {
		return cmp.Or(len(t.seeds[b])-len(t.seeds[a]), strings.Compare(a, b))
	})
	for _, heading := range headings {
		seeds := slices.Sorted(slices.Values(t.seeds[heading]))
		fmt.Fprintf(&b, "%6d  %s; seeds %v\n", len(seeds), heading, seeds[:min(len(seeds), mostSeedsListed)])
	}
	return b.String()
}

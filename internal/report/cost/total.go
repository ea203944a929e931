package cost

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A repeat says how a step repeats: once for each item of so many for_each steps,
// and for each pass of so many gotos that can bring it round again.
type repeat struct{ items, passes int }

func (r repeat) String() string {
	return strings.Repeat(" per item", r.items) + strings.Repeat(" per pass", r.passes)
}

// A total is a number of statements for each way that they repeat.
type total map[repeat]int

// add adds all of more, repeated as per says.
func (t total) add(more total, per repeat) {
	for r, n := range more {
		t[repeat{r.items + per.items, r.passes + per.passes}] += n
	}
}

func (t total) String() string {
	var terms []string
	for _, per := range slices.SortedFunc(maps.Keys(t), func(a, b repeat) int { return cmp.Compare(a.String(), b.String()) }) {
		if t[per] > 0 {
			terms = append(terms, strconv.Itoa(t[per])+per.String())
		}
	}
	return cmp.Or(strings.Join(terms, " + "), "0")
}

// counts are the queries and writes of a batch or a run, or the rows that those read and write.
type counts struct{ queries, writes total }

func newCounts() counts { return counts{total{}, total{}} }

func (b counts) add(more counts, per repeat) {
	b.queries.add(more.queries, per)
	b.writes.add(more.writes, per)
}

func (b counts) addStatements(queries, writes int, per repeat) {
	b.queries[per] += queries
	b.writes[per] += writes
}

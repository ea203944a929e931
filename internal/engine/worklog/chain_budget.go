package worklog

import "slices"

// CycleBudget is how many runs one that enters a cycle may lead to.
const CycleBudget = 1000

// A budget is how many more runs may follow on one branch of a cycle. Each run takes
// one and divides the rest among what it causes, so the branches need no shared count.
type budget struct {
	// flow is the flow whose first run opened it, or cameRound.
	flow string
	left int
}

// cameRound names the one budget that is kept once a flow has run twice. It holds for every flow.
const cameRound = ""

// budgets are those of one chain. Until some flow comes round, it is not known whose will
// count: the runs before that flow's first may fan out as widely as they like.
type budgets []budget

// of returns what is left for a run of a flow, and false if the flow has no budget yet.
func (bs budgets) of(flow string) (left int, ok bool) {
	for _, b := range bs {
		if b.flow == flow || b.flow == cameRound {
			return b.left, true
		}
	}
	return 0, false
}

// open adds a full budget for a flow that has none.
func (bs budgets) open(flow string) budgets {
	if _, ok := bs.of(flow); ok {
		return bs
	}
	return append(slices.Clip(bs), budget{flow: flow, left: CycleBudget})
}

// begin returns the budgets once a run of a flow has taken its one from each.
func (bs budgets) begin(flow string) budgets {
	if left, ok := bs.of(flow); ok {
		bs = budgets{{flow: cameRound, left: left}}
	}
	bs = slices.Clone(bs.open(flow))
	for i := range bs {
		bs[i].left = max(0, bs[i].left-1)
	}
	return bs
}

// divide returns one of n equal shares.
func (bs budgets) divide(n int) budgets {
	bs = slices.Clone(bs)
	for i := range bs {
		bs[i].left /= max(1, n)
	}
	return bs
}

// ShareOf returns a stored chain with one of n equal shares of its budgets.
func ShareOf(words []string, n int) []string {
	c := parseChain(words)
	c.budgets = c.budgets.divide(n)
	return c.words()
}

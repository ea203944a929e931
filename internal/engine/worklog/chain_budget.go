package worklog

import "slices"

// CycleBudget is how many runs may follow from one run that enters a cycle.
const CycleBudget = 1000

// A budget is how many more runs may follow on one branch of a cycle. Each run takes
// one and divides the rest among what it causes, so the branches need no shared count.
type budget struct {
	// flow is the flow whose first run opened the budget, or everyFlow.
	flow string
	left int
}

// everyFlow is the name of the single budget that remains once any flow has run twice in a chain.
const everyFlow = ""

// budgets are the budgets of one chain. Until some flow runs twice, it is not known whose budget
// will count, so each flow has its own. The runs before that flow's first may fan out as widely as they like.
type budgets []budget

// of returns what is left for a run of a flow, and false if the flow has no budget yet.
func (bs budgets) of(flow string) (left int, ok bool) {
	for _, b := range bs {
		if b.flow == flow || b.flow == everyFlow {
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

// begin returns the budgets after a new run of a flow has taken one from each. If the flow
// has run before, its budget becomes the only one.
func (bs budgets) begin(flow string) budgets {
	if left, ok := bs.of(flow); ok {
		bs = budgets{{flow: everyFlow, left: left}}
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

package insight

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/spec"
)

// A Cost is the most that one whole batch of a flow's steps, or of a path, asks of the database.
type Cost struct {
	Flow    string `json:"flow"`
	Path    string `json:"path" doc:"Empty for the flow's own steps."`
	Batch   int    `json:"batch" doc:"The most runs in a batch."`
	Queries string `json:"queries" doc:"The most queries that a batch makes." example:"1 + 2 per item"`
	Writes  string `json:"writes" doc:"The most writes that a batch makes." example:"1"`
	Note    string `json:"note" doc:"Why a batch may cost more, if it may."`
}

// Costs returns the cost of each flow's steps, if it has any, and then of each of
// its paths. Flows come in the order of their names.
func Costs(p *spec.Project) []Cost {
	costs := []Cost{}
	for _, name := range slices.Sorted(maps.Keys(p.Flows)) {
		f := p.Flows[name]
		if len(f.Body.Steps) > 0 {
			costs = append(costs, cost(p, f, nil))
		}
		for _, path := range f.Paths {
			costs = append(costs, cost(p, f, path))
		}
	}
	return costs
}

// cost adds up every step, since the runs of one batch can take every branch between them.
func cost(p *spec.Project, f *spec.Flow, path *spec.Path) Cost {
	program, body := flow.Compile(p, f, 0, path), f.Body
	if path != nil {
		body = path.Body
	}
	steps := outline(body)
	refs := newRefs(steps, body.Slots)
	queries, writes := total{}, total{}
	for _, s := range steps {
		q, w := statements(s.Action, refs)
		queries[s.per] += q
		writes[s.per] += w
	}
	return Cost{f.Name, program.Path, body.Batch, queries.String(), writes.String(), note(program.Access)}
}

// statements returns the cost of a step, without the steps inside it.
func statements(action spec.Action, refs refs) (queries, writes int) {
	switch a := action.(type) {
	case *spec.Set:
		var values []*formula.Expr
		for _, v := range a.Variables {
			values = append(values, v.Value)
		}
		return refs.followed(nil, values...), 0
	case *spec.Branch:
		for _, arm := range a.Cases {
			queries += refs.followed(nil, arm.If)
		}
		return queries, 0
	case *spec.ForEach:
		return refs.followed(nil, a.List), 0
	case *spec.Get:
		return 1 + refs.followed(nil, a.Where, a.Limit), 0
	case *spec.Create:
		return refs.followed(nil, assigned(a.Fields)...), 1
	case *spec.Update:
		return search(a.Target, refs) + refs.followed(a.Records, assigned(a.Fields)...), 1
	case *spec.Delete:
		return search(a.Target, refs) + refs.followed(a.Records), 1
	case *spec.Email:
		return refs.followed(nil, a.To, a.Cc, a.Bcc, a.From, a.ReplyTo, a.Subject, a.Body, a.HTML), 0
	case *spec.Fail:
		return refs.followed(nil, a.Message), 0
	default:
		return 0, 0
	}
}

// search returns the queries that find the records of a step with a where.
func search(t spec.Target, refs refs) int {
	if t.Records != nil {
		return 0
	}
	return 1 + refs.followed(nil, t.Where)
}

func assigned(fields []spec.Assignment) (values []*formula.Expr) {
	for _, f := range fields {
		values = append(values, f.Value)
	}
	return values
}

func note(access flow.Access) string {
	var names []string
	for o, contended := range access.Contended {
		if contended {
			names = append(names, o.Name)
		}
	}
	if names == nil {
		return ""
	}
	slices.Sort(names)
	return "runs can affect each other through " + strings.Join(names, " and ") + "; those that do take turns, which costs more"
}

// A total is a number of statements for each way that they repeat.
type total map[string]int

func (t total) String() string {
	var terms []string
	for _, per := range slices.Sorted(maps.Keys(t)) {
		if t[per] > 0 {
			terms = append(terms, strconv.Itoa(t[per])+per)
		}
	}
	return cmp.Or(strings.Join(terms, " + "), "0")
}

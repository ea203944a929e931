package insight

import (
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/spec"
)

// A Cost is the most that one whole batch of a flow's steps, or of a path, asks of the database.
type Cost struct {
	Flow    string `json:"flow"`
	Path    string `json:"path" doc:"Empty for the flow's own steps."`
	Stage   string `json:"stage" enum:"start,resume" doc:"Whether the batch has runs that start, or that resume after a wait or an http step."`
	Batch   int    `json:"batch" doc:"The most runs in a batch."`
	Queries string `json:"queries" doc:"The most queries that a batch makes." example:"1 + 2 per item"`
	Writes  string `json:"writes" doc:"The most writes that a batch makes." example:"1"`
	Note    string `json:"note" doc:"Why a batch may cost more, if it may."`
}

// Costs returns the costs of each flow's steps, if it has any, and then of each of
// its paths. Those that can pause have two. Flows come in the order of their names.
func Costs(p *spec.Project) []Cost {
	e := estimator{project: p, subflows: map[string]*estimate{}, programs: map[string]*flow.Program{}}
	for name, f := range p.Flows {
		e.programs[name] = flow.Compile(p, f, 0, nil)
	}
	costs := []Cost{}
	for _, name := range slices.Sorted(maps.Keys(p.Flows)) {
		f := p.Flows[name]
		if len(f.Body.Steps) > 0 {
			costs = append(costs, e.costs(e.programs[name], f.Body)...)
		}
		for _, path := range f.Paths {
			costs = append(costs, e.costs(flow.Compile(p, f, 0, path), path.Body)...)
		}
	}
	return costs
}

// An estimator looks at each subflow once, however many steps call it.
type estimator struct {
	project  *spec.Project
	programs map[string]*flow.Program
	subflows map[string]*estimate
}

// An estimate is what a body costs in each stage.
type estimate struct {
	start, resume bill
	pauses        bool
	ends          stages
}

func (e estimator) costs(program *flow.Program, body spec.Body) []Cost {
	access := flow.Linked(program, func(name string) []*flow.Program { return []*flow.Program{e.programs[name]} })
	cost := func(stage string, b bill) Cost {
		return Cost{program.Flow.Name, program.Path, stage, body.Batch, b.queries.String(), b.writes.String(), note(access)}
	}
	found := e.estimate(program.Flow, body)
	if found.pauses {
		return []Cost{cost("start", found.start), cost("resume", found.resume)}
	}
	return []Cost{cost("start", found.start)}
}

func (e estimator) subflow(name string) *estimate {
	if e.subflows[name] == nil {
		f := e.project.Flows[name]
		e.subflows[name] = e.estimate(f, f.Body)
	}
	return e.subflows[name]
}

func (e estimator) pauses(s step) bool {
	switch a := s.Action.(type) {
	case *spec.Wait, *spec.HTTP:
		return true
	case *spec.Call:
		return e.subflow(a.Flow).pauses
	default:
		return false
	}
}

// estimate adds up every step of a stage, since the runs of one batch can take every branch between them.
func (e estimator) estimate(f *spec.Flow, body spec.Body) *estimate {
	steps, lastPause := outline(body), -1
	for i, s := range steps {
		if e.pauses(s) {
			lastPause = i
		}
	}
	traced := trace(body, e.subflow)
	found := &estimate{start: newBill(), resume: newBill(), pauses: lastPause >= 0, ends: traced.ends}
	variables := variablesOf(e.project, steps)
	for stage, b := range map[stages]bill{starting: found.start, resumed: found.resume} {
		refs := newRefs(f, body, variables, func(v variable) bool {
			// A pause saves a record as a ref.
			return stage == resumed && (v.step < lastPause || steps[v.step].per != repeat{})
		})
		for _, s := range steps {
			if traced.reached[s.Step]&stage == 0 {
				continue
			}
			queries, writes := statements(s.Action, refs)
			b.charge(queries, writes, s.per)
			if call, ok := s.Action.(*spec.Call); ok {
				b.add(e.subflow(call.Flow).start, s.per)
			}
		}
	}
	for _, s := range steps {
		if call, ok := s.Action.(*spec.Call); ok && e.pauses(s) && traced.reached[s.Step] != 0 {
			found.resume.add(e.subflow(call.Flow).resume, s.per)
			if call.Record != nil && !call.Record.Is(formula.Record) {
				found.resume.charge(1, 0, repeat{}) // It reads its record afresh.
			}
		}
	}
	return found
}

func note(access *flow.Access) string {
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

package cost

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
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

	RunQueries     string `json:"run_queries" doc:"The most queries that one run makes alone."`
	RunWrites      string `json:"run_writes" doc:"The most writes that one run makes alone."`
	RunRowsRead    string `json:"run_rows_read" doc:"The rows that one run reads. An item is one of a loop's, or a record of a list." example:"1 + 1 per item"`
	RunRowsWritten string `json:"run_rows_written" doc:"The rows that one run writes."`

	Limits    CostLimits `json:"limits"`
	SafeBatch int        `json:"safe_batch" doc:"The largest batch that stays within the limits if every loop and list has 10 items. It is 0 if one run does not."`
	Serial    []string   `json:"serial" nullable:"false" doc:"Why only one of its batches can run at a time. It is empty if workers can run several."`
	Loops     []CostLoop `json:"loops" nullable:"false" doc:"The steps whose queries or writes a loop repeats."`
}

// CostLimits are the limits on each batch.
type CostLimits struct { //nolint:revive // The OpenAPI document has this name.
	Queries     int `json:"queries"`
	Writes      int `json:"writes"`
	RowsRead    int `json:"rows_read"`
	RowsWritten int `json:"rows_written"`
}

// A CostLoop is a step that asks the database once each time round a loop.
type CostLoop struct { //nolint:revive // The OpenAPI document has this name.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Address string `json:"address" doc:"A JSON pointer to the step in the flow's document."`
	Message string `json:"message" example:"get line is repeated by a loop: queries 1 per item"`
}

// Costs returns the costs of each flow's steps, if it has any, and then of each of
// its paths. Those that can pause have two. Flows come in the order of their names.
func Costs(p *spec.Project) []Cost {
	e := newEstimator(catalog.Sketch(p))
	costs := []Cost{}
	for _, name := range slices.Sorted(maps.Keys(p.Flows)) {
		costs = append(costs, e.flowCosts(p.Flows[name])...)
	}
	return costs
}

// CostsOf is Costs for one flow, among all else that an environment has.
func CostsOf(deployed *catalog.Deployed, name string) ([]Cost, error) {
	f := deployed.Flows[name]
	if f == nil {
		return nil, deployed.NoSuchFlow(name)
	}
	return newEstimator(deployed).flowCosts(f), nil
}

// An estimator looks at each subflow once, however many steps call it.
type estimator struct {
	deployed *catalog.Deployed
	project  *spec.Project
	subflows map[string]*estimate
}

func newEstimator(deployed *catalog.Deployed) estimator {
	return estimator{deployed: deployed, project: deployed.Project, subflows: map[string]*estimate{}}
}

// An estimate is what a body costs in each stage.
type estimate struct {
	start, resume stageCost
	pauses        bool
	ends          stages
}

// A stageCost is what a stage costs a batch, and one run.
type stageCost struct {
	batch counts
	run   runLoad
	loops []CostLoop
}

func (e estimator) flowCosts(f *spec.Flow) []Cost {
	costs := e.costs(e.deployed.FirstLane(f.Name, ""), f.Body)
	for _, path := range f.Paths {
		costs = append(costs, e.costs(e.deployed.FirstLane(f.Name, path.Name), path.Body)...)
	}
	return costs
}

func (e estimator) costs(lane *catalog.Lane, body spec.Body) []Cost {
	if lane == nil {
		return []Cost{}
	}
	limits := e.project.Settings.Limits
	turns := contentionNote(lane.Access)
	cost := func(stage string, in *catalog.Lane, p stageCost) Cost {
		return Cost{
			Flow:           lane.Flow,
			Path:           lane.Path,
			Stage:          stage,
			Batch:          body.Batch,
			Queries:        p.batch.queries.String(),
			Writes:         p.batch.writes.String(),
			Note:           withActions(turns, lane.Access),
			RunQueries:     p.run.queries.String(),
			RunWrites:      p.run.writes.String(),
			RunRowsRead:    p.run.rows.queries.String(),
			RunRowsWritten: p.run.rows.writes.String(),
			Limits: CostLimits{
				Queries:     limits.Queries,
				Writes:      limits.Writes,
				RowsRead:    limits.RowsRead,
				RowsWritten: limits.RowsWritten,
			},
			SafeBatch: safeBatch(limits, p.batch, p.run, turns != ""),
			Serial:    in.SerialBecause(),
			Loops:     p.loops,
		}
	}
	found := e.estimate(lane.Def, body)
	if found.pauses {
		return []Cost{cost("start", lane, found.start), cost("resume", cmp.Or(e.deployed.PausedLane(lane.Program), lane), found.resume)}
	}
	return []Cost{cost("start", lane, found.start)}
}

func (e estimator) subflow(name string) *estimate {
	if e.subflows[name] == nil {
		f := e.project.Flows[name]
		e.subflows[name] = e.estimate(f, f.Body)
	}
	return e.subflows[name]
}

func (e estimator) pauses(s step) bool {
	if call, ok := s.Action.(*spec.Call); ok {
		return e.subflow(call.Flow).pauses
	}
	return s.Waits || s.CallsOut
}

// estimate adds up every step of a stage, since the runs of one batch can take every branch between them.
func (e estimator) estimate(f *spec.Flow, body spec.Body) *estimate {
	steps := outline(body)
	lastPause := -1
	for i, s := range steps {
		if e.pauses(s) {
			lastPause = i
		}
	}
	traced := trace(body, e.subflow)
	found := &estimate{pauses: lastPause >= 0, ends: traced.ends}
	variables := variablesOf(e.project, steps)
	for stage, p := range map[stages]*stageCost{starting: &found.start, resumed: &found.resume} {
		refs := newRefs(f, body, variables, func(v variable) bool {
			// A pause saves a record as a ref, which must be read again on resuming.
			return stage == resumed && (v.step < lastPause || steps[v.step].per != repeat{})
		})
		p.batch = newCounts()
		p.loops = []CostLoop{}
		own := map[*spec.Step]runLoad{}
		for _, s := range steps {
			batch, run := e.stepCost(s, stage, traced.reached[s.Step], refs)
			p.batch.add(batch, repeat{})
			own[s.Step] = run
			if batch.repeats() != "" {
				message := strings.TrimSpace(s.Keyword+" "+s.Subject) + " is repeated by a loop: " + batch.repeats()
				p.loops = append(p.loops, CostLoop{Line: s.Pos.Line, Column: s.Pos.Column, Address: s.Address, Message: message})
			}
		}
		p.run = maxRunLoad(body, steps, own)
	}
	return found
}

// stepCost returns what one step, without the steps inside it, costs a batch and a run
// in a stage. reached has the stages in which a run can come to the step.
func (e estimator) stepCost(s step, stage, reached stages, refs refs) (counts, runLoad) {
	batch := newCounts()
	run := newRunLoad()
	call, calls := s.Action.(*spec.Call)
	if reached&stage != 0 {
		queries, writes := statements(s.Step, refs)
		batch.addStatements(queries, writes, s.per)
		run.add(runLoadOf(s.Action, queries, writes), s.per)
		if calls {
			batch.add(e.subflow(call.Flow).start.batch, s.per)
			run.add(e.subflow(call.Flow).start.run, s.per)
		}
	}
	resumesInSubflow := stage == resumed && calls && e.pauses(s) && reached != 0
	if resumesInSubflow {
		batch.add(e.subflow(call.Flow).resume.batch, s.per)
		run.add(e.subflow(call.Flow).resume.run, s.per)
		if call.Record != nil && !call.Record.Is(formula.Record) {
			// The subflow reads its record again.
			batch.addStatements(1, 0, repeat{})
			run.add(runLoadOf(nil, 1, 0), repeat{})
		}
	}
	return batch, run
}

// repeats describes the statements that loops repeat, or returns "" if there are none.
func (b counts) repeats() string {
	var parts []string
	describe := func(label string, t total) {
		repeated := maps.Clone(t)
		delete(repeated, repeat{})
		if repeated.at(1) > 0 {
			parts = append(parts, label+" "+repeated.String())
		}
	}
	describe("queries", b.queries)
	describe("writes", b.writes)
	return strings.Join(parts, ", ")
}

// contentionNote names the objects through which runs can affect each other, or is "" if there are none.
func contentionNote(access *flow.Access) string {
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

package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
)

// An engine that passes either of these in one history is taken never to finish.
const (
	mostSteps   = 50_000
	longestPlay = 5 * time.Minute
)

var (
	errEndless        = errors.New("the engine does not finish its work")
	errProjectRefused = errors.New("the project cannot be deployed")
)

// An observation is what the engine made of one action.
type observation struct {
	refusal error
	// rows are those of each source once the action's work was done, or nil if they were not read.
	rows map[string][]row
	// steps are the engine's work, in its order.
	steps []step
}

// A player takes the real engine through a history.
type player struct {
	stage   *scenario.Stage
	aborter *aborter
	setup   Setup
}

// play returns an observation for each action, with rows after each, or else after the last and one that the seed picks.
// Its error is a failure of the engine, in the action after the last that it observed.
func (c Case) play(ctx context.Context, h *history, afterEach bool) (seen []observation, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(longestPlay, func() { cancel(errEndless) }).Stop()
	defer recoverAs(&err)

	p := player{aborter: newAborter(c.Seed), setup: c.Setup}
	storing := store.Options{InMemory: true, QueuesEmail: c.Setup.Mailed}
	if c.Setup.Aborts {
		storing.Abort = p.aborter.abort
	}
	if c.Setup.Attached {
		storing.Application = applicationTables(h.project, c.Setup.Postgres)
	}
	server := ""
	if c.Setup.Postgres {
		server = c.Server
	}
	var steps []step
	count := 0
	note := func(s engine.Step) {
		count++
		if count == mostSteps {
			cancel(errEndless)
		}
		steps = append(steps, newStep(s, p.stage.Clock.Now()))
	}
	p.stage, err = scenario.NewStageWith(ctx, server, h.start, storing, engine.Options{Lockstep: note})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.stage.Close()) }()
	p.stage.Catalog.Code = c.actionsOf(h.project)
	if err := p.stage.Deploy(ctx, h.documents[:len(h.documents)-1], h.project); err != nil {
		return nil, fmt.Errorf("%w: %w", errProjectRefused, err)
	}
	// A timer that is wrong for a while, and never runs, leaves no sign at the end.
	midway := rand.New(rand.NewPCG(c.Seed, midwayStream)).IntN(max(1, len(h.steps)))
	for i := range h.steps {
		if c.Setup.Attached && c.Setup.Postgres && i == len(h.steps)/2 {
			if err := p.reload(ctx, server); err != nil {
				return seen, err
			}
		}
		o, err := p.do(ctx, h.steps[i], afterEach || i == midway || i == len(h.steps)-1)
		if err == nil && c.Setup.Attached && i == len(h.steps)-1 {
			err = p.checkSweep(ctx)
		}
		o.steps, steps = steps, nil
		if ctx.Err() != nil {
			return seen, context.Cause(ctx)
		}
		if err != nil {
			return seen, err
		}
		seen = append(seen, o)
	}
	return seen, nil
}

// recoverAs is deferred, to make an error of a panic.
func recoverAs(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

// do takes one action, and has the engine work until nothing is due.
func (p player) do(ctx context.Context, step *spec.TestStep, read bool) (o observation, err error) {
	// Only the engine's own transactions abort, and of all actions only this one has it work.
	_, advances := step.Action.(*spec.Advance)
	if advances {
		p.aborter.enable(p.stage.Clock)
	}
	o.refusal = p.stage.Act(ctx, step)
	if advances && o.refusal != nil && !errors.Is(o.refusal, scenario.ErrClockGoesBack) {
		return o, o.refusal
	}
	p.aborter.enable(p.stage.Clock)
	err = p.stage.Engine.Drain(ctx)
	p.aborter.disable()
	if err == nil {
		err = p.stage.Engine.Lacking()
	}
	if err == nil && p.setup.mailLeavesAfter(step) {
		err = p.sendEmail(ctx)
	}
	if err == nil && read {
		o.rows, err = p.readAll(ctx)
	}
	if err == nil {
		err = checkKeys(o.rows)
	}
	return o, err
}

func (p player) readAll(ctx context.Context) (map[string][]row, error) {
	all := map[string][]row{}
	err := p.stage.Catalog.Transact(ctx, store.Read, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		for _, name := range sourcesOf(deployed.Project) {
			source, err := deployed.Source(name)
			if err != nil {
				return err
			}
			all[name], err = readRows(tx, deployed, source)
			if err != nil {
				return fmt.Errorf("cannot list %s: %w", name, err)
			}
		}
		return nil
	})
	return all, err
}

// readRows leaves out formula fields, which can fail, and say nothing new.
func readRows(tx *store.Tx, deployed *catalog.Deployed, source *value.Object) (rows []row, err error) {
	request := query.Request{Fields: source.FieldNames()[:len(source.Fields)]}
	_, err = query.List(tx, deployed, source, request, func(t query.Table) error {
		for _, cells := range t.Rows {
			r := make(row, len(cells))
			for i, name := range t.Fields {
				r[name] = cells[i]
			}
			rows = append(rows, r)
		}
		return nil
	})
	return rows, err
}

// actionsOf registers the code of a project's actions, as an embedding program would.
func (c Case) actionsOf(project *spec.Project) action.Set {
	set := action.Set{}
	for name, signature := range project.Actions {
		code := c.Actions[name]
		if code == nil {
			continue
		}
		set[name] = action.New(signature, func(_ context.Context, _ *store.ActionTx, items []*action.Item) error {
			for _, item := range items {
				outputs, err := code(item.In.Map())
				item.Out = value.NewMap(outputs)
				item.Err = err
			}
			return nil
		}, nil)
	}
	return set
}

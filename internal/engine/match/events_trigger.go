package match

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// startTriggered starts the flows that events trigger.
func startTriggered(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) error {
	byName := map[string][]*store.Event{}
	for _, e := range events {
		byName[e.Name] = append(byName[e.Name], e)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		runs, err := countEventRuns(tx, deployed, byName[name])
		if err != nil {
			return err
		}
		for _, lane := range deployed.Triggered[name] {
			if !fitsTables(lane) {
				continue
			}
			s := starter{tx: tx, deployed: deployed, lane: lane, runs: runs}
			if err := s.start(byName[name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A starter starts one flow for events.
type starter struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	lane     *catalog.Lane
	// runs has how many runs share the budgets of each event.
	runs eventRuns
	// counting is set for a dry run, which adds to runs and starts nothing.
	counting bool
	// counted has an event for each run that the current call of decide would start.
	counted []*store.Event
}

// A hit is an event that meets the trigger's if.
type hit struct {
	*store.Event
	data value.Value
	// state is the state of each run that it starts.
	state store.State
	// filter is the part of the trigger's where that the database can apply.
	filter formula.Filter
}

// decide is decideAndWrite, with an evaluator for the lane.
func (s *starter) decide(fn func(*worklog.Writer, *Evaluator)) error {
	_, err := decideAndWrite(s.tx, s.deployed, func(writer *worklog.Writer, cache *store.Cache) {
		s.counted = nil
		fn(writer, NewEvaluator(s.deployed, s.lane, cache))
	})
	for _, e := range s.counted {
		s.runs[e]++
	}
	return err
}

// bindEvent is bind for an event trigger's if, or with a row for its where.
func (ev *Evaluator) bindEvent(h *hit, row *value.Row) *formula.Env {
	ev.env.Vars[formula.Event] = h.data
	ev.env.Vars[formula.Row] = value.NewRecord(row)
	return ev.bind(nil, nil, h.Place.At)
}

// queue adds the run for a hit. If err is not nil, it records that the trigger failed with it.
func (s *starter) queue(writer *worklog.Writer, h *hit, record string, err error) {
	if s.counting {
		if err == nil {
			s.counted = append(s.counted, h.Event)
		}
		return
	}
	w := worklog.FirstAttempt(record, h.Place.At, h.User, h.Chain)
	if worklog.ContinuesCycle(s.deployed, h.Chain, s.lane) {
		w.Chain = worklog.ShareOf(h.Chain, s.runs[h.Event])
	}
	w.State = h.state
	e := writer.Queue(s.lane, w)
	if err != nil {
		writer.Fail(e, value.NewID(), badCondition(err), h.Place.At)
	}
}

// start starts the flow for each event that meets its trigger: once, or once for each record
// that the trigger's where finds.
func (s *starter) start(events []*store.Event) error {
	trigger := s.lane.Def.Event
	var hits []*hit
	err := s.decide(func(writer *worklog.Writer, evaluator *Evaluator) {
		hits = nil
		for _, e := range events {
			// A flow that listens for every run's end must not be triggered by its own.
			if trigger.Event.BuiltIn() && e.Data.Map()["flow"].Text() == s.lane.Flow {
				continue
			}
			if s.lane.Def.OnlyScheduled(e.Place.At) {
				continue
			}
			h := &hit{
				Event: e,
				data:  trigger.Event.Data.Read(e.Data),
				state: store.State{Event: e.Data.JSON(), Since: e.Place.String()},
			}
			h.state.SetOrigin(cmp.Or(e.Origin, e.ID))
			holds, err := trigger.If.Holds(evaluator.bindEvent(h, nil))
			if holds {
				h.filter, err = trigger.Where.Filter(&evaluator.env)
			}
			if err != nil || holds && trigger.Where == nil {
				s.queue(writer, h, "", err)
			} else if holds {
				hits = append(hits, h)
			}
		}
	})
	if err != nil {
		return err
	}
	return s.startForRecords(hits)
}

// startForRecords starts a run for each record that each hit's where finds. The hits share one query
// if that reads few rows. Otherwise they are halved, down to a single hit, which is read in pages.
func (s *starter) startForRecords(hits []*hit) error {
	const maxRows = 5 * Page
	if len(hits) == 0 {
		return nil
	}
	queries := make([]store.Query, len(hits))
	for i, h := range hits {
		queries[i] = store.Query{Object: s.lane.Def.Object, Filter: h.filter.All}
	}
	found, rows, err := s.tx.SelectMany(queries, s.lane.Def.Event.Where.KeyField(), store.Bound{Rows: maxRows, Bytes: math.MaxInt})
	total := 0
	for _, f := range found {
		total += len(f.Rows)
	}
	switch {
	case err != nil:
		return err
	case len(rows) < maxRows && total < maxRows:
		return s.queueFound(hits, found)
	case len(hits) == 1:
		return s.tx.Scan(queries[0], func(rows []*value.Row) error { return s.queueFound(hits, []store.Found{{Rows: rows}}) })
	}
	if err := s.startForRecords(hits[:len(hits)/2]); err != nil {
		return err
	}
	return s.startForRecords(hits[len(hits)/2:])
}

// queueFound adds a run for each row found for each hit, after checking any part of the where
// that the database did not.
func (s *starter) queueFound(hits []*hit, found []store.Found) error {
	return s.decide(func(writer *worklog.Writer, evaluator *Evaluator) {
		for i, h := range hits {
			for _, row := range found[i].Rows {
				holds := true
				var err error
				if h.filter.Partial || found[i].Unfiltered {
					holds, err = s.lane.Def.Event.Where.Holds(evaluator.bindEvent(h, row))
				}
				if holds || err != nil {
					s.queue(writer, h, row.ID(), err)
				}
			}
		}
	})
}

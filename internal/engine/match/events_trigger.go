package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// trigger starts the flows that events trigger.
func trigger(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) error {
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
			if !fits(lane) {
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
	// runs share the budgets of their events. While counting is set, it adds to them and starts nothing.
	runs     eventRuns
	counting bool
	// counted has an event for each run that the decision in hand would start.
	counted []*store.Event
}

// A hit is an event that meets the trigger's if.
type hit struct {
	*store.Event
	data   value.Value
	state  store.State
	filter formula.Filter
}

// decide is settle, with the judge of the lane.
func (s *starter) decide(fn func(*worklog.Writer, *Evaluator)) error {
	_, err := settle(s.tx, s.deployed, func(writer *worklog.Writer, cache *store.Cache) {
		s.counted = nil
		fn(writer, NewEvaluator(s.deployed, s.lane, cache))
	})
	for _, e := range s.counted {
		s.runs[e]++
	}
	return err
}

func (ev *Evaluator) seeEvent(h *hit, row *value.Row) *formula.Env {
	ev.env.Vars[formula.Event], ev.env.Vars[formula.Row] = h.data, value.NewRecord(row)
	return ev.see(nil, nil, h.Place.At)
}

// queue adds the run for a hit, or records that the trigger failed on it.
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
	if e := writer.Queue(s.lane, w); err != nil {
		writer.Fail(e, value.NewID(), badCondition(err), h.Place.At)
	}
}

func (s *starter) start(events []*store.Event) error {
	trigger := s.lane.Def.Event
	var hits []*hit
	err := s.decide(func(writer *worklog.Writer, evaluator *Evaluator) {
		hits = nil
		for _, e := range events {
			// A flow that hears of every run's end must not hear of its own.
			if trigger.Event.BuiltIn() && e.Data.Map()["flow"].Text() == s.lane.Flow {
				continue
			}
			if s.lane.Def.OnlyScheduled(e.Place.At) {
				continue
			}
			h := &hit{Event: e, data: trigger.Event.Data.Read(e.Data), state: store.State{Event: e.Data.JSON(), Since: e.Place.String()}}
			holds, err := trigger.If.Holds(evaluator.seeEvent(h, nil))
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
	return s.find(hits)
}

// find starts a run for each record that each hit's where finds. Events share a
// query for as long as that reads few rows; one that reaches many has a scan.
func (s *starter) find(hits []*hit) error {
	const most = 5 * Page
	queries := make([]store.Query, len(hits))
	for i, h := range hits {
		queries[i] = store.Query{Object: s.lane.Def.Object, Filter: h.filter.All}
	}
	if len(hits) == 0 {
		return nil
	}
	found, rows, err := s.tx.SelectMany(queries, s.lane.Def.Event.Where.KeyField(), most)
	total := 0
	for _, f := range found {
		total += len(f.Rows)
	}
	switch {
	case err != nil:
		return err
	case len(rows) < most && total < most:
		return s.sift(hits, found)
	case len(hits) == 1:
		return s.tx.Scan(queries[0], func(rows []*value.Row) error { return s.sift(hits, []store.Found{{Rows: rows}}) })
	}
	if err := s.find(hits[:len(hits)/2]); err != nil {
		return err
	}
	return s.find(hits[len(hits)/2:])
}

func (s *starter) sift(hits []*hit, found []store.Found) error {
	return s.decide(func(writer *worklog.Writer, evaluator *Evaluator) {
		for i, h := range hits {
			for _, row := range found[i].Rows {
				holds, err := true, error(nil)
				if h.filter.Partial || found[i].Unfiltered {
					holds, err = s.lane.Def.Event.Where.Holds(evaluator.seeEvent(h, row))
				}
				if holds || err != nil {
					s.queue(writer, h, row.ID(), err)
				}
			}
		}
	})
}

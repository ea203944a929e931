package events

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// MostWaiting is where the count of a flow's waiting runs stops, so that it is quick however many there are.
const MostWaiting = 10_000

// An Audience is an event, with the flows that it concerns.
type Audience struct {
	*spec.Event
	Subscribers []Subscriber
}

// A Subscriber is a flow that an event starts or resumes.
type Subscriber struct {
	Flow      string `json:"flow"`
	Starts    bool   `json:"starts" doc:"Whether the event is its trigger."`
	Condition string `json:"condition,omitempty" doc:"The trigger's if."`
	Waits     bool   `json:"waits" doc:"Whether it, or a flow that it calls, can wait for the event."`
	Waiting   int64  `json:"waiting" doc:"Its runs that wait for the event now, up to 10,000."`
	More      bool   `json:"more,omitempty" doc:"Set if more than that are waiting."`
}

// Audiences returns the environment's events, built-in ones included, and their subscribers, both by name.
func Audiences(ctx context.Context, c *catalog.Catalog, env string) (all []Audience, err error) {
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		for _, name := range slices.Sorted(maps.Keys(deployed.Events)) {
			subscribers, err := subscribersOf(tx, deployed, name)
			if err != nil {
				return err
			}
			all = append(all, Audience{deployed.Events[name], subscribers})
		}
		return nil
	})
	return all, err
}

func subscribersOf(tx *store.Tx, deployed *catalog.Deployed, event string) ([]Subscriber, error) {
	byFlow := map[string]Subscriber{}
	for _, lane := range deployed.Triggered[event] {
		s := Subscriber{Flow: lane.Flow, Starts: true}
		if condition := lane.Def.Event.If; condition != nil {
			s.Condition = condition.Source()
		}
		byFlow[lane.Flow] = s
	}
	if deployed.Listens(event) {
		for _, lane := range deployed.Lanes {
			if lane.Program == nil || lane.Access.Events[event] == nil {
				continue
			}
			s := byFlow[lane.Flow]
			if lane.Kind == catalog.Paused && !s.More {
				n, err := tx.CountWaiting(event, lane.ID, MostWaiting+1)
				if err != nil {
					return nil, err
				}
				s.More = s.Waiting+n > MostWaiting
				s.Waiting = min(s.Waiting+n, MostWaiting)
			}
			// An old or undeployed version counts for as long as runs wait in it.
			if s.Waiting > 0 || lane.Kind != catalog.Paused && lane.Deployed {
				s.Flow = lane.Flow
				s.Waits = true
				byFlow[lane.Flow] = s
			}
		}
	}
	return slices.SortedFunc(maps.Values(byFlow), func(a, b Subscriber) int { return cmp.Compare(a.Flow, b.Flow) }), nil
}

package simulation

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/simulation/model"
	"github.com/morrow-engine/morrow/internal/store"
)

// A step is a piece of the engine's work, and when it was done.
type step struct {
	engine.Step
	at time.Time
}

// A guide suggests to the model the order in which the engine did its work. It only
// ever picks among what the model offers, so it cannot make a wrong order pass.
type guide struct {
	// steps are those of one action that the model has yet to follow, in the engine's order.
	steps []step
}

// chores has the engine's chore for each kind of the model's work that is not a part of a run.
var chores = map[string]store.Chore{"call": store.CallHost, "search": store.MatchEvents, "firing": store.TendFirings}

// suggest returns the piece of work that the engine did first, or else the oldest.
func (g *guide) suggest(now time.Time, work []model.Work) int {
	for len(g.steps) > 0 && g.steps[0].at.Before(now) {
		g.steps = g.steps[1:]
	}
	first, firstPlace := 0, len(g.steps)
	for i, w := range work {
		// The engine settles some work with no step of its own, such as a timer that a change
		// cancels. That tends to come of the work before it, so it goes last.
		if place := g.find(now, w, firstPlace); place >= 0 {
			first = i
			firstPlace = place
		}
	}
	return first
}

// find returns the place, before limit, of the step in which the engine did some work, or -1.
func (g *guide) find(now time.Time, w model.Work, limit int) int {
	chore, isChore := chores[w.Kind]
	record := withoutIDs(w.Record)
	for i, s := range g.steps[:limit] {
		switch {
		case s.at.After(now):
			return -1
		case isChore && s.Chore == chore:
			return i
		case !isChore && s.Chore == store.RunLane && s.Flow == w.Flow && s.Path == w.Path && s.Record == record:
			return i
		}
	}
	return -1
}

// follow notes that the model has done some work.
func (g *guide) follow(now time.Time, w model.Work) {
	place := g.find(now, w, len(g.steps))
	if place < 0 {
		return
	}
	// A turn at a chore stands for any amount of such work, until the model has moved past it.
	done := place
	if g.steps[place].Chore == store.RunLane {
		done++
	}
	passedOver := slices.DeleteFunc(slices.Clone(g.steps[:place]), func(s step) bool { return s.Chore != store.RunLane })
	g.steps = g.steps[done-len(passedOver):]
	copy(g.steps, passedOver)
}

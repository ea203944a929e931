package store

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// State is what a run needs that its record does not show. Each part is JSON, or "".
type State struct {
	// Prior and Saved are images of the record before and after the change that
	// started an immediate run, and Last the image of a record that was deleted.
	Prior, Saved, Last string
	// Related has the records that Prior's refs led to, if the change was to one of those.
	Related string
	// Input and Event are what else it was started with.
	Input, Event string
	// Touched is the updated_at from which a repeating timer counts, where its own runs have moved that since.
	Touched string
	// Since is the Place after which events count for its next wait.
	Since string
	// Run is a paused run's flow.Pause.State, and Wake its flow.Wake once that is settled.
	Run, Wake string
	// The work of a firing is not a run, but either its Walk through the records,
	// or the ids of some Records that it has found.
	Walk, Records string
	// Timer is set while a paused run has had no effect, and so still stands for the
	// timer of its path. It is when that timer was armed.
	Timer string
	// Followed is true if whoever started the run will look for it in history.
	Followed string
	// Spent is the last time of a repeating timer that a person ran early or cancelled, for ParseSpent.
	Spent string
	// Dormant is true for the timer of a start step while its date is empty.
	Dormant string
}

var stateNames = [...]string{"prior", "saved", "last", "input", "event", "since", "run", "wake", "touched", "walk", "records", "followed", "related", "spent", "dormant", "timer"}

func (s *State) parts() [len(stateNames)]*string {
	return [...]*string{&s.Prior, &s.Saved, &s.Last, &s.Input, &s.Event, &s.Since, &s.Run, &s.Wake, &s.Touched, &s.Walk, &s.Records, &s.Followed, &s.Related, &s.Spent, &s.Dormant, &s.Timer}
}

func (s *State) encode() string {
	if *s == (State{}) {
		return ""
	}
	var b strings.Builder
	for i, part := range s.parts() {
		if *part != "" {
			b.WriteString(`,"` + stateNames[i] + `":`)
			b.WriteString(*part)
		}
	}
	return "{" + b.String()[1:] + "}"
}

// stateField declares a column that holds a State.
func stateField[T any](name string, field func(*T) *State) tableColumn[T] {
	return encodedField(name, field, (*State).encode, func(text string, s *State) error {
		*s = decodeState(text)
		return nil
	})
}

func decodeState(text string) (s State) {
	if text == "" {
		return s
	}
	for name, part := range gjson.Parse(text).ForEach {
		if i := slices.Index(stateNames[:], name.Str); i >= 0 {
			*s.parts()[i] = part.Raw
		}
	}
	return s
}

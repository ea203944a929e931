package store

import (
	"slices"
	"strconv"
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
	// Run is a paused run's flow.Pause.State, and Wake its flow.Wake once that is decided.
	Run, Wake string
	// The work of a firing is not a run, but either its Walk through the records,
	// or the ids of some Records that it has found.
	Walk, Records string
	// Timer is set while a paused run has had no effect, and so still stands for the
	// timer of its path or its start step. It is when that timer was armed.
	Timer string
	// Untried is true while such a run has only been held, for a rate or in the outbox, and so can still be too late.
	Untried string
	// Start is the StartTimer of a start step's run, once that has no arm.
	Start string
	// Followed is true if whoever started the run will look for it in history.
	Followed string
	// Spent is the last time of a repeating timer that a person ran early or cancelled, or
	// the last rung of a ladder that is done, for ParseSpent.
	Spent string
	// Pauses has when the clock of a timer was paused, for ParsePauses.
	Pauses string
	// Early is the date of a timer that a person has asked to run now. While the record
	// keeps that date, nothing moves the timer.
	Early string
	// AfterChange is the last change to its record that it had seen: a repeating timer when it was
	// armed, or a run when the API started it.
	AfterChange string
	// Dormant is true for the timer of a start step while its date is empty.
	Dormant string
	// Orphaned is true if a start step gave it a record that was deleted, whose id another may have taken.
	Orphaned string
	// Pulled is set from when a change pulls a timer into the past until the brake lets it run, for ParsePulled.
	Pulled string
	// Rate is set from when it joins the queue of a rate until a batch has dealt with it. See AwaitedRate.
	Rate string
	// Origin names what caused it, for the seed of its keys.
	Origin string
	// Sent is the Payload of a paused run's call that has failed, and Doubt says whether that may have taken effect.
	Sent, Doubt string
}

// A statePart is a field of a State, with its key in the stored JSON.
type statePart struct {
	key   string
	field func(*State) *string
}

var stateParts = []statePart{
	{"prior", func(s *State) *string { return &s.Prior }},
	{"saved", func(s *State) *string { return &s.Saved }},
	{"last", func(s *State) *string { return &s.Last }},
	{"input", func(s *State) *string { return &s.Input }},
	{"event", func(s *State) *string { return &s.Event }},
	{"since", func(s *State) *string { return &s.Since }},
	{"run", func(s *State) *string { return &s.Run }},
	{"wake", func(s *State) *string { return &s.Wake }},
	{"touched", func(s *State) *string { return &s.Touched }},
	{"walk", func(s *State) *string { return &s.Walk }},
	{"records", func(s *State) *string { return &s.Records }},
	{"followed", func(s *State) *string { return &s.Followed }},
	{"related", func(s *State) *string { return &s.Related }},
	{"spent", func(s *State) *string { return &s.Spent }},
	{"pauses", func(s *State) *string { return &s.Pauses }},
	{"dormant", func(s *State) *string { return &s.Dormant }},
	{"orphaned", func(s *State) *string { return &s.Orphaned }},
	{"early", func(s *State) *string { return &s.Early }},
	{"after_change", func(s *State) *string { return &s.AfterChange }},
	{"pulled", func(s *State) *string { return &s.Pulled }},
	{"rate", func(s *State) *string { return &s.Rate }},
	{"origin", func(s *State) *string { return &s.Origin }},
	{"sent", func(s *State) *string { return &s.Sent }},
	{"doubt", func(s *State) *string { return &s.Doubt }},
	{"timer", func(s *State) *string { return &s.Timer }},
	{"untried", func(s *State) *string { return &s.Untried }},
	{"start", func(s *State) *string { return &s.Start }},
}

// HasSeen reports whether the work was made for a record that showed a change already.
func (s *State) HasSeen(c Change) bool {
	last, err := strconv.ParseInt(s.AfterChange, 10, 64)
	return err == nil && c.ID <= last
}

func (s *State) encode() string {
	if *s == (State{}) {
		return ""
	}
	var b strings.Builder
	for _, part := range stateParts {
		if text := *part.field(s); text != "" {
			b.WriteString(`,"` + part.key + `":`)
			b.WriteString(text)
		}
	}
	return "{" + b.String()[1:] + "}"
}

// stateField declares a column that holds a State.
func stateField[T any](name string, field func(*T) *State) tableColumn[T] {
	return encodedField(name, field, (*State).encode, func(text string, s *State) error {
		s.decode(text)
		return nil
	})
}

// decode sets the parts that some JSON has.
func (s *State) decode(text string) {
	for key, stored := range gjson.Parse(text).ForEach {
		if i := slices.IndexFunc(stateParts, func(part statePart) bool { return part.key == key.Str }); i >= 0 {
			*stateParts[i].field(s) = stored.Raw
		}
	}
}

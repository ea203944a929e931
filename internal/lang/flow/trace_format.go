package flow

import (
	"encoding/json"
	"time"
)

// A TraceSegment is what a run did in one transaction: from its start or a resume,
// to its end, a pause or a failure. It is stored as JSON, which every later release must read.
type TraceSegment struct {
	At        time.Time    `json:"at"`
	Attempt   int          `json:"attempt" doc:"Counts from 1 since the run last committed."`
	Outcome   string       `json:"outcome" enum:"completed,paused,failed" doc:"All that a failed segment did was undone."`
	Error     string       `json:"error,omitempty"`
	Given     []TraceValue `json:"given,omitempty" doc:"The record, prior, input and event that it began with."`
	Before    []TraceStep  `json:"before,omitempty" doc:"For a run that fails after a pause, its own flow's steps that led to that pause: each once, without values."`
	Steps     []TraceStep  `json:"steps" nullable:"false" doc:"The first 100 and the last 100, in order."`
	Failed    *TraceStep   `json:"failed,omitempty" doc:"The step that failed the run, which is also the last of steps."`
	Variables []TraceValue `json:"variables,omitempty" doc:"What the variables held when it failed."`
}

// A TracePlace is where a step is written.
type TracePlace struct {
	Flow    string `json:"flow"`
	Version int    `json:"version" doc:"0 for a draft."`
	File    string `json:"file,omitempty" doc:"The file of a draft."`
	Line    int    `json:"line" doc:"In the version's source, or in the draft's file."`
	Column  int    `json:"column"`
	Address string `json:"address" example:"/paths/0/steps/2/then/0" doc:"A JSON pointer to the step in the flow's document."`
}

// A TraceStep is one step that was taken. A switch has one for each case that it
// tried, a loop one more for each item, and a call one more for its outputs.
type TraceStep struct {
	TracePlace
	Step    string       `json:"step" example:"update" doc:"Its keyword."`
	Label   string       `json:"label,omitempty"`
	Subject string       `json:"subject,omitempty" doc:"The object, flow, event, schedule or label that it names."`
	Depth   int          `json:"depth" doc:"How many subflows deep it is."`
	Values  []TraceValue `json:"values,omitempty"`
	Writes  []TraceWrite `json:"writes,omitempty" doc:"The first 10 records that it wrote."`
	Written int          `json:"written,omitempty" doc:"How many it wrote."`
	Error   string       `json:"error,omitempty" doc:"Why it failed, whether or not a fault path caught that."`
	Omitted int          `json:"omitted,omitempty" doc:"How many steps are left out just before this one."`
}

// A TraceValue is a variable, a condition or a part of a step, with its value.
type TraceValue struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value" doc:"A record is {object, id, fields}, without fields inside a list. What is cut short ends with …"`
}

// A TraceWrite is a record that a step created, updated or deleted.
type TraceWrite struct {
	Object string       `json:"object"`
	ID     string       `json:"id" doc:"Empty for a new record that an attached table gave a key, if the run had no use for that."`
	Fields []TraceField `json:"fields,omitempty" doc:"Those that were filled or changed."`
}

// A TraceField is a field that was written.
type TraceField struct {
	TraceValue
	Was json.RawMessage `json:"was,omitempty" doc:"What it held before an update."`
}

package simulation

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/report/scenario"
)

// In this history each run appends its record's id to one log, so every order shows.
const appending = `
kind: object
name: log
fields: {text: text}
---
kind: object
name: item
fields: {log: ref(log)}
---
kind: flow
name: append
object: item
trigger: {change: created}
steps: [{update: "${record.log}", fields: {text: "${record.log.text}${record.id}"}}]
---
kind: test
name: items are logged
steps:
  - {create: log, fields: {id: l, text: ">"}}
  - {create: item, count: COUNT, fields: {id: "${n}", log: l}}
`

func TestSearchVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		count string
		// logged is put in place of what the engine logged, and runsLost of its runs are taken away.
		logged   string
		runsLost int
		want     Verdict
	}{
		"another order":                  {count: "3", logged: ">312", want: Agreed},
		"none of few orders":             {count: "3", logged: ">313", want: Failed},
		"none of too many orders":        {count: "9", logged: ">111111111", want: Undecided},
		"what all orders hold in common": {count: "9", logged: ">123456789", runsLost: 1, want: Failed},
	} {
		t.Run(name, func(t *testing.T) {
			c := Case{History: strings.Replace(appending, "COUNT", test.count, 1)}
			h, _, err := c.load()
			if err != nil {
				t.Fatal(err)
			}
			seen, err := c.play(t.Context(), h, true)
			if err != nil {
				t.Fatal(err)
			}
			rows := seen[1].rows
			rows["log"][0]["text"] = value.NewText(test.logged)
			rows["morrow.runs"] = rows["morrow.runs"][test.runsLost:]
			if got := c.judge(h, seen); got.Verdict != test.want {
				t.Errorf("got %s, want %s\n%s", got.Verdict, test.want, got.Detail)
			}
		})
	}
}

const stamping = `
kind: object
name: item
fields: {stamp: integer, unused: text}
---
kind: object
name: bystander
fields: {size: integer}
---
kind: action
name: next
outputs: {number: integer}
---
kind: flow
name: stamp
object: item
trigger: {change: created}
steps:
  - {create: bystander, fields: {size: 1}}
  - {action: next, as: got}
  - {update: "${record}", fields: {stamp: "${got.number}"}}
---
kind: test
name: items are stamped
steps:
  - {create: bystander, count: 5}
  - {create: item, count: 3, fields: {id: "i${n}", unused: x}}
  - advance: 1 day
`

// An action that never gives the same answer twice makes the two sides disagree.
func TestAFailureShrinksToATestThatFails(t *testing.T) {
	var calls int64
	c := Case{History: stamping, Setup: Setup{Batch: 7, Aborts: true}}
	c.Actions = map[string]func(row) (row, error){"next": func(row) (row, error) { //nolint:unparam // It has the type of any action.
		calls++
		return row{"number": value.NewInteger(calls)}, nil
	}}
	result := c.Check(t.Context())
	if result.Verdict != Failed {
		t.Fatalf("got %s\n%s", result.Verdict, result.Detail)
	}
	c, result = c.Shrink(t.Context(), result)
	text := c.Test(result)
	for _, needless := range []string{"bystander", "unused", "advance", "count", "aborts"} {
		if strings.Contains(text, needless) {
			t.Errorf("the test still has %q:\n%s", needless, text)
		}
	}
	documents, project, err := spec.Load([]spec.File{{Name: "shrunk.yaml", Text: text}})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	err = scenario.RunWith(t.Context(), documents, documents[len(documents)-1], "", c.actionsOf(project))
	if err == nil || !strings.Contains(err.Error(), "item has other rows than expected") {
		t.Errorf("got %v from\n%s", err, text)
	}
}

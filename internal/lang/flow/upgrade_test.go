package flow_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

func TestUpgrade(t *testing.T) {
	const (
		mailed   = `[email: {to: a@example.com}, wait: 1 day, set: {x: 1}, fail: bug]`
		changed  = `[email: {to: b@example.com}, wait: 1 day, set: {x: 2}]`
		repeated = "email (f, line 10); wait (f, line 10)"
	)
	for _, c := range []struct {
		name, before, after string
		restart             bool
		// goesOn is where the upgraded run gets to: "" if it stays under its own version.
		goesOn, repeats string
	}{
		{name: "a later step is fixed", before: mailed, after: `[email: {to: a@example.com}, wait: 1 day, set: {x: 2}]`, goesOn: "completed"},
		{name: "a committed step has changed", before: mailed, after: changed, repeats: repeated},
		{name: "a restart is asked for", before: mailed, after: changed, restart: true, goesOn: "paused", repeats: repeated},
		{name: "nothing shows outside the run", before: `[set: {x: 1}, wait: 1 day, fail: bug]`, after: changed, goesOn: "paused"},
	} {
		t.Run(c.name, func(t *testing.T) {
			before := newFake(t, "outputs: x\nsteps: "+c.before)
			after := newFake(t, "outputs: x\nsteps: "+c.after)
			after.version = 2
			// Versions of a flow share their objects.
			after.project.Flows["f"].Object = before.project.Objects["task"]
			upgrade, err := flow.Retry{
				State:       before.run(t).Pause.State,
				Wake:        &flow.Wake{},
				Own:         before.Program("f", 0),
				Deployed:    after.Program("f", 0),
				Environment: after,
				Restart:     c.restart,
			}.Upgrade()
			if err != nil {
				t.Fatal(err)
			}
			goesOn := ""
			if upgrade.State != "" {
				r := after.resume(t, upgrade.State, upgrade.Wake)
				goesOn = r.Trace(r.Err).Outcome
			}
			repeats := strings.Join(upgrade.Repeats, "; ")
			if goesOn != c.goesOn || repeats != c.repeats || upgrade.Restarted != c.restart {
				t.Errorf("got %q, repeating %q, from %+v", goesOn, repeats, upgrade)
			}
		})
	}
}

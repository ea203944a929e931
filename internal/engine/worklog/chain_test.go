package worklog

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

func TestStoredChainsReadAndWriteTheSame(t *testing.T) {
	for stored, want := range map[string]chain{
		"":             {},
		"ping pong":    {flows: []string{"ping", "pong"}},
		"~3":           {wakes: 3},
		"~3 ping":      {wakes: 3, flows: []string{"ping"}},
		"? ping=4":     {waiting: true, budgets: budgets{{"ping", 4}}},
		"7@5 ping":     {caughtUp: []pathTime{{7, time.UnixMicro(5)}}, flows: []string{"ping"}},
		"~1 ! =0 ping": {wakes: 1, looped: true, budgets: budgets{{everyFlow, 0}}, flows: []string{"ping"}},
	} {
		got := parseChain(strings.Fields(stored))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads as %+v, not %+v", stored, got, want)
		}
		if written := strings.Join(got.words(), " "); written != stored {
			t.Errorf("%q is written as %q", stored, written)
		}
	}
}

func TestAChainBeforeAFlowsLastRun(t *testing.T) {
	for stored, want := range map[string]string{
		"":                        "",
		"pong=9 pong":             "pong=9 pong",
		"a=7 ping=8 b=9 a ping b": "a=7 a",
		"=5 ping pong ping pong":  "=5 ping pong",
	} {
		if got := strings.Join(BeforeRunOf(strings.Fields(stored), "ping"), " "); got != want {
			t.Errorf("%q before ping is %q, not %q", stored, got, want)
		}
	}
	if author := Author(nil); author != "" {
		t.Errorf("an empty chain has the author %q", author)
	}
}

func TestARunHandsOnItsShareOfTheBudgets(t *testing.T) {
	tests := []struct {
		name, chain string
		fanOut      int
		want        string
	}{
		{"the first run opens a budget", "", 1, "ping=999 ping"},
		{"what it causes divides the rest", "", 10, "ping=99 ping"},
		{"each flow has its own until one runs twice", "pong=9 pong", 1, "pong=8 ping=999 pong ping"},
		{"then only that flow's counts", "ping=50 pong=9 ping pong", 1, "=49 ping pong ping"},
		{"a budget stops at zero", "=0 ping", 1, "=0 ping ping"},
	}
	for _, test := range tests {
		writer, e := trackTimer(t, 1)
		e.Chain = strings.Fields(test.chain)
		e.FanOut = test.fanOut
		if got := strings.Join(writer.CausedChain(e), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestCheckLoop(t *testing.T) {
	tests := []struct {
		name, chain   string
		resumed, loop bool
	}{
		{name: "the longest chain", chain: strings.Repeat("a ", 15)},
		{name: "one run more", chain: strings.Repeat("a ", 16), loop: true},
		{name: "a run that has begun goes on", chain: strings.Repeat("a ", 16), resumed: true},
		{name: "the last of a budget", chain: "=1 ping"},
		{name: "no budget left", chain: "=0 ping", loop: true},
		{name: "another flow's budget", chain: "pong=0 pong"},
		{name: "the most waits", chain: "~1000", resumed: true},
		{name: "one wait more", chain: "~1001", resumed: true, loop: true},
	}
	for _, test := range tests {
		writer, e := trackTimer(t, 1)
		e.Chain = strings.Fields(test.chain)
		if test.resumed {
			e.State.Run = "{}"
		}
		if err := writer.CheckLoop(e); errors.Is(err, flow.ErrLoop) != test.loop {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}

func TestAChainThroughAWait(t *testing.T) {
	tests := []struct{ name, metBy, want string }{
		{"time or a person starts it afresh", "", ""},
		{"another flow hands on its budgets", "~2 pong=7 pong", "~3 pong=7"},
		{"its own cycle leaves it the share that it had", "=7 ping", "~1 ping=40"},
	}
	for _, test := range tests {
		writer, e := trackTimer(t, 1)
		e.Chain = []string{"ping=40", "ping"}
		e.SuspendChain()
		arm := &store.Arm{}
		Meet(arm, noon, strings.Fields(test.metBy))
		writer.InheritChain(e, arm)
		if got := strings.Join(e.Chain, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

package worklog

import (
	"reflect"
	"strings"
	"testing"
)

func TestStoredChainsReadAndWriteTheSame(t *testing.T) {
	for stored, want := range map[string]chain{
		"":             {},
		"ping pong":    {flows: []string{"ping", "pong"}},
		"~3":           {wakes: 3},
		"~3 ping":      {wakes: 3, flows: []string{"ping"}},
		"? ping=4":     {waiting: true, budgets: budgets{{"ping", 4}}},
		"~1 ! =0 ping": {wakes: 1, looped: true, budgets: budgets{{cameRound, 0}}, flows: []string{"ping"}},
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

package generate

import (
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// optionsFor has a third of the seeds attached, and a third without two of the features.
func optionsFor(seed uint64) Options {
	switch seed % 3 {
	case 0:
		return Options{Attached: true}
	case 1:
		count := uint64(len(Features))
		return Options{Without: []Feature{Features[seed%count], Features[seed/count%count]}}
	default:
		return Options{}
	}
}

func TestEveryProjectAndEveryDeployPassesCheck(t *testing.T) {
	for seed := range uint64(500) {
		text := History(seed, optionsFor(seed))
		if err := check(text); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

// check checks a history's project as it is at the start, and after each deploy.
func check(text string) error {
	documents, _, err := spec.Load([]spec.File{{Name: "history.yaml", Text: text}})
	if err != nil {
		return err
	}
	last := len(documents) - 1
	test, err := documents[last].Test()
	if err != nil {
		return err
	}
	project := documents[:last]
	for _, step := range test.Steps {
		deploy, ok := step.Action.(*spec.Deploy)
		if !ok || deploy.Definition == nil {
			continue
		}
		project = slices.DeleteFunc(project, func(d *spec.Document) bool {
			return d.Kind == deploy.Definition.Kind && d.Name == deploy.Name
		})
		project = append(project, deploy.Definition)
		if _, err := spec.Check(project); err != nil {
			return err
		}
	}
	return nil
}

func TestASeedAlwaysGivesTheSameHistory(t *testing.T) {
	for seed := range uint64(100) {
		first := History(seed, Options{})
		if History(seed, Options{}) != first {
			t.Fatalf("seed %d gave two histories", seed)
		}
	}
}

func TestOptionsLeaveThingsOut(t *testing.T) {
	for _, c := range []struct {
		options Options
		text    string
	}{
		{Options{Without: []Feature{Waits}}, "wait:"},
		{Options{Without: []Feature{HTTP}}, "http:"},
		{Options{Without: []Feature{Outages}}, "outage:"},
		{Options{Without: []Feature{Refs}}, "account"},
		{Options{Attached: true}, "ated_at"},
	} {
		seenByDefault := false
		for seed := range uint64(100) {
			if strings.Contains(History(seed, c.options), c.text) {
				t.Fatalf("seed %d has %q under %+v", seed, c.text, c.options)
			}
			seenByDefault = seenByDefault || strings.Contains(History(seed, Options{}), c.text)
		}
		if !seenByDefault {
			t.Errorf("no history has %q", c.text)
		}
	}
}

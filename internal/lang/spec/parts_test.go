package spec

import (
	"strings"
	"testing"
)

func TestStoredVersionsArePastNoLimitOnParts(t *testing.T) {
	// Each pattern counts for hundreds of parts, and is quick to compile.
	const step = "- set: {a: \"${run.id matches 'a{900}'}\"}\n"
	nested := strings.Repeat("{"+strings.Repeat("k", 250)+": ", 50) + "[" + strings.Repeat("1,", 2700) + "1]" + strings.Repeat("}", 50)
	for refusal, text := range map[string]string{
		"past its limit of 250000 parts": "kind: flow\nname: f\nsteps:\n" + strings.Repeat(step, 900),
		"shorten the keys":               "kind: flow\nname: f\nsteps:\n- set: {a: " + nested + "}",
	} {
		file := File{Name: "stored", Text: text}
		if _, _, err := Load([]File{file}); err == nil || strings.Count(err.Error(), refusal) != 1 {
			t.Errorf("a new project is not refused once with %q: %.300v", refusal, err)
		}
		stored, err := ParseStored(file)
		if err != nil {
			t.Fatal(err)
		}
		added, _ := Parse([]File{{Name: "new", Text: "{kind: flow, name: g, steps: [set: {a: '${1 + 1}'}]}"}})
		if p, err := Check(append(stored, added...)); err != nil || len(p.Flows) != 2 {
			t.Errorf("a stored version does not load beside a new one: %.300v", err)
		}
	}
}

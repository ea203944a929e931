package spec

import (
	"errors"
	"strings"
	"testing"
)

// mark stands, in a test's YAML, just before each place that must be reported.
const mark = "‸"

// unmark returns the text without its marks, and where they were.
func unmark(marked string) (text string, places []Pos) {
	for i, line := range strings.Split(marked, "\n") {
		column := 1
		for _, r := range line {
			if string(r) == mark {
				places = append(places, Pos{"p.yaml", i + 1, column})
			} else {
				column++
			}
		}
	}
	return strings.ReplaceAll(marked, mark, ""), places
}

// A refusal is marked YAML, and a piece of each message with " | " between.
type refusal struct{ yaml, want string }

// testRefusals wants the marked problems and no others.
func testRefusals(t *testing.T, prefix string, cases map[string]refusal) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			text, places := unmark(prefix + c.yaml + "\n")
			docs, _, err := Load([]File{{"p.yaml", text}})
			if err == nil {
				expectValid(t, docs)
			}
			problems, _ := errors.AsType[Problems](err)
			wantProblems(t, problems, places, c.want)
		})
	}
}

func wantProblems(t *testing.T, got Problems, places []Pos, want string) {
	t.Helper()
	pieces := strings.Split(want, " | ")
	if len(got) != len(places) {
		t.Fatalf("want %q at %v, got:\n%v", want, places, got)
	}
	for i, p := range got {
		if p.Pos != places[i] || !strings.Contains(p.Message, pieces[i]) {
			t.Errorf("want %q at %v, got %v", pieces[i], places[i], p)
		}
	}
}

func mustLoad(t *testing.T, text string) ([]*Document, *Project) {
	t.Helper()
	docs, p, err := Load([]File{{"p.yaml", text}})
	if err != nil {
		t.Fatal(err)
	}
	expectValid(t, docs)
	return docs, p
}

func TestProblemsAreListedInOrderAndOnce(t *testing.T) {
	problems := Problems{
		{Pos{"b.yaml", 1, 1}, "last"},
		{Pos{"a.yaml", 10, 2}, "second"},
		{Pos{"a.yaml", 9, 30}, "first"},
		{Pos{"a.yaml", 10, 2}, "second"},
	}
	if got, want := problems.Error(), "a.yaml:9:30: first\na.yaml:10:2: second\nb.yaml:1:1: last"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

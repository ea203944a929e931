package deploy

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// DraftFile is the name that a draft has in its problems.
const DraftFile = "draft"

// A Draft is text that is being edited, among the definitions that it leaves as they are.
// Looking at one takes no lock and changes nothing.
type Draft struct {
	// Documents are those that could be read.
	Documents []*spec.Document

	definitions   []catalog.Definition
	tables        spec.Tables
	parseProblems spec.Problems
}

// NewDraft reads a draft. It attaches no table: an object keeps the snapshot that the environment has.
func NewDraft(deployed *catalog.Deployed, text string) *Draft {
	documents, err := spec.Parse([]spec.File{{Name: DraftFile, Text: text}})
	d := &Draft{Documents: slices.DeleteFunc(documents, func(d *spec.Document) bool { return d.Kind == spec.KindTest }), tables: deployed.Tables}
	d.parseProblems, _ = errors.AsType[spec.Problems](err)
	d.definitions = deployed.Overlaid(d.Documents)
	return d
}

// Check returns the project that deploying the draft would make, and the problems in
// the way of that. Some may lie in deployed definitions that the draft would break.
func (d *Draft) Check() (*spec.Project, spec.Problems) {
	project, err := catalog.Check(d.definitions, d.tables)
	found, _ := errors.AsType[spec.Problems](err)
	problems := slices.DeleteFunc(slices.Clone(d.parseProblems), func(p spec.Problem) bool { return slices.Contains(found, p) })
	return project, append(problems, found...)
}

// Complete lists the completions of an expression, at a place in the document that contains the
// given line.
func (d *Draft) Complete(line int, place []string, of string) []formula.Completion {
	if len(d.Documents) == 0 {
		return []formula.Completion{}
	}
	at := d.Documents[0]
	for _, document := range d.Documents {
		if document.Pos.Line <= line {
			at = document
		}
	}
	all := make([]*spec.Document, len(d.definitions))
	for i, definition := range d.definitions {
		all[i] = definition.Document
	}
	scope, ok := spec.ScopeAt(all, d.tables, at, place)
	if !ok {
		return []formula.Completion{}
	}
	return scope.Complete(of)
}

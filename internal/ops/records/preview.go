package records

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// How much a Preview holds.
const (
	maxSamples  = 10
	maxRefusals = 20
)

// A Preview is what an import would do.
type Preview struct {
	// Imported counts the inputs that were read and not refused.
	Imported
	// Given are the fields that the inputs have, in their order, and Absent the others that can be given.
	Given, Absent []*value.Field
	// Samples are the first records as they would be stored, and Outcomes says what becomes of each.
	Samples  query.Table
	Outcomes []Outcome
	// Refusals are in order of place. With any, the import would load nothing.
	Refusals []*InputError
	// Whole is set if every input was read.
	Whole bool
}

// An Outcome is what an import does with the input at a place: create, update or keep.
type Outcome struct {
	Place  int
	Action string
}

var errRollBack = errors.New("the import was only a preview")

// Preview runs an import and rolls it back, so that it cannot disagree
// with the real one. It goes on past a refused input, to find the next ones too.
func (s Set) Preview(ctx context.Context, open func(*value.Object) iter.Seq2[Input, error], runPast bool) (Preview, error) {
	var p Preview
	err := s.transact(ctx, store.Upload, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		im, err := s.importer(tx, deployed, o, runPast)
		if err != nil {
			return err
		}
		err = im.inPages(open(o), func(inputs []parsedInput) error { return p.loadPage(im, inputs) })
		p.Whole = err == nil
		if p.Whole && p.Refusals == nil {
			// A ref to a row that was refused would only be that refusal again.
			err = im.checkForwardRefs()
		}
		if refusal, ok := errors.AsType[*InputError](err); ok {
			p.Refusals = append(p.Refusals, refusal)
			err = nil
		}
		if err == nil && p.Refusals == nil {
			err = tx.CheckDeferred()
		}
		if err != nil {
			return err
		}
		p.Imported = im.done
		p.Absent = slices.DeleteFunc(slices.Clone(o.Fields), func(f *value.Field) bool { return f.Stamp || slices.Contains(p.Given, f) })
		return errRollBack
	})
	if !errors.Is(err, errRollBack) {
		return Preview{}, err
	}
	slices.SortStableFunc(p.Refusals, func(a, b *InputError) int { return a.Place - b.Place })
	return p, nil
}

// loadPage loads a page, dropping each refused input and trying again. That is safe because an
// input is refused before anything is written.
func (p *Preview) loadPage(im *importer, inputs []parsedInput) error {
	p.noteFields(im.object, inputs)
	for len(inputs) > 0 {
		loaded, err := im.load(inputs)
		if err == nil {
			return p.sample(im, loaded)
		}
		refusal, ok := errors.AsType[*InputError](err)
		if !ok || len(p.Refusals) == maxRefusals-1 {
			return err
		}
		p.Refusals = append(p.Refusals, refusal)
		inputs = slices.DeleteFunc(inputs, func(in parsedInput) bool { return in.place == refusal.Place })
	}
	return nil
}

// noteFields adds the fields that the inputs name to Given.
func (p *Preview) noteFields(o *value.Object, inputs []parsedInput) {
	var last []string
	for _, in := range inputs {
		if slices.Equal(in.names, last) {
			continue
		}
		last = in.names
		for _, name := range last {
			if f := o.Field(name); f != nil && !slices.Contains(p.Given, f) {
				p.Given = append(p.Given, f)
			}
		}
	}
}

// sample fills Samples and Outcomes from the first page that loads.
func (p *Preview) sample(im *importer, loaded page) (err error) {
	if p.Outcomes != nil {
		return nil
	}
	var rows []*value.Row
	for i, e := range loaded.edits[:min(len(loaded.edits), maxSamples)] {
		action := "update"
		switch e.Old {
		case e.New:
			action = "keep"
		case nil:
			action = "create"
		}
		rows = append(rows, e.New)
		p.Outcomes = append(p.Outcomes, Outcome{loaded.places[i], action})
	}
	p.Samples, err = query.TableOf(im.tx, im.deployed, im.object, nil, rows)
	return err
}

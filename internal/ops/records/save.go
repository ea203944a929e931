package records

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Mode says what an input may do.
type Mode uint8

const (
	// Create refuses an id that is taken.
	Create Mode = iota
	// Update refuses an id that is not.
	Update
	// Upsert updates the record with the input's id, or else creates one.
	Upsert
)

// Save writes records, all or none, and returns them as they then are, in the order given.
func (s Set) Save(ctx context.Context, mode Mode, inputs []Input) (saved query.Table, err error) {
	saved, err = s.Queues.save(ctx, queueKey{s, mode}, inputs)
	if !errors.Is(err, errSaveAlone) {
		return saved, err
	}
	err = s.transact(ctx, store.Write, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		w := s.writer(tx, deployed, o, mode)
		p, err := w.prepare(w.parse(inputs))
		if err == nil {
			saved, err = w.save(p)
		}
		return err
	})
	return saved, err
}

// A writer saves inputs to one object, a page at a time.
type writer struct {
	parser
	tx       *store.Tx
	deployed *catalog.Deployed
	mode     Mode
	origin   store.Origin
	// setsTimestamps has it set a table's own created_at and updated_at.
	setsTimestamps bool
	// unchecked are the fields that need no validation.
	unchecked map[*value.Field]bool
}

func (s Set) writer(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, mode Mode) *writer {
	if s.AsApplication {
		tx.ActAsApplication()
	}
	return &writer{
		setsTimestamps: s.AsApplication,
		parser:         parser{object: o, zone: deployed.Settings.Zone},
		tx:             tx,
		deployed:       deployed,
		mode:           mode,
		origin:         store.Origin{User: s.User},
		unchecked:      map[*value.Field]bool{},
	}
}

// save writes a page, and returns each input's record.
func (w *writer) save(p page) (query.Table, error) {
	if err := w.write(p); err != nil {
		return query.Table{}, err
	}
	return query.TableOf(w.tx, w.deployed, w.object, nil, p.results)
}

// A page is inputs that are ready to be written.
type page struct {
	// edits has one edit for each record. New is the same row as Old where nothing changes.
	edits []value.Edit
	// places has, for each edit, the Place of the record's last input.
	places []int
	// results has each input's record.
	results []*value.Row
}

// prepare locks the records that exist, and works out what the inputs make of each.
func (w *writer) prepare(all []parsedInput) (p page, err error) {
	ids := make([]string, 0, len(all))
	for _, a := range all {
		if a.err != nil {
			return p, refuse(a.place, a.err)
		}
		if a.id != "" {
			ids = append(ids, a.id)
		}
	}
	// An id that is looked up, or made up, is known to be free.
	w.unchecked[w.object.ID()] = w.mode != Create || len(ids) == 0
	if w.mode == Create {
		ids = nil
	}
	found, _, err := w.tx.Load(w.object, ids, store.LockOrWait)
	if err != nil {
		return p, err
	}
	editOf := make(map[string]int, len(ids))
	indexes := make([]int, len(all))
	p = page{
		edits:   make([]value.Edit, 0, len(all)),
		places:  make([]int, 0, len(all)),
		results: make([]*value.Row, 0, len(all)),
	}
	for i, a := range all {
		index, seen := editOf[a.id]
		if !seen {
			index = len(p.edits)
			p.edits = append(p.edits, value.Edit{Old: found[a.id], New: found[a.id]})
			p.places = append(p.places, 0)
			if a.id != "" && w.mode != Create {
				editOf[a.id] = index
			}
		}
		indexes[i] = index
		p.places[index] = a.place
		if p.edits[index].New, err = w.apply(a, p.edits[index].New); err != nil {
			return p, refuse(a.place, err)
		}
	}
	for _, index := range indexes {
		p.results = append(p.results, p.edits[index].New)
	}
	return p, nil
}

// apply returns what an input makes of a row, which is nil if there is none yet.
func (w *writer) apply(a parsedInput, row *value.Row) (*value.Row, error) {
	switch {
	case row != nil:
		a = a.without(func(f *value.Field, _ value.Value) bool { return row.Object.Fields[f.Index].SetByMorrow() })
		for i, f := range a.fields {
			if f.Required && a.values[i].IsNull() {
				return nil, &value.FieldError{Field: f.Name, Err: errors.New("is required")}
			}
		}
		next := row.Updated(a.fields, a.values, w.tx.Now)
		if f := w.object.Stored(value.UpdatedAtField); w.setsTimestamps && f != nil && f.IsTimestamp() {
			row.Touch(next, f, w.tx.Now)
		}
		return cmp.Or(next, row), nil
	case w.mode == Update && a.id == "":
		return nil, &value.FieldError{Field: value.IDField, Err: errors.New("is needed to update a record")}
	case w.mode == Update:
		return nil, notFound(w.object, a.id)
	default:
		a = a.without(func(_ *value.Field, v value.Value) bool { return w.blankIsDefault && v.IsNull() })
		for _, f := range w.object.Fields {
			if w.setsTimestamps && f.IsTimestamp() && !slices.Contains(a.fields, f) {
				a.fields = append(slices.Clip(a.fields), f)
				a.values = append(slices.Clip(a.values), value.NewDatetime(w.tx.Now))
			}
		}
		return w.object.Create(a.fields, a.values, w.tx.Now)
	}
}

// write validates a page's edits, and then inserts and updates the rows.
func (w *writer) write(p page) error {
	if err := w.tx.Validate(w.object, p.edits, w.unchecked); err != nil {
		return asInputError(err, func(index int) int { return p.places[index] })
	}
	var created, updated []*value.Row
	changed := make([]bool, len(w.object.Fields))
	for _, e := range p.edits {
		if e.Old == nil {
			created = append(created, e.New)
		} else if e.New != e.Old {
			updated = append(updated, e.New)
			for i, v := range e.New.Values {
				changed[i] = changed[i] || !value.Equal(v, e.Old.Values[i])
			}
		}
	}
	if err := w.tx.Insert(w.origin, created); err != nil {
		return err
	}
	if w.object.Table != nil {
		return w.updateAttached(p.edits)
	}
	// The rows are locked, so each can be written with every field that changed in any of them.
	fields := slices.DeleteFunc(slices.Clone(w.object.Fields), func(f *value.Field) bool { return f.SetByMorrow() || !changed[f.Index] })
	return w.tx.Update(w.origin, updated, fields)
}

// updateAttached writes each record with only the fields that it changes. The
// others may hold what Morrow cannot read exactly, such as an infinite date.
func (w *writer) updateAttached(edits []value.Edit) error {
	type part struct {
		fields []*value.Field
		rows   []*value.Row
	}
	var parts []*part
	for _, e := range edits {
		if e.Old == nil || e.New == e.Old {
			continue
		}
		fields := slices.DeleteFunc(slices.Clone(w.object.Fields), func(f *value.Field) bool { return value.Equal(e.Old.Get(f), e.New.Get(f)) })
		i := slices.IndexFunc(parts, func(p *part) bool { return slices.Equal(p.fields, fields) })
		if i < 0 {
			i = len(parts)
			parts = append(parts, &part{fields: fields})
		}
		parts[i].rows = append(parts[i].rows, e.New)
	}
	for _, p := range parts {
		if len(p.fields) == 0 {
			continue // A later input has undone an earlier one.
		}
		if err := w.tx.Update(w.origin, p.rows, p.fields); err != nil {
			return err
		}
	}
	return nil
}

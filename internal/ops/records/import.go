package records

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Imported says what an import did.
type Imported struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	store.Tally
	Notes []Note `json:"notes" nullable:"false" doc:"The rows that were left out, that repeat an id, or that lack one."`
}

// Import creates or updates a record for each input, all or none, in constant
// memory. open is given the object, and returns the inputs. The changes are
// matched on the way, so when it returns their timers are armed: those whose
// time is ahead, and with runPast the others too.
func (s Set) Import(ctx context.Context, open func(*value.Object) iter.Seq2[Input, error], runPast bool) (done Imported, err error) {
	err = s.transact(ctx, store.Upload, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		im, err := s.importer(tx, deployed, o, runPast)
		if err != nil {
			return err
		}
		err = im.inPages(open(o), func(inputs []parsedInput) error {
			_, err := im.load(inputs)
			return err
		})
		if err != nil {
			return err
		}
		done = im.done
		return im.checkForwardRefs()
	})
	return done, err
}

// checkNoneSuspended refuses an import that a suspended flow would miss. An import is matched as
// it loads and never logged, so the flow could not catch up later.
func checkNoneSuspended(deployed *catalog.Deployed, o *value.Object) error {
	for _, lane := range deployed.MismatchedLanes {
		if why, suspended := deployed.Suspensions()[lane.Flow]; suspended && slices.Contains(deployed.RelatedGroup(o), deployed.Objects[lane.Object]) {
			return store.Conflictf("the flow %s would miss this import, since it is suspended: %s; fix or undeploy it first", lane.Flow, why)
		}
	}
	return nil
}

// An importer writes pages of inputs and matches them, all in one transaction.
type importer struct {
	*writer
	user    string
	runPast bool
	done    Imported
	// forward has the first ref to each id of this object that has not been seen yet.
	forward map[string]forwardRef
}

// A forwardRef is a ref to a record that may come further down the file.
type forwardRef struct {
	field *value.Field
	place int
}

func (s Set) importer(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, runPast bool) (*importer, error) {
	if err := checkNoneSuspended(deployed, o); err != nil {
		return nil, err
	}
	im := &importer{writer: s.writer(tx, deployed, o, Upsert), user: s.User, runPast: runPast, forward: map[string]forwardRef{}}
	// The triggers of an attached table may write other records, whose changes must be logged.
	im.origin.Unlogged = o.Table == nil
	im.blankIsDefault = true
	// A row may refer to one further down the file.
	for _, f := range o.Fields {
		if f.Type.Object == o {
			im.unchecked[f] = true
			tx.DeferRefs()
		}
	}
	match.Lock(tx, deployed, o.Name)
	return im, nil
}

// load writes one page, and arms the timers of its records.
func (im *importer) load(inputs []parsedInput) (p page, err error) {
	if len(inputs) == 0 {
		return p, nil
	}
	if p, err = im.prepare(inputs); err != nil {
		return p, err
	}
	// The records are locked now, so every earlier change to them is in the log, and is matched first.
	if err := match.All(im.tx, im.deployed, im.object); err != nil {
		return p, err
	}
	if err := im.write(p); err != nil {
		return p, err
	}
	changes := make([]store.Change, 0, len(p.edits))
	loaded := make([]*value.Row, len(p.edits))
	for i, e := range p.edits {
		loaded[i] = e.New
		switch e.Old {
		case e.New:
			im.done.Unchanged++
			continue
		case nil:
			im.done.Created++
		default:
			im.done.Updated++
		}
		changes = append(changes, store.Change{Edit: e, At: im.tx.Now, Origin: store.Origin{User: im.user}})
	}
	if !im.origin.Unlogged {
		if err := im.tx.Unlog(im.object, changes); err != nil {
			return p, err
		}
	}
	tally, err := match.Imported(im.tx, im.deployed, im.object, changes, loaded, im.user, im.runPast)
	im.done.Add(tally)
	return p, cmp.Or(err, im.noteForwardRefs(p))
}

// noteForwardRefs remembers a page's refs to records that do not exist yet, and forgets the refs
// that the page satisfies.
func (im *importer) noteForwardRefs(p page) error {
	var ids []string
	for i, e := range p.edits {
		for _, f := range im.object.Fields {
			if f.Type.Object != im.object || e.New.Get(f).IsNull() {
				continue
			}
			if id := e.New.Get(f).Text(); im.forward[id].field == nil {
				ids = append(ids, id)
				im.forward[id] = forwardRef{f, p.places[i]}
			}
		}
	}
	found, _, err := im.tx.Load(im.object, ids, store.NoLock)
	for id := range found {
		delete(im.forward, id)
	}
	for _, e := range p.edits {
		delete(im.forward, e.New.ID())
	}
	return err
}

// checkForwardRefs returns an error for the first ref whose record never came.
func (im *importer) checkForwardRefs() error {
	var first *InputError
	for id, ref := range im.forward {
		if first == nil || ref.place < first.Place {
			first = &InputError{ref.place, &value.FieldError{Field: ref.field.Name, Err: store.Dangling(ref.field, id)}}
		}
	}
	if first == nil {
		return nil
	}
	return first
}

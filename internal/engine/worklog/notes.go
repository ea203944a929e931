package worklog

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// The causes of what a story tells.
const (
	CauseCreated = "created"
	CauseUpdated = "updated"
	CauseDeleted = "deleted"
	CauseRelated = "related"
	CauseImport  = "import"
	CauseDeploy  = "deploy"
	CauseSweep   = "sweep"
	CauseRepeat  = "repeat"
	CauseStart   = "start"
	CauseRecheck = "recheck"
	CauseUser    = "user"
)

// mostEdits is how many of a change's fields a note has.
const mostEdits = 5

// A Cause is what is behind all that a writer is told, until it is given another.
// The zero Cause is the coming of the work's time.
type Cause struct {
	Kind, User string
	version    int
	// change is unset unless it was one, and reads are then the fields that matter most.
	change store.Change
	reads  []formula.Path
}

func CauseOf(c store.Change, reads []formula.Path) Cause {
	kind := CauseUpdated
	switch {
	case c.Through != nil:
		kind = CauseRelated
	case c.Origin.Unlogged:
		kind = CauseImport
	case c.Old == nil:
		kind = CauseCreated
	case c.New == nil:
		kind = CauseDeleted
	}
	return Cause{Kind: kind, User: c.Origin.User, change: c, reads: reads}
}

func CauseOfBackfill(lane *catalog.Lane, s *store.Backfill) Cause {
	if s.Refit {
		return Cause{Kind: CauseSweep}
	}
	return Cause{Kind: CauseDeploy, User: s.User, version: lane.Version}
}

// Note adds a note to the work's story, with the writer's cause unless it has its own.
func (wr *Writer) Note(e *Entry, n store.Note) {
	if e.Log == "" && e.stored && e.lane.Kind == catalog.Path {
		// It was stored before there were stories.
		e.Log = e.Log.With(store.Note{What: store.NoteArmed, At: e.ArmedAt, User: e.User})
	}
	if c := &wr.Cause; n.Cause == "" && c.Kind != "" {
		n.Cause, n.User, n.N = c.Kind, c.User, cmp.Or(n.N, c.version)
		n.Via = Author(c.change.Origin.Chain)
		n.Related, n.Edits = c.edits()
	}
	e.Log = e.Log.With(n)
}

// noteTime notes that a timer is about to be given a time.
func (wr *Writer) noteTime(e *Entry, due, at time.Time) {
	n, uncaused := store.Note{What: store.NoteArmed, At: at}, wr.Cause.Kind == ""
	switch {
	case e.gone:
		// The story so far has gone to history, with the run.
		if uncaused && e.row != nil && e.row.Reason == DateMoved {
			n.Cause = CauseRecheck
		} else if uncaused || wr.Cause.Kind == CauseUser {
			n.Cause = CauseRepeat
		}
		fresh := Entry{}
		wr.Note(&fresh, n)
		e.Log = fresh.Log
		return
	case e.stored || e.Log != "":
		if n.What, n.Was, n.Due = store.NoteMoved, e.Nominal, due; uncaused {
			n.Cause = CauseRecheck
		}
	case uncaused:
		n.Cause, n.User = CauseStart, e.User
		n.Via = Author(e.Chain)
	}
	wr.Note(e, n)
}

// noteEnd notes what a decision's row in history will not show.
func (wr *Writer) noteEnd(e *Entry, due, at time.Time) {
	n := store.Note{What: store.NoteEnded, At: at}
	if !due.IsZero() && (e.stored || e.Log != "") {
		n.Was = e.Nominal
	}
	if wr.Cause.Kind != "" || !n.Was.IsZero() {
		wr.Note(e, n)
	}
}

// edits returns what an update did: to the fields that matter, or else to any.
func (c *Cause) edits() (related string, edits []store.FieldEdit) {
	before, after := c.change.Old, c.change.New
	if before == nil || after == nil {
		return "", nil
	}
	add := func(name string, from, to value.Value) {
		if len(edits) < mostEdits && !value.Equal(from, to) && !slices.ContainsFunc(edits, func(e store.FieldEdit) bool { return e.Field == name }) {
			edits = append(edits, store.FieldEdit{Field: name, From: shown(from), To: shown(to)})
		}
	}
	if through := c.change.Through; through != nil {
		// The nearest is the record that changed. Any longer path leads on from it.
		nearest := slices.MinFunc(through, func(a, b formula.Path) int { return cmp.Compare(len(a), len(b)) })
		refs := nearest[:len(nearest)-1]
		for _, p := range through {
			if slices.Equal(p[:len(p)-1], refs) {
				add(p.Last().Name, Carried(before, p), Carried(after, p))
			}
		}
		return store.RelatedName(catalog.Owner(nearest).Name, Carried(before, refs).Text()), edits
	}
	for _, p := range c.reads {
		add(p[0].Name, before.Get(p[0]), after.Get(p[0]))
	}
	if len(edits) == 0 {
		for _, f := range after.Object.Fields {
			if !f.Stamp {
				add(f.Name, before.Get(f), after.Get(f))
			}
		}
	}
	return "", edits
}

// shown gives only the id of a ref, which may carry a whole record.
func shown(v value.Value) string {
	if v.Kind() == value.Ref {
		v = value.NewText(v.Text())
	}
	return value.Describe(v)
}

// Carried reads a path from the rows that refs carry.
func Carried(row *value.Row, p formula.Path) (v value.Value) {
	for _, f := range p {
		if row == nil {
			return value.Value{}
		}
		v = row.Get(f)
		row = v.Row()
	}
	return v
}

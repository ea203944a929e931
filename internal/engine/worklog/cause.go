package worklog

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// The kinds of cause that a note in a timer log can have.
const (
	CauseCreated = "created"
	CauseUpdated = "updated"
	CauseDeleted = "deleted"
	CauseRelated = "related"
	CauseImport  = "import"
	CauseDeploy  = "deploy"
	CauseSweep   = "sweep"
	CauseNewData = "new_data"
	CauseRepeat  = "repeat"
	CauseStart   = "start"
	CauseRecheck = "recheck"
	CauseUser    = "user"
)

// A Cause is why work is armed, moved or ended. The zero Cause means that its time has come.
type Cause struct {
	Kind, User string
	// version is the version of the flow, if the cause is a deploy.
	version int
	// change is set if the cause is a change to a record.
	change store.Change
	// reads are the fields of that record which matter to the lane.
	reads []formula.Path
}

// CauseOf returns a change as a cause. Its notes show the edits to the fields in reads, if there are any.
func CauseOf(c store.Change, reads []formula.Path) Cause {
	kind := CauseUpdated
	switch {
	case c.Through != nil:
		kind = CauseRelated
	case c.Origin.Unlogged, !c.Origin.TruncatedAt.IsZero():
		kind = CauseImport
	case c.Old == nil:
		kind = CauseCreated
	case c.New == nil:
		kind = CauseDeleted
	}
	return Cause{Kind: kind, User: c.Origin.User, change: c, reads: reads}
}

// CauseOfBackfill returns the cause of what a backfill does: the deploy that began it, or
// a sweep if it began because the lane fits its tables again.
func CauseOfBackfill(lane *catalog.Lane, s *store.Backfill) Cause {
	if s.Refit {
		return Cause{Kind: CauseSweep}
	}
	return Cause{Kind: CauseDeploy, User: s.User, version: lane.Version}
}

// edits returns what an update did to the fields that matter, or else to any.
// If the update was to a related record, related names that record.
func (c *Cause) edits() (related string, _ []store.FieldEdit) {
	before, after := c.change.Old, c.change.New
	if before == nil || after == nil {
		return "", nil
	}
	if c.change.Through != nil {
		return relatedEdits(c.change)
	}
	var edits editList
	for _, p := range c.reads {
		edits.add(p[0].Name, before.Get(p[0]), after.Get(p[0]))
	}
	if len(edits) > 0 {
		return "", edits
	}
	for _, f := range after.Object.Fields {
		if !f.Stamp {
			edits.add(f.Name, before.Get(f), after.Get(f))
		}
	}
	return "", edits
}

// relatedEdits names the related record that changed, and returns its edits.
// For a child, those are the edits of the totals.
func relatedEdits(c store.Change) (related string, edits editList) {
	// The shortest path ends at the record that changed. Any longer path leads on from it.
	nearest := slices.MinFunc(c.Through, func(a, b formula.Path) int { return cmp.Compare(len(a), len(b)) })
	refs := nearest[:len(nearest)-1]
	for _, p := range c.Through {
		if slices.Equal(p[:len(p)-1], refs) {
			edits.add(p.Last().Name, Carried(c.Old, p), Carried(c.New, p))
		}
	}
	return store.RelatedName(c.Source.Object.Name, c.Source.ID()), edits
}

// maxEdits is how many of a change's fields a note shows.
const maxEdits = 5

// An editList has the edits that a note shows.
type editList []store.FieldEdit

// add adds an edit, unless the value is unchanged, the field is listed or the list is full.
func (l *editList) add(field string, from, to value.Value) {
	if len(*l) >= maxEdits || value.Equal(from, to) {
		return
	}
	if !slices.ContainsFunc(*l, func(e store.FieldEdit) bool { return e.Field == field }) {
		*l = append(*l, store.FieldEdit{Field: field, From: describe(from), To: describe(to)})
	}
}

// describe formats a value for a note. A ref may carry a whole record, but shows only its id.
func describe(v value.Value) string {
	if v.Kind() == value.Ref {
		v = value.NewText(v.Text())
	}
	return value.Describe(v)
}

// Carried reads a path through the rows that a row's refs carry, never from the database.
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

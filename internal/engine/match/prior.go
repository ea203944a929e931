package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// encodeCarried returns JSON with a row's totals, and the rows that some of its refs carry, which its own image leaves out.
func encodeCarried(row *value.Row, fields []*value.Field) string {
	var entries []string
	for name, total := range row.Totals {
		entries = append(entries, strconv.Quote(name)+":"+strconv.Quote(total.String()))
	}
	for _, f := range fields {
		if related := row.Get(f).Row(); related != nil {
			entries = append(entries, strconv.Quote(f.Name)+":["+related.Image()+","+encodeCarried(related, related.Object.Fields)+"]")
		}
	}
	return "{" + strings.Join(entries, ",") + "}"
}

// emptiedRefs returns the refs that an update empties, of those that begin the paths.
// Deleting a record does that, so what they pointed to may be gone before the run reads it.
func emptiedRefs(c store.Change, paths []formula.Path) (refs []*value.Field) {
	if c.Old == nil || c.New == nil {
		return nil
	}
	for _, p := range paths {
		ref := p[0]
		if !c.Old.Get(ref).IsNull() && c.New.Get(ref).IsNull() && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Prior returns the record as it was before the change that started some work, or nil. If the change
// was to a related record, or emptied a ref to one, the refs carry that record as it was too.
func Prior(o *value.Object, state *store.State) *value.Row {
	prior := o.ReadImage(state.Prior)
	if state.Related != "" {
		decodeCarried(prior, gjson.Parse(state.Related))
	}
	return prior
}

// decodeCarried has a row carry again what encodeCarried encoded.
func decodeCarried(row *value.Row, images gjson.Result) {
	for name, entry := range images.ForEach {
		// A deploy may have changed the field since.
		switch f := row.Object.Field(name.Str); {
		case f == nil:
		case f.Rollup != nil && entry.Type == gjson.String:
			row.CarryStored(f, entry.Str)
		case !f.Formula && f.Type.Kind == value.Ref && entry.IsArray():
			related := f.Type.Object.ReadImage(entry.Get("0").Raw)
			decodeCarried(related, entry.Get("1"))
			row.Values[f.Index] = value.NewRecord(related)
		}
	}
}

package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// fields are some or all of the values of one row.
type fields = map[string]value.Value

func (s *Stage) expect(ctx context.Context, a *spec.Expect, project *spec.Project) error {
	e, err := a.Resolve(project)
	if err != nil {
		return err
	}
	set := s.Records(e.Object.Name, "")
	what := e.Object.Name
	var q query.Request
	if e.Where != nil {
		q.Where = e.Where.Source()
		what += " where " + q.Where
	}
	count, err := set.Count(ctx, q.Where)
	if err != nil || e.Rows == nil && count == int64(a.Count) {
		return err
	}
	want := make([]fields, len(e.Rows))
	for i, row := range e.Rows {
		if want[i], err = row.Eval(i+1, s.Clock.Now()); err != nil {
			return err
		}
		for _, f := range row.Fields {
			if !slices.Contains(q.Fields, f.Field.Name) {
				q.Fields = append(q.Fields, f.Field.Name)
			}
		}
	}
	// Any more than this could not all be expected, and would not be shown.
	q.Limit = 10*len(want) + mostShown
	d := difference{zone: project.Settings.Zone, named: q.Fields}
	q.Fields = nil
	var got []fields
	_, err = set.List(ctx, q, func(t query.Table) error {
		d.all = t.Fields
		for _, row := range t.Rows {
			f := fields{}
			for i, name := range t.Fields {
				f[name] = row[i]
			}
			got = append(got, f)
		}
		return nil
	})
	if err != nil {
		return err
	}
	d.missing, d.extra = Unpaired(want, got)
	if len(d.missing) == 0 && count == int64(a.Count) {
		return nil
	}
	heading := fmt.Sprintf("%s has other rows than expected", what)
	if count != int64(a.Count) {
		heading = fmt.Sprintf("%s has %s, not %d", what, rowCount(count), a.Count)
	}
	return errors.New(heading + d.String())
}

func rowCount(n int64) string {
	if n == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%d rows", n)
}

func fits(want, got fields) bool {
	for name, v := range want {
		if !value.Equal(v, got[name]) {
			return false
		}
	}
	return true
}

// Unpaired pairs as many wanted rows as possible with distinct found rows (a maximum bipartite
// matching), and returns what is left on each side. Taking the first row that fits would not do: a
// wanted row that names few fields could take the only row that suits another.
func Unpaired(want, got []map[string]value.Value) (missing, extra []map[string]value.Value) {
	owner := slices.Repeat([]int{-1}, len(got))
	var pair func(w int, tried []bool) bool
	pair = func(w int, tried []bool) bool {
		for _, free := range [...]bool{true, false} {
			for g := range got {
				if (owner[g] < 0) != free || tried[g] || !fits(want[w], got[g]) {
					continue
				}
				tried[g] = true
				if free || pair(owner[g], tried) {
					owner[g] = w
					return true
				}
			}
		}
		return false
	}
	for w := range want {
		if !pair(w, make([]bool, len(got))) {
			missing = append(missing, want[w])
		}
	}
	for g := range got {
		if owner[g] < 0 {
			extra = append(extra, got[g])
		}
	}
	return missing, extra
}

// mostShown is how many rows of each side a report has.
const mostShown = 10

type difference struct {
	missing, extra []fields
	// named are the fields that the test names, and all are the object's.
	named, all []string
	zone       *time.Location
}

func (d difference) String() string {
	var b strings.Builder
	side := func(label string, rows []fields, names []string) {
		for _, row := range rows[:min(len(rows), mostShown)] {
			fmt.Fprintf(&b, "\n  %s {%s}", label, d.show(row, names))
		}
		if len(rows) > mostShown {
			fmt.Fprintf(&b, "\n  %s …", label)
		}
	}
	side("- expected:", d.missing, d.named)
	// What tells a row from the others, or says why a run failed, is always worth seeing.
	names := slices.Clone(d.named)
	for _, name := range d.all {
		informative := len(d.named) == 0 || slices.Contains([]string{"record", "reason", "error"}, name)
		if informative && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	side("+ found:   ", d.extra, names)
	return b.String()
}

func (d difference) show(row fields, names []string) string {
	var parts []string
	for _, name := range names {
		v, has := row[name]
		switch {
		case !has || v.IsNull() && !slices.Contains(d.named, name):
		case v.Kind() == value.Datetime || v.Kind() == value.Date:
			parts = append(parts, name+": "+v.Format(d.zone))
		default:
			parts = append(parts, name+": "+v.JSON())
		}
	}
	return strings.Join(parts, ", ")
}

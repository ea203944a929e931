package query

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// MaxGroups is the most groups that a query may make, since all are held in memory.
const MaxGroups = 100_000

var errGroups = fmt.Errorf("there are more than %d groups; narrow where, or group by fields with fewer values", MaxGroups)

// A summary adds records up. That is done here since SQLite has no exact
// decimals, and neither database can compute a formula field.
type summary struct {
	*spec.Query
	groups map[string]*group
	// key is scratch space.
	key []byte
}

type group struct {
	values []value.Value
	totals []total
}

func (r *reader) summarize(q *spec.Query, limit int, each func(Table) error) error {
	s := &summary{Query: q, groups: map[string]*group{}}
	if err := s.read(r); err != nil {
		return err
	}
	table := headingOf(q.Columns)
	for _, a := range q.Summary.Totals {
		table.Fields = append(table.Fields, a.Name)
		table.Types = append(table.Types, a.Type())
	}
	for _, g := range s.groups {
		row := g.values
		for i, a := range q.Summary.Totals {
			v, err := g.totals[i].result(a.Function)
			if err != nil {
				return bad(a.Name, err)
			}
			row = append(row, v)
		}
		table.Rows = append(table.Rows, row)
	}
	slices.SortFunc(table.Rows, s.compare)
	if limit > 0 {
		table.Rows = table.Rows[:min(limit, len(table.Rows))]
	}
	return each(table)
}

// read adds every record that the reader finds to its group.
func (s *summary) read(r *reader) error {
	if len(s.Columns) == 0 {
		// The one group is there even if no record is.
		all := s.groupOf(nil)
		if !slices.ContainsFunc(s.Summary.Totals, func(a spec.Aggregate) bool { return a.Of != nil }) {
			n, err := r.count(0)
			for i := range all.totals {
				all.totals[i].count = n
			}
			return err
		}
	}
	parts := s.parts()
	return r.scan(0, func(rows []*value.Row) error {
		records := grid(len(rows), len(parts))
		// Unlike a list, this fails with a formula field: a total that lacked a record would look right.
		err := r.evaluate(rows, func(i int) (err error) {
			for j := 0; j < len(parts) && err == nil; j++ {
				records[i][j], err = parts[j].Eval(&r.env)
			}
			return err
		})
		for i := 0; i < len(records) && err == nil; i++ {
			err = s.add(records[i])
		}
		return err
	})
}

// parts returns what is read of each record: its group, and then a value for each total.
func (s *summary) parts() (parts []*formula.Expr) {
	for _, c := range s.Columns {
		parts = append(parts, c.Value)
	}
	for _, a := range s.Summary.Totals {
		// To count records is to count a value that is never null.
		parts = append(parts, cmp.Or(a.Of, formula.Constant(value.NewBoolean(true))))
	}
	return parts
}

func (s *summary) add(record []value.Value) error {
	g := s.groupOf(record[:len(s.Columns)])
	if len(s.groups) > MaxGroups {
		return bad("group_by", errGroups)
	}
	for i, a := range s.Summary.Totals {
		if err := g.totals[i].add(a.Function, record[len(s.Columns)+i]); err != nil {
			return bad(a.Name, err)
		}
	}
	return nil
}

// groupOf returns the group that has some values, and makes it if it is new.
func (s *summary) groupOf(values []value.Value) *group {
	s.key = s.key[:0]
	for _, v := range values {
		part := v.Key().String()
		s.key = append(binary.AppendUvarint(s.key, uint64(len(part))), part...)
	}
	g := s.groups[string(s.key)]
	if g == nil {
		g = &group{values: slices.Clone(values), totals: make([]total, len(s.Summary.Totals))}
		s.groups[string(s.key)] = g
	}
	return g
}

// compare puts nulls last either way, as the databases are made to, and breaks ties by the group.
func (s *summary) compare(a, b []value.Value) int {
	for _, o := range s.Summary.OrderBy {
		x, y := a[o.Index], b[o.Index]
		if o.Descending && !x.IsNull() && !y.IsNull() {
			x, y = y, x
		}
		if order := value.Compare(x, y); order != 0 {
			return order
		}
	}
	return slices.CompareFunc(a[:len(s.Columns)], b[:len(s.Columns)], value.Compare)
}

package value

import (
	"slices"

	"github.com/cockroachdb/apd/v3"
)

// A RollupFunction is how a rollup combines its children's values.
type RollupFunction string

// The functions, by the keys that name them in a field.
const (
	RollupCount RollupFunction = "count"
	RollupSum   RollupFunction = "sum"
	RollupMin   RollupFunction = "min"
	RollupMax   RollupFunction = "max"
)

// A Rollup defines a field that sums up a record's children: the records whose ref points to it.
type Rollup struct {
	Function      RollupFunction
	Parent, Child *Object
	// By is the child's ref to its parent. Of is the child's field that is rolled up, or nil for a count.
	By, Of *Field
	// Where picks the children that count.
	Where RowFilter
	// Inputs are all the stored fields of a child that the rollup reads.
	Inputs []*Field
	// Definition differs between any two rollups that can have different totals.
	Definition string
	// Totals is a view with a row for each parent's id, through which expressions ask for its total.
	Totals *Object
}

// A RowFilter tests a row by its own stored fields.
type RowFilter interface {
	Passes(*Row) bool
}

// NewTotals returns the view for a rollup's Totals. Its second field is the total.
func NewTotals(name string, r *Rollup) *Object {
	o := NewObject(name)
	o.View = true
	o.TotalsOf = r
	o.Add(&Field{Name: "total", Type: r.TotalType()})
	return o
}

// TotalRow returns a parent's row of Totals.
func (r *Rollup) TotalRow(parent string, total Value) *Row {
	return &Row{Object: r.Totals, Values: []Value{NewText(parent), total}}
}

// Type returns the type of the rollup's field.
func (r *Rollup) Type() Type {
	if r.Of == nil {
		return TypeOf(Integer)
	}
	return r.Of.Type
}

// TotalType is Type, except that every sum is kept as a decimal, which cannot overflow.
func (r *Rollup) TotalType() Type {
	if r.Function == RollupSum {
		return TypeOf(Decimal)
	}
	return r.Type()
}

// IsExtreme reports whether the total is the value of one child, as with min and max.
func (r *Rollup) IsExtreme() bool { return r.Function == RollupMin || r.Function == RollupMax }

// Empty returns the total of no children.
func (r *Rollup) Empty() Value {
	switch r.Function {
	case RollupCount:
		return NewInteger(0)
	case RollupSum:
		return NewDecimal(new(apd.Decimal))
	default:
		return Value{}
	}
}

// Lost says what the child's attached table has lost that the rollup needs, or is "".
func (r *Rollup) Lost() string {
	if table := r.Child.Table; table != nil && table.Lost != "" {
		return table.Lost
	}
	for _, f := range r.Inputs {
		if lost := f.Lost(); lost != "" {
			return lost
		}
	}
	return ""
}

// A Contribution is what one child brings to a rollup. The zero Contribution is that of a child that does not count.
type Contribution struct {
	Parent string
	Value  Value
}

// Equal reports whether two contributions are the same.
func (c Contribution) Equal(other Contribution) bool {
	return c.Parent == other.Parent && Equal(c.Value, other.Value)
}

// CanRead reports whether a child's row, which may be nil, has all that ContributionOf needs.
func (r *Rollup) CanRead(child *Row) bool {
	return child == nil || !slices.ContainsFunc(r.Inputs, func(f *Field) bool { return child.Get(f).IsUnread() })
}

// ContributionOf returns what a child brings to the rollup. A nil row brings nothing.
func (r *Rollup) ContributionOf(child *Row) Contribution {
	if child == nil {
		return Contribution{}
	}
	c := Contribution{Parent: child.Get(r.By).Text(), Value: NewInteger(1)}
	if r.Of != nil {
		c.Value = child.Get(r.Of)
	}
	if c.Parent == "" || c.Value.IsNull() || !r.Where.Passes(child) {
		return Contribution{}
	}
	return c
}

// ParentsOf returns the parents whose totals an edit of a record may change.
func (r *Rollup) ParentsOf(e Edit) (parents []string) {
	if e.Row().Object != r.Child {
		return nil
	}
	if r.CanRead(e.Old) && r.CanRead(e.New) && r.ContributionOf(e.Old).Equal(r.ContributionOf(e.New)) {
		return nil
	}
	for _, row := range [...]*Row{e.Old, e.New} {
		if row != nil && !row.Get(r.By).IsNull() {
			parents = append(parents, row.Get(r.By).Text())
		}
	}
	return slices.Compact(parents)
}

// Add returns a total with one more child's value, which may be null.
func (r *Rollup) Add(total, v Value) Value {
	switch {
	case v.IsNull():
		return total
	case r.Function == RollupCount:
		return NewInteger(total.Integer() + v.Integer())
	case r.Function == RollupSum:
		sum := new(apd.Decimal)
		_, _ = apd.BaseContext.Add(sum, total.Decimal(), v.Decimal()) // With no precision set, it is exact.
		return NewDecimal(sum)
	case total.IsNull():
		return v
	case r.Function == RollupMin && Compare(v, total) < 0, r.Function == RollupMax && Compare(v, total) > 0:
		return v
	default:
		return total
	}
}

// Subtract returns a count or a sum without one child's value.
func (r *Rollup) Subtract(total, v Value) Value {
	if r.Function == RollupCount {
		return NewInteger(total.Integer() - v.Integer())
	}
	return r.Add(total, NewDecimal(new(apd.Decimal).Neg(v.Decimal())))
}

// Carry has a row hold the total that one of its rollups had at some moment. An expression then reads that, and not the live one.
func (r *Row) Carry(f *Field, total Value) {
	if r.totals == nil {
		r.totals = slices.Repeat([]Value{Unread}, len(r.Object.Formulas))
	}
	r.totals[f.Index] = total
}

// CarryStored is Carry for a total in its text form. One that no longer fits the rollup is null.
func (r *Row) CarryStored(f *Field, total string) {
	r.Carry(f, ReadStored(total, f.Rollup.TotalType()))
}

// Totals yields the name of each rollup that the row carries, with its total.
func (r *Row) Totals(yield func(string, Value) bool) {
	for i, total := range r.totals {
		if !total.IsUnread() && !yield(r.Object.Formulas[i].Name, total) {
			return
		}
	}
}

// carried returns what Carry was given for a rollup, or else Unread.
func (r *Row) carried(f *Field) Value {
	if r.totals == nil {
		return Unread
	}
	return r.totals[f.Index]
}

package formula

import (
	"cmp"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

var predicates = map[string]predicate{
	"any":           quantifier(true, true),
	"none":          quantifier(true, false),
	"all":           quantifier(false, false),
	"one":           counter(booleanType, func(n int64) value.Value { return value.NewBoolean(n == 1) }),
	"count":         counter(integerType, value.NewInteger),
	"find":          finder(+1),
	"findLast":      finder(-1),
	"findIndex":     indexFinder(+1),
	"findLastIndex": indexFinder(-1),
	"filter":        {body: booleans, result: listOfItems, run: filter},
	"sortBy":        {body: ordered, result: listOfItems, run: sortBy},
	"map":           {body: anything, result: listOfResults, run: mapItems},
	"sum":           {body: numbers, result: sumType, run: sum},
	"groupBy":       {body: scalars, result: groupsType, run: groupBy},
}

func fixedType(t value.Type) func(_, _ value.Type) value.Type {
	return func(_, _ value.Type) value.Type { return t }
}

func listOfItems(item, _ value.Type) value.Type { return value.ListType(item) }

func listOfResults(_, body value.Type) value.Type { return value.ListType(body) }

// search returns the index of the first item for which the body gives wanted, or
// -1. With a step of -1 it starts from the end.
func (l loop) search(wanted bool, step int) (int, error) {
	i := 0
	if step < 0 {
		i = len(l.items) - 1
	}
	for ; i >= 0 && i < len(l.items); i += step {
		if v, err := l.at(i); err != nil || v.True() == wanted {
			return i, err
		}
	}
	return -1, nil
}

// quantifier returns any, all or none. Its result is ifFound if the body gives sought for some
// item, and otherwise the opposite.
func quantifier(sought, ifFound bool) predicate {
	return predicate{body: booleans, result: fixedType(booleanType), run: func(l loop, _ value.Value) (value.Value, error) {
		i, err := l.search(sought, +1)
		return value.NewBoolean((i >= 0) == ifFound), err
	}}
}

// finder returns find (step +1) or findLast (step -1).
func finder(step int) predicate {
	itself := func(item, _ value.Type) value.Type { return item }
	return predicate{body: booleans, result: itself, run: func(l loop, _ value.Value) (value.Value, error) {
		i, err := l.search(true, step)
		if i < 0 {
			return value.Value{}, nil
		}
		return l.items[i], err
	}}
}

func indexFinder(step int) predicate {
	return predicate{body: booleans, result: fixedType(integerType), run: func(l loop, _ value.Value) (value.Value, error) {
		i, err := l.search(true, step)
		if i < 0 {
			return value.Value{}, nil
		}
		return value.NewInteger(int64(i)), err
	}}
}

// each calls visit with every item in turn, and the body's value for that item.
func (l loop) each(visit func(item, v value.Value) error) error {
	for i, item := range l.items {
		v, err := l.at(i)
		if err == nil {
			err = visit(item, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// counter returns a predicate that counts the items for which the body is true, and passes the
// count to result.
func counter(t value.Type, result func(int64) value.Value) predicate {
	return predicate{body: booleans, result: fixedType(t), run: func(l loop, _ value.Value) (value.Value, error) {
		var n int64
		err := l.each(func(_, v value.Value) error {
			if v.True() {
				n++
			}
			return nil
		})
		return result(n), err
	}}
}

func filter(l loop, _ value.Value) (value.Value, error) {
	var kept []value.Value
	err := l.each(func(item, v value.Value) error {
		if v.True() {
			kept = append(kept, item)
		}
		return nil
	})
	return value.NewList(kept), cmp.Or(err, l.env.buildList(len(kept)))
}

func mapItems(l loop, _ value.Value) (value.Value, error) {
	if err := l.env.spendOnList(len(l.items)); err != nil {
		return value.Value{}, err
	}
	results := make([]value.Value, 0, len(l.items))
	err := l.each(func(_, v value.Value) error {
		results = append(results, v)
		return l.env.spendOnNested(v, 1)
	})
	return value.NewList(results), err
}

func sortBy(l loop, ascOrDesc value.Value) (value.Value, error) {
	keys, err := mapItems(l, value.Value{})
	if err != nil {
		return keys, err
	}
	return l.env.sort(l.items, keys.List(), ascOrDesc)
}

func sumType(_, body value.Type) value.Type {
	t, _ := Unify(integerType, body)
	return t
}

// sum skips nulls, as a database does.
func sum(l loop, _ value.Value) (value.Value, error) {
	total := value.NewInteger(0)
	if l.body.kind() == value.Decimal {
		total = value.NewDecimal(total.Decimal())
	}
	err := l.each(func(_, v value.Value) (err error) {
		if !v.IsNull() {
			total, err = addition.apply(l.env, total, v)
		}
		return err
	})
	return total, err
}

func groupsType(item, _ value.Type) value.Type {
	group := value.ListType(item)
	return value.Type{Kind: value.Map, Elem: &group}
}

func groupBy(l loop, _ value.Value) (value.Value, error) {
	groups := map[string]value.Value{}
	err := l.each(func(item, v value.Value) error {
		key, err := l.env.print(v)
		if err != nil {
			return err
		}
		groups[key] = value.NewList(append(groups[key].List(), item))
		return cmp.Or(l.env.spend(entryCost), l.env.buildList(1))
	})
	return value.NewMap(groups), err
}

package spec

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ParseOrder reads the keys of a sort, such as "end_date desc, account.name".
// Blank text has none.
func ParseOrder(o *value.Object, text string) ([]Order, error) {
	keys, err := parseSortKeys(text)
	if err != nil {
		return nil, err
	}
	var orders []Order
	for _, key := range keys {
		path, err := formula.PathOf(o, key.name)
		if err != nil {
			return nil, err
		}
		if len(path) > formula.MostRefs+1 {
			return nil, fmt.Errorf("cannot sort by %s: it is more than %d refs away", key.name, formula.MostRefs)
		}
		if t := path.Last().Type; !t.Kind.Ordered() {
			return nil, fmt.Errorf("cannot sort by %s: it is a %s field", key.name, t)
		}
		orders = append(orders, Order{path, key.descending})
	}
	return orders, nil
}

const maxSortKeys = 32

type sortKey struct {
	name       string
	descending bool
}

func parseSortKeys(text string) (keys []sortKey, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	for key := range strings.SplitSeq(text, ",") {
		if len(keys) == maxSortKeys {
			return nil, fmt.Errorf("cannot sort by more than %d fields", maxSortKeys)
		}
		words := strings.Fields(key)
		if len(words) == 1 {
			words = append(words, "asc")
		}
		if len(words) != 2 || !strings.EqualFold(words[1], "asc") && !strings.EqualFold(words[1], "desc") {
			return nil, fmt.Errorf("cannot sort by %q: write a field, and then asc or desc if you like", strings.TrimSpace(key))
		}
		keys = append(keys, sortKey{words[0], strings.EqualFold(words[1], "desc")})
	}
	return keys, nil
}

func (s *scope) order(n *node, o *value.Object) (orders []Order) {
	for _, item := range s.oneOrMore(n, "fields") {
		text, ok := s.text(item)
		if !ok || o == nil {
			continue
		}
		more, err := ParseOrder(o, text)
		if err != nil {
			s.problemIn(item, "%v", err)
		}
		orders = append(orders, more...)
	}
	for _, order := range orders {
		for i, f := range order.Field {
			s.uses.fields[f] = true
			if i > 0 {
				s.uses.objects[order.Field[i-1].Type.Object] = true
			}
		}
	}
	return orders
}

func (s *scope) limit(n *node) *formula.Expr {
	x := s.typed(n, value.TypeOf(value.Integer))
	if v, ok := constantOf(x); ok && v.Integer() < 1 {
		s.problem(n.pos, "limit must be at least 1")
	}
	return x
}

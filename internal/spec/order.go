package spec

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/value"
)

// ParseOrder reads the keys of a sort, such as "end_date desc, account.name".
// Blank text has none.
func ParseOrder(o *value.Object, text string) ([]Order, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var orders []Order
	for key := range strings.SplitSeq(text, ",") {
		words := strings.Fields(key)
		if len(words) == 1 {
			words = append(words, "asc")
		}
		if len(words) != 2 || !strings.EqualFold(words[1], "asc") && !strings.EqualFold(words[1], "desc") {
			return nil, fmt.Errorf("cannot sort by %q: write a field, and then asc or desc if you like", strings.TrimSpace(key))
		}
		path, err := formula.PathOf(o, words[0])
		if err != nil {
			return nil, err
		}
		if t := path.Last().Type; !t.Kind.Ordered() {
			return nil, fmt.Errorf("cannot sort by %s: it is a %s field", words[0], t)
		}
		orders = append(orders, Order{path, strings.EqualFold(words[1], "desc")})
	}
	return orders, nil
}

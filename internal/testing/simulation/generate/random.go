package generate

import "strconv"

// chance is true so many times in a hundred.
func (g *generator) chance(percent int) bool { return g.random.IntN(100) < percent }

// sometimes is chance for what belongs to a feature, and so is never true while that is off.
func (g *generator) sometimes(feature Feature, percent int) bool {
	return g.has(feature) && g.chance(percent)
}

// between includes both ends.
func (g *generator) between(least, most int) int { return least + g.random.IntN(most-least+1) }

// number is between, as text.
func (g *generator) number(least, most int) string { return strconv.Itoa(g.between(least, most)) }

func (g *generator) oneOf(texts ...string) string { return pick(g, texts) }

func pick[T any](g *generator, items []T) T { return items[g.random.IntN(len(items))] }

// A choice is one row of a table that choose draws from.
type choice[T any] struct {
	weight   int
	possible bool
	value    T
}

// choose draws one of the possible choices by weight. There must be one.
func choose[T any](g *generator, choices []choice[T]) T {
	total := 0
	for _, c := range choices {
		if c.possible {
			total += c.weight
		}
	}
	drawn := g.random.IntN(total)
	for _, c := range choices {
		if !c.possible {
			continue
		}
		if drawn < c.weight {
			return c.value
		}
		drawn -= c.weight
	}
	panic("unreachable: the draw is less than the total of the weights")
}

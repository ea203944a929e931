package spec

import "testing"

func TestRollupRefusals(t *testing.T) {
	testRefusals(t, objects+`kind: object
name: line
fields: {cart: ref(cart), saved_in: ref(cart), account: ref(account), name: text, n: integer, added: date, twice: {formula: record.n * 2}}
---
kind: object
name: note
fields: {cart: ref(cart), replies: {count: note, by: parent}, parent: ref(note)}
---
kind: object
name: cart
fields:
  x: `, map[string]refusal{
		"unknown object":  {"{count: ‸lien}", `did you mean "line"`},
		"a view":          {"{count: ‸morrow.runs}", "count takes an object"},
		"no field":        {"{sum: ‸line}", "as in sum: line.FIELD"},
		"unknown field":   {"{sum: line.‸m, by: cart}", `line has no field "m"`},
		"text":            {"{max: ‸line.name, by: cart}", "a number, a date or a datetime"},
		"sum of dates":    {"{sum: ‸line.added, by: cart}", "sum takes a number"},
		"formula":         {"{sum: line.‸twice, by: cart}", "only stored fields"},
		"rollup":          {"{sum: note.‸replies}", "only stored fields"},
		"no ref":          {"{count: ‸order}", "no field of type ref(cart)"},
		"two refs":        {"{count: ‸line}", "name one under by: cart, saved_in"},
		"another's ref":   {"{count: line, by: ‸account}", "line.account is ref(account)"},
		"clock":           {"{count: line, by: cart, where: ‸row.added < today()}", "cannot use the clock"},
		"through a ref":   {"{count: line, by: cart, where: ‸row.account.name != null}", "cannot follow account"},
		"where on rollup": {"{count: note, where: ‸row.replies > 0}", "another rollup"},
		"arithmetic":      {"{count: line, by: cart, where: ‸row.twice > 2}", "no arithmetic"},
		"the parent":      {"{count: line, by: cart, where: ‸record.id == row.name}", "calls row"},
		"two functions":   {"{count: line, sum: ‸line.n, by: cart}", "both count and sum"},
		"stored rule":     {"{count: note, index: ‸true}", "a rollup is not stored"},
		"other type":      {"{count: note, type: ‸text}", "this rollup is integer"},
		"where alone":     {"{type: text, where: ‸row.n > 1}", "only for a rollup"},
	})
}

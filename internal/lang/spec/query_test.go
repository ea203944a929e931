package spec

import "testing"

func TestQueryRefusals(t *testing.T) {
	testRefusals(t, objects+"kind: query\nname: q\n", map[string]refusal{
		"unknown object": {"object: ‸ordr\nwhere: row.x\nfields: [y]", `did you mean "order"`},
		"a view":         {"object: morrow.runs\ngroup_by: status\ntotals: {n: count}", ""},
	})
	testRefusals(t, objects+"kind: query\nname: q\nobject: order\n", map[string]refusal{
		"records":       {"inputs: {n: integer}\nwhere: row.notice > input.n\nfields: [grace, account.name]\norder_by: due desc\nlimit: ${input.n}", ""},
		"fields":        {"fields: [code, ‸code, account.‸nme]", `twice | did you mean "name"`},
		"no fields":     {"fields: ‸[]", "is empty"},
		"no inputs":     {"where: ‸input.n > 1", "has no inputs"},
		"broken input":  {"inputs: {n: ‸int}\nwhere: input.n > 1", "unknown type"},
		"limit":         {"limit: ‸0", "at least 1"},
		"row in limit":  {"limit: ${‸row.notice}", "only be used in where"},
		"fields too":    {"fields: ‸[code]\ntotals: {n: count}", "remove fields"},
		"group by json": {"group_by: ‸extra", "cannot group by"},
		"no totals":     {"totals: ‸{}", "is empty"},
		"function":      {"totals: {a: ‸avg(amount), b: ‸sum, c: ‸sum(amount * 2)}", "unknown total | needs a field | a formula field"},
		"operand":       {"totals: {a: sum(‸code), b: max(‸extra), c: min(‸amont)}", `needs a number | can be sorted | did you mean "amount"`},
		"names":         {"group_by: status\ntotals: {‸status: count, ‸'=x': count}", "another name | a letter"},
		"order":         {"group_by: status\ntotals: {total: count}\norder_by: [status desc, ‸totl]", `did you mean "total"`},
		"misspelt":      {"‸total: {n: count}\norder_by: n", `did you mean "totals"`},
	})
}

func TestTheOrderOfTotalsIsPartOfAQuery(t *testing.T) {
	digest := func(totals string) string {
		docs, _ := mustLoad(t, "{kind: query, name: q, object: morrow.runs, totals: "+totals+"}")
		return docs[0].Digest
	}
	if digest("{a: count, b: count}") == digest("{b: count, a: count}") {
		t.Error("the digests are the same")
	}
}

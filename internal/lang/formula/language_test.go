package formula_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

func TestNamesAndFields(t *testing.T) {
	expectOutcomes(t, `
		record.name                   → text "Zoë <&>"
		record["n"]                   → integer 7
		record.in ?? "a"              → text "a"
		record.account.parent.name    → text "Apex"
		record?.account?.name         → text "Acme"
		record.partner.parent.name    → text null
		record.partner.id             → text null
		record.account                → ref(account) "a1"
		buyer.name                    → text "Apex"
		record.yearly                 → decimal 126.00
		record.group.title            → text "Apex"
		record.partner.title          → text null
		row.yearly ?? record.n        → decimal 7
		map(deals, .initials + .id)   → list ["rgd1","d2"]
		record.ratio                  → fails: deal.ratio: division by zero, in record.n / record.zero
		record.broken                 → refused: the formula of deal.broken has an error
		run.attempt                   → integer 2
		run[record.note ?? "attempt"] → json 2
		run.atempt                    → refused: did you mean "attempt"?
		record.amont                  → refused: deal has no field "amont"; did you mean "amount"?
		recrod.n                      → refused: did you mean "record"?
		status == "open"              → refused: did you mean row.status?
		error.message                 → refused: error is only known in a fault path
		record.n.x                    → refused: integer has no field "x"
		record.n[0]                   → refused: integer has no items
		record[record.name]           → refused: cannot be computed
		deals.name                    → refused: use map(list, .name)
		let a = 2; let b = a * record.n; a + b    → integer 16
		let a = 1; (let a = 2; a) + a             → integer 3
		let k = 10; map(1..2, map(1..#, # + k))   → list of list of integer [[11],[11,12]]
	`)
}

func TestNull(t *testing.T) {
	expectOutcomes(t, `
		record.none + 1              → integer null
		-record.none                 → integer null
		record.note + "a"            → text null
		record.never + days(1)       → date null
		record.due + null            → date null
		record.none < 1              → boolean false
		record.none >= 1             → boolean false
		record.none <= record.none   → boolean false
		record.note contains ""      → boolean false
		record.note matches ""       → boolean false
		record.none in [null, 1]     → boolean false
		record.none not in [1]       → boolean true
		"a" in record.untagged       → boolean false
		record.none == null          → boolean true
		record.none != 1             → boolean true
		record.note == ""            → boolean false
		nil == null                  → boolean true
		not record.unsure            → boolean true
		not null                     → boolean true
		record.unsure or false       → boolean false
		record.unsure ? 1 : 2        → integer 2
		record.note ?? null ?? "c"   → text "c"
		record.none ?? -1            → integer -1
		lower(record.note)           → text null
	`)
}

func TestComparisons(t *testing.T) {
	expectOutcomes(t, `
		record.amount == 10.5                   → boolean true
		1 == 1.00                               → boolean true
		1 < record.n <= 7                       → boolean true
		"Z" < "a" and "a" < "é"                 → boolean true
		false < true                            → boolean true
		record.account == "a1"                  → boolean true
		record.account.parent == buyer          → boolean true
		record == prior and record in deals     → boolean true
		record.account in ["a1"]                → boolean true
		record.tags == ["red", "green"]         → boolean true
		[1, 2] == [1.0, 2]                      → boolean true
		{a: 1} == {a: 1.0}                      → boolean true
		"id" in run                             → boolean true
		record.n in 1..7                        → boolean true
		record.name startsWith "Zo"             → boolean true
		record.name not endsWith ">"            → boolean false
		record.name matches "(?i)^zo. "         → boolean true
		record.name matches record.data.s       → boolean false
		record.name matches "("                 → refused: the pattern is not valid: missing closing )
		"a" matches record.data.s + "("         → fails: the pattern is not valid
		record.due == "2027-01-31"              → boolean true
		record.due in ["2027-01-31", today()]   → boolean true
		record.due == "2027-01-30T23:00:00Z"    → boolean true
		record.at == "2027-03-28 00:30"         → boolean true
		record.at > "2027-03-28"                → boolean true
		record.due < record.data.day            → boolean true
		record.due < "2027-02-30"               → refused: is not a date
		record.due < record.name                → refused: convert it with date(…)
		record.n == "7"                         → refused: cannot compare integer with text; leave out the quotes
		record.won == "true"                    → refused: leave out the quotes
		record.n in ["7"]                       → refused: cannot compare
		record.n in record.tags                 → refused: cannot compare
		record == buyer                         → refused: cannot compare ref(deal) with ref(account)
		record.tags < record.tags               → refused: cannot order
		record.status == "opne"                 → refused: status is never "opne"; did you mean "open"?
		"Open" != record.status                 → refused: did you mean "open"?
		record.status in ["open", "closd"]      → refused: did you mean "closed"?
		record.tags contains "red"              → refused: write item in list
		"Z" in record.name                      → refused: write text contains part
		1 in record.n                           → refused: in takes a list or a map
		record.account contains "a"             → refused: add .id
	`)
}

func TestLogic(t *testing.T) {
	expectOutcomes(t, `
		record.zero != 0 and 1 / record.zero > 0    → boolean false
		record.won || 1 / 0 > 0                     → boolean true
		!record.won && true                         → boolean false
		record.won ? 1 : 1 / 0                      → decimal 1
		if record.won { "a" } else { "b" }          → text "a"
		record.never ?? "2027-05-01"                → date "2027-05-01"
		record.due ?? now()                         → datetime "2027-01-30T23:00:00Z"
		record.partner ?? "nobody"                  → text "nobody"
		(record.won ? {a: 1} : {b: 2}).b            → integer null
		record.won ? 1 : "a"                        → refused: need one type, but are integer and text
		record.name and true                        → refused: a condition must be true or false, but this is text
		not record.n                                → refused: a condition must be
		record.n ? 1 : 2                            → refused: a condition must be
		changed(record.status)                      → boolean true
		changed(record.amount)                      → boolean false
		changed(record.yearly)                      → boolean false
		changed(record.account.name)                → boolean true
		changed(record)                             → refused: changed takes one field
		changed(row.n)                              → refused: changed takes one field
		changed()                                   → refused: changed takes one field
	`)
}

func TestChangedNeedsPrior(t *testing.T) {
	f := newFixture(t)
	delete(f.scope.Names, "prior")
	f.expect("by default", f.outcome(formula.Compile("changed(record.n)", f.scope)), "refused: changed() needs a change")
	f.scope.Hidden["prior"] = "not in a path"
	f.expect("when hidden", f.outcome(formula.Compile("changed(record.n)", f.scope)), "refused: not in a path")
}

func TestJSON(t *testing.T) {
	expectOutcomes(t, `
		record.data.n * 2 + 0.5        → json 4.5
		record.data.s + "y"            → text "xy"
		record.data.s + record.data.s  → json "xx"
		record.data.list[-1]           → json 2.5
		record.data.missing.more       → json null
		record.data.ok and true        → boolean true
		record.data.n == "2"           → boolean false
		"k" in record.data.deep        → boolean true
		sum(record.data.list)          → json 3.5
		record.data.none ?? record.due → json "2027-01-31"
		[1, "a", record]               → list of json [1,"a","d1"]
		record.data.s * 2              → fails: * does not apply to "x" and 2, in record.data.s * 2
		record.data.n + "a"            → fails: + takes text, not 2
		-record.data.s                 → fails: - takes a number
		record.data.s < 1              → fails: cannot order "x" and 1
		record.data.n.x                → fails: 2 has no item "x"
		not record.data.n              → fails: 2 is not true or false
		upper(record.data.n)           → fails: upper takes text, not 2
		any(record.data.n, true)       → fails: any takes a list, not 2
		any(record.data.list, #)       → fails: any takes a boolean, not 1
		1 in record.data.n             → fails: in takes a list or a map, not 2
		record.data.s > record.due     → fails: "x" is not a date and time
	`)
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	expectOutcomes(t, `
		not record.n in [1, 2] and true    → refused: write not (record.n in [1, 2])
		not record.won == true             → refused: write not (record.won == true)
		!record.won != true                → refused: write ! (record.won != true)
		not record.n + 1 > 2               → refused: write not (record.n + 1 > 2)
		not record.n not in [1]            → refused: write not (record.n not in [1])
		(not record.won) == false          → boolean true
		not (record.n in [1])              → boolean true
		not record.won or 1 == 1           → boolean true
		not any(deals, .n == 3)            → boolean true
		record.none * 2 ?? 7               → refused: write (record.none * 2) ?? 7 or record.none * (2 ?? 7)
		1 == -record.none ?? 7             → refused: write (-record.none) ?? 7
		record.none ?? 0 > 5               → refused: write (record.none ?? 0) > …
		record.none ?? 0 + 5               → refused: write (record.none ?? 0) + …
		record.unsure ?? true and true     → refused: write (record.unsure ?? true) and …
		(record.none * 2) ?? 7             → integer 7
		7 == record.none ?? 7              → boolean true
		7 // 2                             → refused: // does not divide
		7 /* half */ / 2                   → decimal 3.5
		"a//b"                             → text "a//b"
		record.note ?: "a"                 → refused: write ?? in place of ?:
		record.n = 7                       → refused: to compare, write ==
		true AND true                      → refused: write and
		${record.won}                      → refused: leave out the ${ and }
		record.name.lower()                → refused: values have no methods
		1; 2                               → refused: semicolon
		b"a"                               → refused: not supported
		{a: 1, a: 2}                       → refused: given twice
		{(record.name): 1}                 → refused: constant text
		"a                                 → refused: no closing quote
		"\d"                               → refused: backquotes
		1 +                                → refused: ends too soon
		1 ??                               → refused: ends too soon
		                                   → refused: empty
	`)
}

func TestErrorsGiveByteOffsets(t *testing.T) {
	f := newFixture(t)
	for _, marked := range []string{
		`"日本" + record.▸nmae`, `"é" ▸+ 1`, `"é" == ▸nobody`, `"é" ▸@`, `"é" == "é" and ▸not 1 == 2`, `"é" +▸`, `[1, ▸lowre("é")]`,
	} {
		_, err := formula.Compile(strings.Replace(marked, "▸", "", 1), f.scope)
		expectOffset(t, marked, err)
	}
}

func expectOffset(t *testing.T, marked string, err error) {
	t.Helper()
	if e, ok := errors.AsType[*formula.Error](err); !ok || e.Offset != strings.Index(marked, "▸") {
		t.Errorf("%s: got %#v", marked, err)
	}
}

func TestConditions(t *testing.T) {
	f := newFixture(t)
	f.table(`
		record.won      → true
		record.unsure   → false
		null            → false
		record.data.ok  → true
		record.data.n   → fails: 2 is not true or false, in record.data.n
		record.n        → refused: a condition must be true or false
	`, func(src string) string {
		e, err := formula.CompileCondition(src, f.scope)
		if err != nil {
			return "refused: " + err.Error()
		}
		holds, err := e.Holds(f.env())
		if err != nil {
			return "fails: " + err.Error()
		}
		return map[bool]string{true: "true", false: "false"}[holds]
	})
}

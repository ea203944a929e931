package formula_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func show(f formula.Filter) string {
	text := showCond(formula.Cond{Op: formula.And, Args: f.All})
	if len(f.All) == 1 {
		text = showCond(f.All[0])
	}
	if f.Partial {
		return text + " …"
	}
	return text
}

func showCond(c formula.Cond) string {
	op := [...]string{"and", "or", "not", "==", "<", "<=", ">", ">=", "in", "contains", "startsWith", "endsWith", "has"}[c.Op]
	var args []string
	for _, arg := range c.Args {
		if text := showCond(arg); len(arg.Args) > 1 {
			args = append(args, "("+text+")")
		} else {
			args = append(args, text)
		}
	}
	switch {
	case c.Op == formula.Not:
		return "not " + args[0]
	case c.Other != nil:
		return dotted(c.Field) + " " + op + " " + dotted(c.Other)
	case c.Field != nil:
		return dotted(c.Field) + " " + op + " " + value.Describe(c.Value)
	case len(args) > 0:
		return strings.Join(args, " "+op+" ")
	case c.Op == formula.And:
		return "true"
	default:
		return "false"
	}
}

func TestFilter(t *testing.T) {
	f := newFixture(t)
	f.table(`
		true                                        → true
		record.n > 9 and row.won                    → false
		row.status == "open" and record.n < row.n   → status == "open" and n > 7
		row.n != 1 or not row.won                   → not n == 1 or not won == true
		row == record                               → id == "d1"
		row.account.id == buyer                     → account == "a2"
		row.account.parent.name startsWith "A"      → account.parent.name startsWith "A"
		row.name contains row.code                  → name contains code
		row.data == null and row.tags != null       → data == null and not tags == null
		row.n < record.none                         → false
		row.n not in [1, 2.0, 2.5, null]            → not n in [1,2]
		row in deals                                → id in ["d1","d2"]
		row.n in []                                 → false
		row.n in [row.zero, 1]                      → not n == null and (n == zero or n == 1)
		"red" in row.tags                           → tags has "red"
		row.n > 2.5 and row.n < 7.5                 → n > 2 and n < 8
		row.n == 2.5                                → false
		row.n < 1e30                                → not n == null
		row.due < now() and row.due <= now()        → due < "2027-03-29" and due <= "2027-03-28"
		row.at >= today()                           → at >= "2027-03-27T23:00:00Z"
		(row.n ?? 0) > 5                            → not n == null and n > 5
		(row.n ?? 9.5) > 5                          → n == null or (not n == null and n > 5)
		record.won ? row.n == 1 : row.n == 2        → n == 1
		row.late                                    → due < "2027-03-28"
		row.name == "a\x00"                         → false
		row.name in ["a\x00", "b"]                  → name in ["b"]
		row.name < "a\x00"                          → true …
		row.won and lower(row.name) == "a"          → won == true …
		row.won or lower(row.name) == "a"           → true …
		not (row.won and lower(row.name) == "a")    → true …
		not (row.won or lower(row.name) == "a")     → not won == true …
		row.yearly > 1                              → true …
		row.n < row.amount                          → true …
		record.zero != 0 and row.n > 10 / record.zero → false
		record.zero == 0 or row.n > 10 / record.zero  → true
		row.won and row.n > 10 / record.zero        → won == true …
		row.won and row.n == 10 / record.zero       → fails: division by zero
		row.n in 1..100000000                       → fails: budget
	`, func(src string) string {
		env := f.env()
		filter, err := f.compile(src).Filter(env)
		if err != nil {
			return "fails: " + err.Error()
		}
		return show(filter)
	})
}

func TestADayThatWasSkippedSharesItsMidnight(t *testing.T) {
	f := newFixture(t)
	f.table(`
		row.due == "2011-12-30"                 → due == "2011-12-30"
		row.due == "2011-12-31 00:00"           → due in ["2011-12-30","2011-12-31"]
		(row.due ?? now()) < date("2011-12-31") → not due == null and due < "2011-12-30"
		row.due in [row.never, now()]           → not due == null …
	`, func(src string) string {
		env := f.env()
		env.Zone = must(calendar.LoadZone("Pacific/Apia"))
		return show(must(f.compile(src).Filter(env)))
	})
}

func TestAFilterStaysSmall(t *testing.T) {
	f := newFixture(t)
	src := "row.n"
	for range 40 {
		src = "((" + src + " ?? row.zero) > 1 ? row.n : 0)"
	}
	filter := must(f.compile(src + " > 0 and row.code == 'a'").Filter(f.env()))
	if text := show(filter); len(text) > 50_000 || !strings.HasSuffix(text, `code == "a" …`) {
		t.Errorf("the filter takes %d bytes, and ends %s", len(text), text[max(0, len(text)-50):])
	}
}

func TestKeyField(t *testing.T) {
	f := newFixture(t)
	f.table(`
		row.status == "open"                                → status
		row.code == "a" and record.n == row.n               → n
		row.n == record.n and (row.won and row.account.id == buyer.id) → account
		row.account == buyer and row.code == record.code    → code
		row.code == record.code and row == record           → id
		row.n == record.data                                → n
		row.n == 1 or row.n == 2                            → none
		row.n != 1                                          → none
		row.n == row.zero                                   → none
		row.account.name == "a"                             → none
		row.account.parent.id == "a"                        → none
		row.yearly == 1                                     → none
		row.tags == record.tags                             → none
		row.due == now()                                    → none
	`, func(src string) string {
		if key := f.compile(src).KeyField(); key != nil {
			return key.Name
		}
		return "none"
	})
}

package formula_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestURLsKeepValuesAsText(t *testing.T) {
	f := newFixture(t)
	f.table(`
		https://a.test/x?y=1                     → text "https://a.test/x?y=1"
		${"https://a.test/x?y=1"}                → text "https://a.test/x?y=1"
		${"https://a.test/v1"}/${"../b?c=#d"}    → text "https://a.test/v1/..%2Fb%3Fc%3D%23d"
		https://a.test/${record}/${"a:b c"}      → text "https://a.test/d1/a%3Ab%20c"
		https://a.test?q=${"a&b=c+d"}&r=${null}  → text "https://a.test?q=a%26b%3Dc%2Bd&r="
		https://a.test/x?q=/${".."}              → text "https://a.test/x?q=/.."
		https://${"a.test:8080"}/x               → text "https://a.test:8080/x"
		https://${"b.test/"}.a.test              → text "https://b.test%2F.a.test"
		https://a.test/v${record.none}/${"..."}  → text "https://a.test/v/..."
		https://a.test/x/${".."}/y               → fails: lead somewhere else
		https://a.test/x/.${"."}?y               → fails: lead somewhere else
		https://a.test/x/${record.none}          → fails: lead somewhere else
		${urlEscape("ë /+")}                     → text "%C3%AB%20%2F%2B"
		https://a.test/${nobody}                 → refused: unknown name
	`, func(src string) string { return f.outcome(formula.CompileURL(src, f.scope)) })
}

func TestSecrets(t *testing.T) {
	expectOutcomes(t, `secret("key") → refused: only be used in an http step`)

	f := newFixture(t)
	f.scope.Secrets = true
	errUnset := errors.New("not set here")
	env := f.env()
	env.Secret = func(name string) (string, error) {
		if name != "key" {
			return "", errUnset
		}
		return "hunter2", nil
	}
	f.table(`
		Basic ${toBase64("me:" + secret("key"))} → Basic bWU6aHVudGVyMg==
		${secret(record.name)}                   → refused: constant text
		${secret()}                              → refused: constant text
		${secret("other")}                       → fails: not set here
		${int(secret("key"))}                    → fails: withheld
		a ${fromBase64(upper(secret("key")))}    → fails: withheld
		${secret("key")} ${1 / record.zero}      → fails: division by zero
	`, func(src string) string {
		e, err := formula.CompileTemplate(src, f.scope)
		if err != nil {
			return "refused: " + err.Error()
		}
		if _, constant := e.Constant(); constant || !e.UsesSecrets() {
			t.Errorf("%s is not known to use a secret", src)
		}
		v, err := e.Eval(env)
		if err == nil {
			return v.Text()
		}
		if strings.Contains(strings.ToLower(err.Error()), "hunter2") {
			t.Errorf("%v shows the secret", err)
		}
		return "fails: " + err.Error()
	})
	if _, err := f.compile(`secret("other")`).Eval(env); !errors.Is(err, errUnset) {
		t.Errorf("the cause is lost from %v", err)
	}
	f.expect("no source of secrets", f.outcome(f.compile(`secret("key")`), nil), "fails: is not set")
	if (*formula.Expr)(nil).UsesSecrets() || f.compile("record.name").UsesSecrets() {
		t.Error("a secret is seen where there is none")
	}
}

func TestEquality(t *testing.T) {
	f := newFixture(t)
	record := f.vars[formula.Record].Row()
	data, types := map[string]value.Value{}, map[string]value.Type{}
	for _, field := range f.deal.Fields {
		data[field.Name], types[field.Name] = record.Get(field), field.Type
	}
	f.scope.Names["event"] = formula.Binding{Slot: formula.Event, Type: value.Type{Kind: value.Map, Fields: types}}
	f.vars[formula.Event] = value.NewMap(data)
	f.table(`
		event.id == record.id                            → id "d1" whole
		prior.status == event["status"]                  → status "closed" whole
		event.account == record.account                  → account "a1" whole
		event.account.id == buyer                        → account "a2" whole
		event.n == record.amount - 3.5                   → n 7.00 whole
		event.none == record.none                        → none null whole
		event.due == "2027-01-31"                        → due "2027-01-31" whole
		event.won == true and event.n == record.n        → n 7 part
		event.n > 1 and (event.won == true and true)     → won true part
		event.n == 7 or event.won                        → none
		event.n != 7                                     → none
		event.n == event.zero + 7                        → none
		event.due == record.at                           → none
		event.due == today()                             → none
		event.data == record.name                        → none
		event.data.s == record.name                      → none
		event.name == record.data.s                      → none
		event.tags == record.tags                        → none
		event.account.name == record.name                → none
		lower(event.name) == record.name                 → none
		run.id == record.id                              → none
	`, func(src string) string {
		e := f.compile(src)
		key, other, whole := e.Equality(formula.Event)
		if key == "" {
			return "none"
		}
		w := must(other.Eval(f.env()))
		if holds, same := must(e.Holds(f.env())), data[key].Key() == w.Key(); holds && !same || whole && holds != same {
			t.Errorf("%s is %t, but its keys say %t", src, holds, same)
		}
		return fmt.Sprintf("%s %s %s", key, w.AppendJSON(nil), map[bool]string{true: "whole", false: "part"}[whole])
	})
	if key, _, _ := (*formula.Expr)(nil).Equality(formula.Event); key != "" {
		t.Errorf("no condition has the key %q", key)
	}
}

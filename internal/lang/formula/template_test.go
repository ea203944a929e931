package formula_test

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

func TestTemplates(t *testing.T) {
	f := newFixture(t)
	f.table(`
		                                      → text ""
		plain } { $ text                      → text "plain } { $ text"
		${record.amount}                      → decimal 10.50
		${ record.none }                      → integer null
		${record.n}${record.n}                → text "77"
		[${record.none}]                      → text "[]"
		${record} ${record.tags} ${record.at} → text "d1 red, green 2027-03-28T00:30:00+01:00"
		é${"}" + '"é{'}é                      → text "é}\"é{é"
		${{a: {b: 1}}.a.b}!                   → text "1!"
		${1 /* } */}                          → integer 1
		${"${x}"}                             → text "${x}"
		$${record.n} is ${record.n}           → text "${record.n} is 7"
		$${                                   → text "${"
		${"$"}${record.n}                     → text "$7"
		it's ${record.n}'s                    → text "it's 7's"
		a ${1 / record.zero} b                → fails: division by zero, in ${1 / record.zero}
		a ${record.n                          → refused: this ${ has no }
		a ${"b}                               → refused: no closing quote
		${}                                   → refused: empty
		${${1}}                               → refused: leave out the ${
	`, func(src string) string { return f.outcome(formula.CompileTemplate(src, f.scope)) })
}

func TestHTMLEscapesValuesOnly(t *testing.T) {
	f := newFixture(t)
	f.table(`
		<b>${record.name}</b> → text "<b>Zoë &lt;&amp;&gt;</b>"
		${"\"'"}              → text "&#34;&#39;"
		${record.n}           → text "7"
		${record.none}        → text ""
		<p>                   → text "<p>"
		${nobody}             → refused: unknown name
	`, func(src string) string { return f.outcome(formula.CompileHTML(src, f.scope)) })
}

func TestTemplateErrorsGiveOffsetsInTheTemplate(t *testing.T) {
	f := newFixture(t)
	for _, marked := range []string{`é $${ ${1} ${"é" + record.▸nmae}`, `é ▸${1`, `é ${1 ▸@ 2}`} {
		_, err := formula.CompileTemplate(strings.Replace(marked, "▸", "", 1), f.scope)
		expectOffset(t, marked, err)
	}
}

func TestTemplatesKeepTheirSource(t *testing.T) {
	f := newFixture(t)
	for _, src := range []string{"", "a $${", "${ record.n }", "a ${record.n}"} {
		if got := must(formula.CompileTemplate(src, f.scope)).Source(); got != src {
			t.Errorf("the source of %q is %q", src, got)
		}
	}
}

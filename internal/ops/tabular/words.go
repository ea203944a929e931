package tabular

import "strings"

// Spreadsheets write booleans in the language that they run in.
var booleans = map[string]string{
	"true": "true", "t": "true", "yes": "true", "y": "true", "on": "true", "1": "true", "x": "true",
	"checked": "true", "✓": "true", "✔": "true", "☑": "true",
	"wahr": "true", "vrai": "true", "verdadero": "true", "verdadeiro": "true", "vero": "true", "waar": "true",

	"false": "false", "f": "false", "no": "false", "n": "false", "off": "false", "0": "false",
	"unchecked": "false", "☐": "false",
	"falsch": "false", "faux": "false", "falso": "false", "onwaar": "false",
}

// readBoolean returns the clean form of a boolean, or s if it is none.
func readBoolean(s string) string {
	if clean, ok := booleans[strings.ToLower(s)]; ok {
		return clean
	}
	return s
}

// meansNull reports whether s is a common way to write no value. It is only for types in which
// none of these words is a value.
func meansNull(s string) bool {
	if len(s) > len("null") {
		return false
	}
	switch strings.ToLower(s) {
	case "", "-", "null", `\n`, "none", "n/a", "na":
		return true
	default:
		return false
	}
}

// totalWords are what spreadsheets and reports call a sum.
var totalWords = wordSet(`total totals subtotal subtotals sum summe gesamt gesamtsumme gesamtergebnis insgesamt zwischensumme
	ergebnis totaal eindtotaal subtotaal totale totali totales totaux totais somme somma suma soma summa totalt yhteensä razem
	celkem spolu összesen toplam ukupno jumlah итого всего сумма разом всього σύνολο 合計 合计 総計 总计 總計 小計 小计 합계 총계 المجموع`)

// totalQualifiers stand beside one of totalWords, and add nothing to it.
var totalQualifiers = wordSet("grand sub sous general général geral generale")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

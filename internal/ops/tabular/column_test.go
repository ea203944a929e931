package tabular

import (
	"slices"
	"strings"
	"testing"
)

// oneColumn returns a file with each cell on a row of its own.
func oneColumn(field string, cells ...string) string {
	return field + "\n\"" + strings.Join(cells, "\"\n\"") + "\"\n"
}

func holding(field string, values ...string) (all []string) {
	for _, v := range values {
		all = append(all, `{"`+field+`":`+v+`}`)
	}
	return all
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		field, want string
		spellings   []string
	}{
		{"active", "true", []string{"true", "TRUE", "Yes", "y", "1", "on", "WAHR", "checked", "✓"}},
		{"active", "false", []string{"False", "NO", "n", "0", "off", "FAUX"}},
		{"active", "null", []string{" ", "NULL", "n/a", "-"}},
		{"seats", "1234567", []string{"1234567", "+1234567", "1,234,567", "1.234.567", "1 234 567", "1\u202f234\u202f567", "1'234'567", "12,34,567", "1234567.0", "1.234567E+06"}},
		{"amount", "1234.50", []string{"1234.50", "1,234.50", "1234,50", "1.234,50", "1 234,50", "$1,234.50", "1.234,50 €"}},
		{"amount", "-12.5", []string{"-12.5", "−12,5", "(12.5)", "12.5-", "-$12.5", "$-12.5", "($12.5)", "$ (12.5)", "-1,25e1"}},
		{"amount", "0.125", []string{"0.125", "0,125", ".125", ",125"}},
		{"amount", "1.234", []string{"1.234"}},
		{"end_date", `"2027-03-31"`, []string{
			"2027-03-31", "2027-3-31", "2027/03/31", "2027.03.31", "20270331", "31/03/2027", "3/31/2027", "31.3.2027", "31-03-2027",
			"31 March 2027", "31-MAR-2027", "Mar 31, 2027", "Mar. 31 2027", "Wednesday, March 31st, 2027", "31st of March 2027", "2027-Mar-31",
			"2027-03-31 00:00:00", "2027-03-31T00:00:00.000Z", "3/31/2027 12:00 AM", "31/03/2027 0:00",
		}},
		{"end_date", `"2027-09-09"`, []string{"09/09/2027", "9 Sept 2027"}},
		{"signed_at", `"2027-03-31T21:05:00Z"`, []string{
			"2027-03-31T21:05:00Z", "2027-03-31 21:05:00", "2027-03-31 21:05", "2027-03-31 23:05:00+02", "2027-03-31T21:05:00.000+0000",
			"2027-03-31 21:05:00 UTC", "2027-03-31 16:05:00 -05:00", "3/31/2027 9:05 PM", "31.03.2027, 21:05", "March 31, 2027 at 9:05 p.m.",
			"Wed, 31 Mar 2027 21:05:00 GMT", "1 Apr 2027 02:35 GMT+5:30",
		}},
		{"signed_at", `"2027-03-31T21:05:00Z"`, []string{
			"Wed Mar 31 2027 17:05:00 GMT-0400 (EDT)", "Wed Mar 31 2027 23:05:00 GMT+0200 (Central European Summer Time)",
			"2027-03-31 05:05:00 PM US/Eastern", "2027-03-31 17:05 America/New_York", "2027-03-31 16:05 EST", "2027-03-31 5:05pm EDT",
			"2027-03-31 2:05 PM PT", "2027-03-31 23:05 (CEST)", "2027-03-31T23:05+02:00[Europe/Paris]", "2027-03-31 17:05:00 -0400 EDT",
			"Wed Mar 31 17:05:00 EDT 2027", "Wed Mar 31 21:05:00 +0000 2027", "2027-04-01 02:35 Asia/Kolkata",
			"1806527100", "1806527100.000", "1806527100000", "1806527100000000",
		}},
		{"signed_at", `"2027-03-31T21:05:00.25Z"`, []string{"1806527100.25", "1806527100250"}},
		{"signed_at", "null", []string{"0000-00-00", "0000-00-00 00:00:00"}},
		{"end_date", "null", []string{"0000-00-00"}},
		{"end_date", `"1960-01-01"`, []string{"-315619200", "-315619200000"}},
		{"tags", `["a","b c"]`, []string{"a;b c", " a ; b c; ", "a\nb c"}},
		{"tags", `["a, b","c"]`, []string{"a, b;c"}},
		{"tags", `["a"]`, []string{"a"}},
		{"signed_at", `"2027-03-31T00:00:00Z"`, []string{"2027-03-31", "31/03/2027"}},
	} {
		for _, spelling := range c.spellings {
			expect(t, oneColumn(c.field, spelling), Options{}, holding(c.field, c.want)...)
		}
	}
}

func TestWhatIsNoSpellingIsLeftToTheField(t *testing.T) {
	for field, cells := range map[string][]string{
		"active":    {"maybe", "2"},
		"seats":     {"1.5", "twelve"},
		"amount":    {"1,23,4", "1.234.5", "12 34", "1,234 567", "15%", "(12", "--1", ".", "$"},
		"end_date":  {"2027-02-30", "31/04/2027", "13/13/2027", "March 2027", "46477", "31 Smarch 2027", "1/13/202"},
		"signed_at": {"2027-03-31 25:00", "31/03/2027 13:00 PM", "2027-03-31 09:00 sharp", "202703311430", "12345678901234"},
		"tags":      {"a|b", "{a,b}", "[a]"},
	} {
		for _, cell := range cells {
			expectRefusal(t, oneColumn(field, cell), Options{}, 2, " is not ")
		}
	}
}

func TestAmbiguityIsSettled(t *testing.T) {
	for _, c := range []struct {
		field       string
		options     Options
		cells, want []string
	}{
		{"end_date", Options{}, []string{"03/04/2027", "2027-01-02", "13/04/2027"}, []string{`"2027-04-03"`, `"2027-01-02"`, `"2027-04-13"`}},
		{"end_date", Options{}, []string{"04/13/2027", "03/04/2027"}, []string{`"2027-04-13"`, `"2027-03-04"`}},
		{"end_date", Options{DateOrder: "mdy"}, []string{"03/04/2027", "3/4/68", "4-Mar-69"}, []string{`"2027-03-04"`, `"2068-03-04"`, `"1969-03-04"`}},
		{"signed_at", Options{DateOrder: "dmy"}, []string{"03/04/2027 9:00"}, []string{`"2027-04-03T09:00:00Z"`}},
		{"amount", Options{}, []string{"1,234", "7", "2.5"}, []string{"1234", "7", "2.5"}},
		{"amount", Options{}, []string{"1,234", "1.234", "2,5"}, []string{"1.234", "1234", "2.5"}},
		{"amount", Options{Decimal: "comma"}, []string{"-1.234"}, []string{"-1234"}},
		{"tags", Options{}, []string{"a, b", "c;d"}, []string{`["a, b"]`, `["c","d"]`}},
		{"tags", Options{ListSeparator: "comma"}, []string{`a, ""b, c""`, "d;e"}, []string{`["a","b, c"]`, `["d;e"]`}},
		{"seats", Options{Decimal: "point"}, []string{"1,000"}, []string{"1000"}},
	} {
		expect(t, oneColumn(c.field, c.cells...), c.options, holding(c.field, c.want...)...)
	}
}

func TestOtherColumnsSettleWhatTheTypeAgreesWith(t *testing.T) {
	for _, file := range []string{"seats|amount\n1,200|2.5", "seats|amount\n1.200|2,5"} {
		expect(t, file, Options{}, `{"amount":2.5,"seats":1200}`)
	}
	expect(t, "amount;rate\n1.200;2.5", Options{}, `{"amount":1.200,"rate":2.5}`)
	for _, file := range []string{"seats|amount\n1.200|2.5", "seats|amount|rate\n1,200|2.5|2,5", "rate|amount\n1,200|2.5"} {
		expectRefusal(t, file, Options{}, 2, "--decimal")
	}
}

func TestAmbiguityIsRefused(t *testing.T) {
	for _, c := range []struct {
		file    string
		options Options
		line    int
		message string
	}{
		{
			oneColumn("end_date", "01/01/2027", "03/04/2027", "2027-04-13"), Options{}, 3,
			`end_date: "03/04/2027" is ambiguous: give --date-order dmy if it is 2027-04-03, or --date-order mdy if it is 2027-03-04`,
		},
		{oneColumn("amount", "1,234"), Options{}, 2, "give --decimal point if it is 1234, or --decimal comma if it is 1.234"},
		{oneColumn("amount", "1.234", "1,234"), Options{}, 3, `"1,234" is ambiguous`},
		{oneColumn("tags", "a, b"), Options{}, 2, `give --list-separator semicolon if it is ["a, b"], or --list-separator comma if it is ["a","b"]`},
		{oneColumn("signed_at", "1806527100", "253402300799"), Options{}, 3, "would be Unix milliseconds, but line 2 has Unix seconds"},
		{oneColumn("end_date", "1806527100"), Options{}, 2, "has a time of day"},
		{oneColumn("id", "a", "3.91E+16"), Options{}, 3, `id: "3.91E+16" has lost digits`},
		{"id;name\n3,91E+16;a", Options{}, 2, "has lost digits"},
		{`{"id": 3.91e+16}`, Options{}, 1, "has lost digits"},
		{oneColumn("seats", "1.000"), Options{}, 2, "--decimal"},
		{"amount,rate\n1.234,\n,\"0,5\"\n", Options{}, 2, `amount: "1.234" is ambiguous`},
		{"id;amount\na;1.234\n", Options{}, 2, `amount: "1.234" is ambiguous`},
		{oneColumn("end_date", "31/03/27"), Options{}, 2, "a year of two digits; write four, or give --date-order"},
		{oneColumn("end_date", "2027-03-31 09:00"), Options{}, 2, "has a time of day"},
		{oneColumn("end_date", "13/04/2027", "04/13/2027"), Options{}, 3, `has the month first, but "13/04/2027" on line 2 has the day first`},
		{oneColumn("amount", "1.5", "1,5"), Options{}, 3, `has a decimal comma, but "1.5" on line 2 has a decimal point`},
		{oneColumn("amount", "1.5"), Options{Decimal: "comma"}, 2, "does not have a decimal comma, as --decimal comma says"},
		{oneColumn("amount", "$5", "6", "€7"), Options{}, 4, "another currency than the $ on line 2"},
	} {
		expectRefusal(t, c.file, c.options, c.line, c.message)
	}
}

func TestLookAheadIsBounded(t *testing.T) {
	dates := slices.Repeat([]string{"03/04/2027"}, lookAheadRows)
	want := slices.Repeat([]string{`"2027-04-03"`}, lookAheadRows)
	expect(t, oneColumn("end_date", append(dates, "13/04/2027")...), Options{}, holding("end_date", append(want, `"2027-04-13"`)...)...)
	expectRefusal(t, oneColumn("end_date", append(dates, "03/04/2027", "13/04/2027")...), Options{}, 2, "--date-order")

	wide := strings.Repeat("03/04/2027,"+strings.Repeat("x", maxRecord/2)+"\n", 2*lookAheadBytes/maxRecord)
	expectRefusal(t, "end_date,name\n"+wide+"13/04/2027,\n", Options{}, 2, "--date-order")
}

func TestLateDecimalCommasUndoAPresumption(t *testing.T) {
	start := "amount,rate\n" + strings.Repeat("1.234,\n", 2*lookAheadRows)
	for _, last := range []string{`"1,5",`, `,"1,5"`} {
		if _, err := read(strings.NewReader(start+last), Options{}); err == nil || !strings.Contains(err.Error(), `amount: "1.234" is ambiguous`) {
			t.Errorf("ending in %s: got %v", last, err)
		}
	}
	if _, err := read(strings.NewReader(start+"2.5,\n"+`,"1,5"`), Options{}); err != nil {
		t.Errorf("a column that has proved its points was refused: %v", err)
	}
}

func TestAListOverRepeatedColumns(t *testing.T) {
	want := []string{`{"id":"a","tags":["x;y","z"]}`, `{"id":"b","tags":["ui"]}`, `{"id":"c","tags":null}`}
	expect(t, "Tags,id,Tags,Tags\nx;y,a,z,\n,b,,ui\n,c,,\n", Options{}, want...)
	expect(t, oneSheet("Tags|id|Tags|Tags", "x;y|a|z", "|b||ui", "|c"), Options{}, want...)
	if got, _ := infer(t, "name,Labels,Labels\na,x,y\nb,x,\n", Options{}); got != "name: text; labels: list" {
		t.Errorf("got %s", got)
	}
}

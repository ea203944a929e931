package tabular

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// The styles of the workbooks here, by number: none, a built-in date, and then these.
var formatCodes = []string{`yyyy\-mm\-dd\ hh:mm`, `00000\-0000`, `[Red]0.0\ &quot;days&quot;`, `[h]:mm`, `[$-409]mmm`}

// workbookParts makes a workbook of sheets, each given as its attributes and then its XML.
func workbookParts(sheets ...string) map[string]string {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s" Target="%s"/>`, id, kinds+kind, target)
	}
	var codes, styles, tabs, links string
	for i, code := range formatCodes {
		codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, 164+i, code)
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, 164+i)
	}
	parts := map[string]string{
		"_rels/.rels":   "<Relationships>" + link("a", "officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/styles.xml": `<styleSheet><numFmts>` + codes + `</numFmts><cellXfs><xf/><xf numFmtId="14"/>` + styles + `</cellXfs></styleSheet>`,
		"xl/texts.xml":  `<sst><si/><si><r><t>東</t></r><r><t>京_x000D_` + "\n" + `_x005F_x0041_</t></r><rPh><t>トウ</t></rPh></si></sst>`,
	}
	for i := 0; i < len(sheets); i += 2 {
		tabs += fmt.Sprintf(`<sheet %s r:id="s%d"/>`, sheets[i], i)
		links += link(fmt.Sprint("s", i), "worksheet", fmt.Sprintf("/xl/%d.xml", i))
		parts[fmt.Sprintf("xl/%d.xml", i)] = "<worksheet>" + sheets[i+1] + "</worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="r"><workbookPr/><sheets>` + tabs + `</sheets></workbook>`
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + link("b", "styles", "styles.xml") + link("c", "sharedStrings", "texts.xml") + "</Relationships>"
	return parts
}

func zipped(parts map[string]string, method uint16) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		_, _ = io.WriteString(part, content)
	}
	_ = w.Close()
	return file.String()
}

func workbook(sheets ...string) string { return zipped(workbookParts(sheets...), zip.Store) }

// grid takes rows with | between their cells, which are text unless they are XML.
func grid(rows ...string) string {
	var b strings.Builder
	for _, row := range rows {
		b.WriteString("<row>")
		for cell := range strings.SplitSeq(row, "|") {
			if !strings.HasPrefix(cell, "<") {
				cell = `<c t="inlineStr"><is><t>` + cell + `</t></is></c>`
			}
			b.WriteString(cell)
		}
		b.WriteString("</row>")
	}
	return "<sheetData>" + b.String() + "</sheetData>"
}

func styled(style int, number string) string {
	return fmt.Sprintf(`<c s="%d"><v>%s</v></c>`, style, number)
}

func oneSheet(rows ...string) string { return workbook(`name="A"`, grid(rows...)) }

// sameAs expects a file to give the records of a clean CSV file.
func sameAs(t *testing.T, file string, options Options, csv string) {
	t.Helper()
	want, err := read(strings.NewReader(csv), Options{})
	if err != nil || len(want) == 0 {
		t.Fatalf("%q gives %v, %v", csv, want, err)
	}
	if got, err := read(strings.NewReader(file), options); err != nil || !slices.Equal(got, want) {
		t.Errorf("\n got %s, %v\nwant %s", got, err, want)
	}
}

func TestCellsGiveWhatTheyHold(t *testing.T) {
	for _, c := range [][3]string{
		{"amount", styled(0, "1.1000000000000001"), "1.1"},
		{"amount", styled(0, "0.30000000000000004"), "0.3"},
		{"amount", `<c><f>1.1*3</f><v>3.3000000000000003</v></c>`, "3.3"},
		{"amount", styled(0, "0.33333333333333331"), "0.333333333333333"},
		{"name", `<c t="inlineStr"><v>1.0</v><is><t>1.</t></is></c>`, "1."},
		{"name", `<c t="inlineStr"><v>alone</v></c>`, "alone"},
		{"amount", styled(0, "1234567890.12345678901234"), "1234567890.12345678901234"},
		{"amount", styled(0, "1.5E-7"), "0.00000015"},
		{"amount", styled(4, "2.75"), "2.75"},
		{"amount", "1.234,5", "1234.5"},
		{"seats", styled(0, "9007199254740993"), "9007199254740993"},
		{"seats", styled(0, "12.0"), "12"},
		{"seats", `<c><f>1+2</f><v>3</v></c>`, "3"},
		{"name", "007", "007"},
		{"name", styled(3, "12345678"), "01234-5678"},
		{"name", styled(0, "1.23456789012E+20"), "123456789012000000000"},
		{"name", styled(5, "1.5"), "36:00:00"},
		{"name", styled(1, "46477"), "2027-03-31"},
		{"name", `<c t="s"><v>1</v></c>`, "\"東京\n_x0041_\""},
		{"name", `<c t="str"><f>""</f><v></v></c>`, ""},
		{"end_date", styled(1, "46480"), "2027-04-03"},
		{"end_date", styled(6, "59"), "1900-02-28"},
		{"end_date", styled(2, "61"), "1900-03-01"},
		{"end_date", `<c t="d"><v>2027-03-31T00:00:00</v></c>`, "2027-03-31"},
		{"signed_at", styled(2, "46477.395833333328"), "2027-03-31T09:30:00Z"},
		{"signed_at", styled(2, "46477.99999999999"), "2027-04-01T00:00:00Z"},
		{"active", `<c t="b"><v>0</v></c>`, "false"},
		{"extra", `<c t="b"><v>1</v></c>`, "true"},
		{"yearly", `<c t="e"><v>#N/A</v></c>`, ""},
	} {
		sameAs(t, oneSheet("id|"+c[0], "a|"+c[1]), Options{}, "id,"+c[0]+"\na,"+c[2])
	}
	parts := workbookParts(`name="A"`, grid("end_date|seats", styled(1, "45015")+"|"+styled(0, "1")))
	parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "<workbookPr", `<workbookPr date1904="1"`, 1)
	sameAs(t, zipped(parts, zip.Deflate), Options{}, "end_date,seats\n2027-03-31,1")
	// A number is never in doubt, though these would be as text.
	sameAs(t, oneSheet("amount|rate", styled(0, "1.234")+"|2,5"), Options{}, "amount,rate\n1.234,2.5")
}

// The file was written by excelize, and has a sheet of notes and a merged title above a table at B4.
func TestAWorkbookFromAnotherProgram(t *testing.T) {
	file, err := os.ReadFile("testdata/contracts.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	sameAs(t, string(file), Options{}, `id,name,end_date,signed_at,amount,active
00042,Müller GmbH,2027-04-03,2026-03-15T09:30:00Z,1234.567,true
00043,"Acme, Inc.",,2026-11-02T17:05:10Z,-99.95,false`)
}

func TestChoosingASheet(t *testing.T) {
	notes, first, second := grid("Read me", "Name|is the|customer's"), grid("id|name", "a|x"), grid("Title", "ID|Name", "b|y")
	sameAs(t, workbook(`name="Notes"`, notes, `name="Old" state="hidden"`, second, `name="New"`, first, `name="Empty"`, grid()), Options{}, "id,name\na,x")
	both := workbook(`name="2026"`, first, `name="Next year"`, second, `name="Empty"`, grid())
	sameAs(t, both, Options{Sheet: "next YEAR"}, "id,name\nb,y")
	expectRefusal(t, both, Options{}, 0, `give --sheet with one of "2026", "Next year"`)
	expectRefusal(t, both, Options{Sheet: "2028"}, 0, `has no sheet "2028"`)
	expectRefusal(t, both, Options{Sheet: "Empty"}, 0, "is empty")
	expectRefusal(t, "id\na", Options{Sheet: "A"}, 0, "not an .xlsx workbook")
}

func TestAnOptionErrorSaysWhatSettlesIt(t *testing.T) {
	for file, want := range map[string]string{
		"end_date\n03/04/2027": "date_order [{dmy 2027-04-03} {mdy 2027-03-04}]",
		"end_date\n03/04/27":   "date_order []",
		"amount\n\"1,234\"":    "decimal [{point 1234} {comma 1.234}]",
		"name\nCaf\xe9":        "encoding []",
		"id,name,\"A, b\"\n":   "ignore [{A b }]",
		workbook(`name="A"`, grid("id"), `name="B"`, grid("id|name")): "sheet [{A id} {B id, name}]",
	} {
		_, err := read(strings.NewReader(file), Options{})
		if e, ok := errors.AsType[*OptionError](err); !ok || fmt.Sprint(e.Option, " ", e.Readings) != want {
			t.Errorf("got %#v of %v, want %s", e, err, want)
		}
	}
}

func TestIgnoringColumns(t *testing.T) {
	options := Options{Ignore: []string{"my remarks", "amount"}}
	for _, file := range []string{
		"My_Remarks,id,amount,name\nhello,a,lots,x",
		`{"myRemarks": [1], "id": "a", "name": "x"}`,
		oneSheet("My remarks|id|amount|name", `hello|a|<c t="e"><v>#REF!</v></c>|x`),
	} {
		sameAs(t, file, options, "id,name\na,x")
	}
	expectRefusal(t, "id,amount\na,1", Options{Ignore: []string{"amuont"}}, 1, `did you mean "amount"`)
	expectRefusal(t, "id\na", Options{Ignore: []string{"id"}}, 1, "no column to load")
}

func TestFullWidthDigits(t *testing.T) {
	sameAs(t, "name,amount,end_date\n１,－１２３４．５,２０２７／３／３１", Options{}, "name,amount,end_date\n１,-1234.5,2027-03-31")
}

func TestWorkbookRefusals(t *testing.T) {
	whole := oneSheet("id|name", "a|x", "b|yyyy")
	lying := func(size uint64) string {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		_, _ = w.CreateRaw(&zip.FileHeader{Name: "xl/0.xml", Method: zip.Deflate, UncompressedSize64: size})
		_ = w.Close()
		return file.String()
	}
	for _, c := range []struct {
		file    string
		line    int
		message string
	}{
		{oneSheet("id|amount", `a|<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`), 2, `amount: the cell holds the error "#DIV/0!"`},
		{oneSheet("id|amount", `a|<c><f>1+1</f><v/></c>`), 2, "has not been calculated"},
		{oneSheet("end_date", styled(0, "46477")), 2, "format the column as dates"},
		{oneSheet("end_date", styled(1, "46477.5")), 2, "has a time of day"},
		{oneSheet("end_date", styled(1, "60")), 2, "1900-02-29"},
		{oneSheet("end_date", "03/04/2027"), 2, "--date-order"},
		{oneSheet("amount", styled(1, "46477")), 2, "is not a number"},
		{oneSheet("id|name", `a|<c r="XFD2"><v>1</v></c>`), 2, "column 16384, which has no name"},
		{oneSheet("id|amount", "a|1", "Total|"+styled(0, "2")), 3, "looks like totals"},
		{oneSheet("id|name", styled(0, "3.9123456789012304E+16")+"|a"), 2, "has lost digits"},
		{oneSheet("id|name", styled(0, "4111111111111110")+"|a"), 2, "has lost digits"},
		{workbook(`name="A"`, grid("id|name", "a|x", "b")+`<mergeCells><mergeCell ref="B2:B3"/></mergeCells>`), 2, `"B2:B3" are merged`},
		{oneSheet(), 0, "the workbook is empty"},
		{zipped(map[string]string{"a.csv": "id"}, zip.Store), 0, "no .xlsx workbook"},

		{whole[:len(whole)-30], 0, "damaged"},
		{strings.Replace(whole, "yyyy", "yyyz", 1), 0, "checksum"},
		{workbook(`name="A"`, strings.TrimSuffix(grid("id", "a"), "</sheetData>")), 0, "damaged"},
		{oneSheet("id", `<c t="s"><v>9</v></c>`), 0, "a cell in row 2 cannot be read"},

		{lying(2 << 30), 0, "unpacks to more than 1 GB"},
		{lying(500 << 20), 0, "200 times its size"},
		{oneSheet("id", strings.Repeat("x", 5<<20)), 0, "more than 4 MB"},
		{oneSheet("id", strings.Repeat("x", 2<<20)), 2, "longer than 1 MB"},
		{zipSignature + strings.Repeat("x", 50<<20), 0, "larger than 50 MB"},
	} {
		expectRefusal(t, c.file, Options{}, c.line, c.message)
	}
}

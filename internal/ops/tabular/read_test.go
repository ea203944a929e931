package tabular

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

var contract = func() *value.Object {
	o := value.NewObject("contract")
	for _, f := range []struct {
		name string
		kind value.Kind
	}{
		{"name", value.Text}, {"end_date", value.Date}, {"amount", value.Decimal}, {"rate", value.Decimal}, {"seats", value.Integer},
		{"active", value.Boolean}, {"signed_at", value.Datetime}, {"tags", value.List}, {"extra", value.JSON},
	} {
		o.Add(&value.Field{Name: f.name, Type: value.TypeOf(f.kind)})
	}
	o.Add(&value.Field{Name: "yearly", Type: value.TypeOf(value.Decimal), Formula: true})
	return o
}()

// read returns each record as a JSON object, with its values as their fields would take them.
func read(r io.Reader, options Options) (all []string, _ error) {
	for in, err := range Read(r, contract, options) {
		if err != nil {
			return all, err
		}
		if in.LeftOut != "" {
			continue
		}
		fields := map[string]value.Value{}
		for i, name := range in.Names {
			if f := contract.Stored(name); f != nil {
				if fields[name], err = f.Accept(in.Values[i], time.UTC); err != nil {
					return all, refuse(in.Place, "%w", err)
				}
			}
		}
		all = append(all, value.NewMap(fields).String())
	}
	return all, nil
}

func expect(t *testing.T, file string, options Options, want ...string) {
	t.Helper()
	// Nothing may depend on where one read ends and the next begins.
	for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
		if got, err := read(r, options); err != nil || !slices.Equal(got, want) {
			t.Errorf("%.200q:\n got %.300s, %v\nwant %.300s", file, got, err, want)
			return
		}
	}
}

func expectRefusal(t *testing.T, file string, options Options, line int, message string) {
	t.Helper()
	_, err := read(strings.NewReader(file), options)
	e, ok := errors.AsType[*records.InputError](err)
	if !ok || !errors.Is(err, store.ErrRejected) {
		t.Errorf("%.200q: got %v, want a refusal", file, err)
	} else if e.Place != line || !strings.Contains(err.Error(), message) {
		t.Errorf("%.200q:\n got line %d: %v\nwant line %d: %s", file, e.Place, err, line, message)
	}
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, s string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(s)
	return encoded
}

const clean = "id,name,end_date,amount\nc1,\"Café, \"\"A\"\"\nfloor 2\",2027-03-31,1200.50\nc2,,,\n"

var savedFiles = map[string]string{
	"clean":                  clean,
	"no last line end":       strings.TrimSuffix(clean, "\n"),
	"byte-order mark":        "\uFEFF" + clean,
	"UTF-16LE":               utf16(unicode.LittleEndian, unicode.UseBOM, clean),
	"UTF-16BE":               utf16(unicode.BigEndian, unicode.UseBOM, clean),
	"CRLF":                   strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                     strings.ReplaceAll(clean, "\n", "\r"),
	"semicolons":             "id;name;end_date;amount\nc1;\"Café, \"\"A\"\"\nfloor 2\";31.03.2027;1.200,50\nc2;;;\n",
	"tabs":                   "id\tname\tend_date\tamount\nc1\t\"Café, \"\"A\"\"\nfloor 2\"\t2027-03-31\t1,200.50\nc2\t\t\t\n",
	"pipes":                  "id|name|end_date|amount\nc1|\"Café, \"\"A\"\"\nfloor 2\"|2027-03-31|1200.50\nc2|||\n",
	"sep line":               "sep=~\r\nid~name~end_date~amount\nc1~\"Café, \"\"A\"\"\nfloor 2\"~2027-03-31~1200.50\nc2~~~\n",
	"headings":               strings.Replace(clean, "id,name,end_date,amount", "ID, Name ,\"End\nDate\",AMOUNT", 1),
	"camel case":             strings.Replace(clean, "end_date", "endDate", 1),
	"padding":                "id , name , end_date , amount\n c1 , \"Café, \"\"A\"\"\nfloor 2\" ,\t2027-03-31\u00a0, \" 1200.50\"\nc2 , , , \n",
	"all quoted":             "\"id\",\"name\",\"end_date\",\"amount\"\n\"c1\",\"Café, \"\"A\"\"\nfloor 2\",\"2027-03-31\",\"1200.50\"\n\"c2\",\"\",\"\",\"\"\n",
	"empty rows":             "\n,,,\n" + strings.Replace(clean, "c2", "\n , ,,\nc2", 1) + ",,,\n\n",
	"empty columns":          ",id,name,end_date,amount,,\n,c1,\"Café, \"\"A\"\"\nfloor 2\",2027-03-31,1200.50,,\n,c2,,,,,\n",
	"rows end in a comma":    "id,name,end_date,amount\nc1,\"Café, \"\"A\"\"\nfloor 2\",2027-03-31,1200.50,\nc2,,,,\n",
	"header ends in a comma": strings.Replace(clean, "amount", "amount,", 1),
	"title":                  "[Draft] Contracts,,,\n\"Big\" ones; or not\nName,Quarterly report\n\n" + clean,
	"header again":           strings.Replace(clean, "c2", "id,name,end_date,amount\nc2", 1),
	"words for null":         strings.Replace(clean, "c2,,,", `c2,,N/A,\N`, 1),
	"JSON": `[{"id": "c1", "name": "Café, \"A\"\nfloor 2", "end_date": "2027-03-31", "amount": 1200.50},
		{"amount": null, "id": "c2", "name": null, "end_date": ""}]`,
	"JSON Lines": "\uFEFF" + `{"ID": "c1", "Name": "Caf\u00e9, \"A\"\nfloor 2", "End Date": "3/31/2027", "amount": "1,200.50"}` + "\r\n\r\n" +
		`{"id": "c2", "name": null, "end_date": null, "amount": null}`,
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, file := range savedFiles {
		t.Run(name, func(t *testing.T) {
			expect(t, file, Options{},
				`{"amount":1200.50,"end_date":"2027-03-31","id":"c1","name":"Café, \"A\"\nfloor 2"}`,
				`{"amount":null,"end_date":null,"id":"c2","name":null}`)
		})
	}
}

func TestRecords(t *testing.T) {
	for _, c := range []struct {
		file    string
		options Options
		want    []string
	}{
		{"id,name\n", Options{}, nil},
		{" [ ]\n", Options{}, nil},
		{"", Options{Format: "jsonl"}, nil},
		{"{\n\"id\": 7\n}", Options{Format: "json"}, []string{`{"id":"7"}`}},
		{"{Report}\nid\na", Options{Format: "csv"}, []string{`{"id":"a"}`}},
		{"name,seats\nLease,1\nTotal,5\nLoan,2\n", Options{}, []string{`{"name":"Lease","seats":1}`, `{"name":"Total","seats":5}`, `{"name":"Loan","seats":2}`}},
		{"Contracts\nname\nid;name\n", Options{}, []string{`{"name":"id;name"}`}},
		{"name\n007\nNULL\n5\" disk\n\" a \"\n'=1+1\n'tis", Options{}, []string{
			`{"name":"007"}`, `{"name":"NULL"}`, `{"name":"5\" disk"}`, `{"name":" a "}`, `{"name":"=1+1"}`, `{"name":"'tis"}`,
		}},
		{"tags,extra,yearly\n" + `"[""a""]","{""n"": 0.10}","1,234"`, Options{}, []string{`{"extra":{"n":0.10},"tags":["a"]}`}},
		{`{"amount": 1.234, "seats": 9007199254740993, "name": "", "active": 1, "extra": "[1]"}`, Options{Decimal: "comma"}, []string{
			`{"active":true,"amount":1.234,"extra":"[1]","name":"","seats":9007199254740993}`,
		}},
		{"name\nCaf\xe9 \x80", Options{Encoding: "windows-1252"}, []string{`{"name":"Café €"}`}},
		{"\uFEFFname\nCafé", Options{Encoding: "latin1"}, []string{`{"name":"Café"}`}},
		{utf16(unicode.LittleEndian, unicode.IgnoreBOM, "name\nCafé"), Options{Encoding: "utf-16le"}, []string{`{"name":"Café"}`}},
	} {
		expect(t, c.file, c.options, c.want...)
	}
}

func TestRefusals(t *testing.T) {
	long := strings.Repeat("x", maxRecord)
	for _, c := range []struct {
		file    string
		options Options
		line    int
		message string
	}{
		{" \n", Options{}, 1, "the file is empty"},
		{",,\n", Options{}, 1, "no header"},
		{"Report\nid,nmae,amount\n", Options{}, 2, `unknown column "nmae": contract has no such field; did you mean "name"?`},
		{"id;colour\na;b", Options{}, 1, `unknown column "colour"`},
		{"c1,Lease\nc2,Hosting\n", Options{}, 1, `unknown columns "c1"`},
		{"c1,Lease\nid,name\nc2,Hosting\n", Options{}, 1, `unknown columns "c1"`},
		{"// exported\n[{}]", Options{}, 1, `unknown column "// exported"`},
		{"id,colour,nmae,Remarks,colour\n", Options{}, 1, `unknown columns "colour", "nmae" (did you mean "name"?), "Remarks": contract has no such fields`},
		{"name,amount,end_date\nLease,1,\nTotal:,2,\n\n", Options{}, 3, "looks like totals"},
		{"id,name,Name\n", Options{}, 1, `the column name is repeated, as "name" and "Name"`},
		{"id,,name\na,b,c\n", Options{}, 2, `"b" is in column 2, which has no name`},
		{"id,name\n\"a\nb\",c\n\nd\n", Options{}, 5, "too few cells: 1, where the header has 2"},
		{"id,name\ra,b,c\r", Options{}, 2, "too many cells: 3, where the header has 2"},
		{"id,name,amount\na,b,1\nc,Lease, van,\n", Options{}, 3, "too many cells"},
		{"name,id\nLease, van,\na,b\n", Options{}, 3, "2 cells, where line 2 has 3"},
		{"id,name\na,\"b\nc,d\n", Options{}, 2, "the quote that opens cell 2 is never closed"},
		{"id,name\na,\"b\"c\n", Options{}, 2, `cell 2 goes on after its closing quote, with "c"`},
		{"name\na\n" + long + "xxx", Options{}, 3, "longer than 1 MB"},
		{"name\n\"" + strings.Repeat("x\n", maxRecord), Options{}, 2, "longer than 1 MB"},
		{"extra\n{a}", Options{}, 2, `extra: "{a}" is not valid JSON`},
		{"name\na\nCaf\xe9\n", Options{}, 3, "--encoding windows-1252"},
		{"name\nCaf\xe9\n", Options{Encoding: "utf-8"}, 2, "not valid UTF-8"},
		{"name\n\x81\n", Options{Encoding: "shift_jis"}, 2, "not valid text in the encoding"},
		{utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean), Options{}, 1, "--encoding utf-16le"},
		{utf16(unicode.LittleEndian, unicode.IgnoreBOM, `[{"id": "a"}]`), Options{}, 1, "--encoding utf-16le"},
		{"PK\x03\x04\x14\x00", Options{}, 0, "damaged or cut short"},
		{"\xD0\xCF\x11\xE0\xA1", Options{Encoding: "latin1"}, 0, "save it as .xlsx"},
		{clean, Options{Encoding: "klingon"}, 0, `--encoding cannot be "klingon"`},
		{clean, Options{DateOrder: "ymd"}, 0, "choose from dmy, mdy"},

		{"[\n{\"id\": \"a\"},\n{\n\"nmae\": 1}]", Options{}, 3, `did you mean "name"?`},
		{"[\r{\"id\": \"a\"},\r\r{\"seats\": \"x\"}]", Options{}, 4, `seats: "x" is not an integer`},
		{"[\r\n{\"id\": \"a\"},\r\n{\r\n\"id\": b}]", Options{}, 4, "not valid JSON: invalid character 'b'"},
		{"[\n{\"id\": \"a\"}\n{\"id\": \"b\"}]", Options{}, 3, "not valid JSON"},
		{"[{\"id\": \"a\"},\n]", Options{}, 2, "not valid JSON"},
		{"[{\"id\": \"a\"}}", Options{}, 1, "not valid JSON"},
		{"[{\"id\": \"a\"}", Options{}, 1, "cut short"},
		{"[{\"id\": \"a\"},", Options{}, 1, "cut short"},
		{"{\"id\": \"a\"}\n{\"id\": ", Options{}, 2, "cut short"},
		{"[]\n[]", Options{}, 2, "more after the end"},
		{"[\n[1]]", Options{}, 2, "a record must be an object"},
		{`[{"id": "a"}]`, Options{Format: "jsonl"}, 1, "a record must be an object"},
		{`{"id": "a", "id": "b"}`, Options{}, 1, "repeated"},
		{"{}\n{\"name\": \"Caf\xe9\"}", Options{}, 2, "--encoding"},
		{"[{},\n{\"name\": \"" + long + "\"}]", Options{}, 2, "longer than 1 MB"},
	} {
		expectRefusal(t, c.file, c.options, c.line, c.message)
	}
}

// A file that breaks off must not pass for a short one, or for a bad one.
func TestReadErrorsArePassedOn(t *testing.T) {
	broken := errors.New("broken")
	for _, start := range []string{
		"", "id,name\n", "id,name\n" + strings.Repeat("a,b\n", headSize) + "a", "[" + strings.Repeat("{},", headSize) + "{", "[]" + strings.Repeat(" ", headSize),
	} {
		_, err := read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), Options{})
		if !errors.Is(err, broken) || errors.Is(err, store.ErrRejected) {
			t.Errorf("%.20q: got %v", start, err)
		}
	}
}

func TestReadingStopsWhenAsked(t *testing.T) {
	for _, file := range []string{"end_date\n2027-03-31\n2027-03-31\n", "end_date\n3/4/2027\n3/4/2027\n13/4/2027\n"} {
		// The runtime panics if the iterator goes on.
		for in, err := range Read(strings.NewReader(file), contract, Options{}) {
			if err != nil || in.Place != 2 {
				t.Errorf("%q begins with %+v, %v", file, in, err)
			}
			break
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const rows = 10_000
	for _, c := range []struct{ name, header, row string }{
		{"clean", "id,name,end_date,amount,active,signed_at\n", "c123456,Office cleaning,2027-03-31,14400.50,true,2026-03-31T09:00:00Z\n"},
		{"respelled", "ID;Name;End Date;Amount;Active\r\n", "c123456;\"Office cleaning\";31.03.2027;14.400,50;WAHR\r\n"},
		{"jsonl", "", `{"id":"c123456","name":"Office cleaning","end_date":"2027-03-31","amount":14400.50,"active":true}` + "\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := c.header + strings.Repeat(c.row, rows)
			b.ReportAllocs()
			for b.Loop() {
				for _, err := range Read(strings.NewReader(file), contract, Options{}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

func BenchmarkReadLongRows(b *testing.B) {
	file := "name\n" + strings.Repeat(strings.Repeat("x", 1_000_000)+"\n", 10)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if _, err := read(strings.NewReader(file), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

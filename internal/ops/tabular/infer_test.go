package tabular

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// infer returns the fields as YAML on one line, once it has seen the file load into them.
func infer(t *testing.T, file string, options Options) (string, Inference) {
	t.Helper()
	in, err := Infer(strings.NewReader(file), "thing", options)
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	text := spec.DraftObject("thing", in.Fields)
	_, project, err := spec.Load([]spec.File{{Name: "thing.yaml", Text: text}})
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	thing := project.Objects["thing"]
	options.Rename = slices.Concat(options.Rename, in.Rename)
	for record, err := range Read(strings.NewReader(file), thing, options) {
		for i := 0; i < len(record.Names) && err == nil; i++ {
			if f := thing.Field(record.Names[i]); !f.Stamp {
				_, err = f.Accept(record.Values[i], time.UTC)
			}
		}
		if err != nil {
			t.Fatalf("%q does not load into\n%s: %v", file, text, err)
		}
	}
	_, fields, _ := strings.Cut(strings.TrimSpace(text), "fields:\n  ")
	return strings.ReplaceAll(fields, "\n  ", "; "), in
}

func TestAColumnGetsTheNarrowestTypeThatLosesNothing(t *testing.T) {
	for cells, want := range map[string]string{
		"1|-20|n/a":                            "integer",
		"0|1":                                  "integer",
		"1|2.5":                                "decimal",
		"1.234,50|7":                           "decimal",
		"$5|$7":                                "decimal",
		"99999999999999999999":                 "decimal",
		"007|12":                               "text",
		"+4930123456":                          "text",
		"Yes|no|":                              "boolean",
		"31.03.2027|2027-04-01|1 May 2027":     "date",
		"2027-03-31|2027-03-31 09:30":          "datetime",
		"2027-02-30":                           "text",
		`["a"]|[]`:                             "list",
		`{"a": 1}|[2]`:                         "json",
		"|":                                    "text  # the file has no value to tell its type by",
		"2027-01-01|TBD|2027-01-02|2027-01-03": `text  # date, but for "TBD" on line 3`,
	} {
		file := "id\tv\nr\t" + strings.ReplaceAll(cells, "|", "\nr\t") + "\n"
		if got, _ := infer(t, file, Options{}); got != "v: "+want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}

func TestInferringFromFilesAsPeopleSaveThem(t *testing.T) {
	for file, want := range map[string]string{
		"\ufeffContracts, March\r\n\r\nName;Fällig am;Größe (m²)\r\na;31.03.2027;1,5\r\nb;01.04.2027;2,5\r\n": "name: text; fallig_am: date; grosse_m: decimal",
		"name\tnotes\na\tone, two, three, four\nb\tfive\n":                                                    "name: text; notes: text",
		"ID,Created At,zipCode,Order No,xmin\n1,2027-01-01,10115,7,2\n":                                       "zip_code: text; order_no: text; xmin_2: integer",
		"名前,年齢,2027 Budget\na,3,4\n":                                                                          "x: text; x_2: integer; x_2027_budget: integer",
		`[{"a": 1, "名": true}, {"a": 1.5, "tags": ["x"], "名": false}]`:                                        "a: decimal; x: boolean; tags: list",
		oneSheet("Our plans", "name|seats", "a|3"):                                                            "name: text; seats: integer",
	} {
		if got, _ := infer(t, file, Options{}); got != want {
			t.Errorf("%.60q:\n got %s\nwant %s", file, got, want)
		}
	}
}

func TestInferringTheID(t *testing.T) {
	const file = "Name,Contract No\na,7\n"
	if _, in := infer(t, file, Options{}); in.HasID || in.LikelyID != "Contract No" {
		t.Errorf("got %+v", in)
	}
	if got, in := infer(t, file, Options{Rename: []string{"contract no=id", "Name=title"}}); !in.HasID || got != "title: text" {
		t.Errorf("got %s, %+v", got, in)
	}
}

func TestInferringRefuses(t *testing.T) {
	for file, want := range map[string]string{
		"a,2027-03-31\nb,2027-04-01\n": "is a value, where a heading should be",
		"End Date,end_date\na,b\n":     "is repeated",
		"":                             "the file is empty",
	} {
		if _, err := Infer(strings.NewReader(file), "thing", Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestRenamingColumns(t *testing.T) {
	expect(t, "No.,Näme\nc1,a\n", Options{Rename: []string{"no.=id"}}, `{"id":"c1","name":"a"}`)
	expect(t, "Amount,Amount %\n5,2\n", Options{Rename: []string{"Amount %=rate"}}, `{"amount":5,"rate":2}`)
	expect(t, `{"key": "c1"}`, Options{Rename: []string{"key=id"}}, `{"id":"c1"}`)
	for rename, want := range map[string]string{"no": "takes HEADING=FIELD", "nr=id": "no such column", "no=nmae": `did you mean "name"`, "no=name": "is repeated"} {
		if _, err := read(strings.NewReader("no,name\nc1,a\n"), Options{Rename: []string{rename}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rename, err, want)
		}
	}
}

func FuzzInfer(f *testing.F) {
	for _, file := range []string{"Name;Größe\na;1,5\n", "a\n1\n2\n3\n\"x\ny: #\"\n", `{"": 1, "#": [], "id": "a"}`, "id\n"} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		in, err := Infer(strings.NewReader(file), "thing", Options{})
		if err != nil || len(in.Fields) > 250 {
			return
		}
		text := spec.DraftObject("thing", in.Fields)
		if _, _, err := spec.Load([]spec.File{{Name: "thing.yaml", Text: text}}); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	})
}

package spec

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestYAMLRefusals(t *testing.T) {
	const flow = "kind: flow\nname: f\nsteps:\n"
	testRefusals(t, "", map[string]refusal{
		"no kind":        {"‸name: x", "needs a kind"},
		"no name":        {"‸kind: flow", "needs a name"},
		"misspelt kind":  {"‸knid: flow\nname: f", `did you mean "kind"`},
		"unknown kind":   {"kind: ‸objcet\nname: a\n---\nkind: flow\nname: f\nobject: a\nsteps: [stop: true]", `did you mean "object"`},
		"not a mapping":  {"‸- kind: flow", "a document is a mapping"},
		"repeated key":   {"kind: object\nname: a\n‸name: b", "already set on line 2"},
		"repeated name":  {"kind: object\nname: a\n---\nkind: object\nname: ‸a", "already defined at p.yaml:1:1"},
		"two settings":   {"kind: settings\n---\n‸kind: settings", "one settings document"},
		"tag":            {flow + "  - if: ‸!done\n    then: []", "write not in place of !"},
		"tags":           {flow + "  - {if: ‸!done, then: []}\n  - if: ‸!(a || b)\n    then: ‸!!seq []\n  - fail: ${‸x}", "tag | tag | tag | x"},
		"tag and anchor": {flow + "  - if: ‸!a && !b\n    then: []", "tag"},
		"tab in a value": {flow + "  - fail: a‸\tb", "a tab cannot"},
		"tab in quotes":  {flow + "  - fail: |\n      a\tb\n  - fail: \"a‸\tb\"\n  - stop: true", "a tab cannot"},
		"empty item":     {flow + "‸-\nstop: true", "item is empty"},
		"tab to indent":  {"kind: object\nname: a\nfields:\n  x: text\n\t‸y: text", "indent with spaces"},
		"no-break space": {"kind: object\nname: a\n‸description:\u00a0b\nfields: {x: text}", "no-break space"},
		"control":        {"kind: ‸\x00", "U+0000"},

		"cut expression":     {flow + "  - fail: Invoice ‸#${run.id}", "drops the rest"},
		"cut number":         {flow + "  - fail: Invoice ‸#12", "drops the rest"},
		"cut before a space": {flow + "  - fail: Invoice ‸# ${run.id}", "drops the rest"},
		"cut to nothing":     {flow + "  - fail: ‸#12 is late", "drops the rest"},
		"cut predicate":      {flow + "  - if: any([1], ‸# > 0)\n    then: []", "drops the rest"},
		"cut string":         {flow + "  - if: run.id == \"a ‸# b\"\n    then: []", "drops the rest"},
		"comments":           {flow + "  - fail: a  # why\n  - fail: b # why\n  - fail: c  #why\n  - fail: 'd' #why\n  - set: # why\n      a: b#c", ""},

		"bare templates in braces": {flow + "  - {fail: ‸${run.id}}\n  - set: {a: [‸x ${1}]}", "must be in quotes | must be in quotes"},
		"colon in a value":         {flow + "  - fail: ‸${true ? 1 : 2}", `holds ": "`},
		"text after a quote":       {flow + "  - if: \"a\" ‸== run.id", "closing quote"},
		"comma in braces":          {flow + "  - {fail: Sorry, ‸no}", "a comma ends a value"},
		"each document on its own": {
			"kind: object\nname: a\nfields: ‸{x: text\n---\n---\nkind: flow\nname: f\nobject: a\n‸stpes: []",
			`invalid YAML | did you mean "steps"`,
		},

		"unknown alias":   {"kind: flow\nname: f\nsteps: ‸*common", "no anchor &common"},
		"alias of itself": {"kind: flow\nname: f\nsteps: &a [‸*a]", "no anchor &a"},
		"merge of a list": {flow + "  - {<<: [‸1], stop: true}", "merges a mapping"},
		"long key":        {"‸" + strings.Repeat("k", 300) + ": 1", "a key is at most"},
		"long document":   {"‸a: " + strings.Repeat("x", maxDocumentSize), "at most 512 KB"},
		"deep brackets":   {strings.Repeat("[", maxDepth) + "‸" + strings.Repeat("[", 9000), "nest more than"},
		"deep dashes":     {strings.Repeat("- ", maxDepth) + "‸" + strings.Repeat("- ", 9000), "nest more than"},
		"many keys":       {strings.Repeat("a: 1\n", maxKeys) + "‸a: 1", "at most 1000 keys"},
	})
}

func TestPositionsInsideScalars(t *testing.T) {
	const want = "nope"
	testRefusals(t, "kind: flow\nname: f\nsteps:\n  - ", map[string]refusal{
		"plain":           {"fail: é ${1 + ‸nope}", want},
		"trailing spaces": {"fail: a ${‸nope}    ", want},
		"tabs":            {"{fail:\t\"${‸nope}\"}", want},
		"folded plain":    {"fail: one\n      two ${‸nope}", want},
		"single quotes":   {"fail: 'it''s ${''a'' + ‸nope}'", want},
		"double quotes":   {`fail: "\"\u00e9\n\t\\ ${\"a\" + ‸nope}"`, want},
		"literal block":   {"fail: |  # why\n      one\n\n        two ${‸nope}", want},
		"folded block":    {"fail: >-\n      one\n      ${‸nope}", want},
		"after a block":   {"fail: |\n      # text\n  - {fail: \"${‸nope}\"}", want},
	})
}

func TestAliasesCannotExplode(t *testing.T) {
	var text strings.Builder
	text.WriteString("kind: settings\nvars:\n  production:\n    a0: &a0 [x, x]\n")
	for i := 1; i < 50; i++ {
		fmt.Fprintf(&text, "    a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	_, _, err := Load([]File{{"p.yaml", text.String()}})
	if err == nil || !strings.Contains(err.Error(), "aliases make") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestSourceIsTheDocumentAlone(t *testing.T) {
	const first, second = "# Money.\nkind: object\nname: a  # short\n", "kind: settings\ndescription: Ours\n"
	docs, _ := mustLoad(t, first+"---\n\n"+second+"---\n# Nothing more.\n")
	if len(docs) != 2 || docs[0].Source != first || docs[1].Source != second {
		t.Fatalf("got %+v", docs)
	}
	if d := docs[1]; d.Name != "settings" || d.Description != "Ours" || d.Pos != (Pos{"p.yaml", 6, 1}) {
		t.Errorf("got %+v", d)
	}
}

func TestDigest(t *testing.T) {
	const flow, object = "kind: flow\nname: f\nsteps: ", "kind: object\nname: o\nfields: "
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{flow + "[{fail: no, label: x}]", "# Why.\nname: 'f'\nsteps:\n- label: \"x\"\n  fail: >-\n    no\nkind: flow", true},
		{flow + "[&s {fail: a}, *s, {<<: *s, fail: b}]", flow + "[fail: a, fail: a, fail: b]", true},
		{flow + "[{create: o, fields: {a: 1, b: ~}}]", flow + "[{create: o, fields: {b: null, a: 1}}]", true},
		{flow + "[set: {a: 1, b: 2}]", flow + "[set: {b: 2, a: 1}]", false},
		{flow + "[set: {a: 1}]", flow + "[set: {a: '1'}]", false},
		{flow + "[set: {a: null}]", flow + "[set: {a: 'null'}]", false},
		{flow + "[set: {a: 1.0}]", flow + "[set: {a: 1.00}]", false},
		{object + "{a: {type: text, index: true}}", object + "{a: {index: true, type: text}}", true},
		{object + "{a: text, b: text}", object + "{b: text, a: text}", false},
	} {
		docs, err := Parse([]File{{"a", c.a}, {"b", c.b}})
		if err != nil {
			t.Fatal(err)
		}
		if same := docs[0].Digest == docs[1].Digest; same != c.same {
			t.Errorf("same is %t for\n%s\nand\n%s", same, c.a, c.b)
		}
	}
}

// wantRoundTrip checks both the source as written and the source as rendered.
func wantRoundTrip(t rapid.TB, d *Document) {
	t.Helper()
	for _, source := range []string{d.Source, render(d.root)} {
		again, err := Parse([]File{{"again", source}})
		if err != nil || len(again) != 1 || again[0].Digest != d.Digest {
			t.Fatalf("%q does not read back from %q: %v", d.Source, source, err)
		}
	}
}

func TestSourceRoundTrips(t *testing.T) {
	scalar := rapid.OneOf(
		rapid.SampledFrom([]string{"~", "no", "007", "0.10", "-3", "True", "2027-01-04", "2027-01-04 09:00", "a b", "'it''s'", "'null'", "[]", "{}"}),
		rapid.Map(rapid.String(), strconv.Quote),
	)
	var tree func(t *rapid.T, indent string) string
	tree = func(t *rapid.T, indent string) (text string) {
		switch shape := rapid.IntRange(0, max(1, 5-len(indent)/2)).Draw(t, "shape"); shape {
		case 0:
			return " " + scalar.Draw(t, "scalar") + rapid.SampledFrom([]string{"", "  ", "  # why"}).Draw(t, "end")
		case 1:
			return " " + rapid.SampledFrom([]string{"|", "|+", ">-"}).Draw(t, "block") + "\n" + indent + "one\n\n" + indent + "--- two\n"
		default:
			for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "set", "'x y'", "1"}), 1, 3, rapid.ID).Draw(t, "keys") {
				text += "\n" + indent + []string{key + ":", "-"}[shape%2] + tree(t, indent+"  ")
			}
			return text
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		text, count := "", rapid.IntRange(1, 3).Draw(t, "count")
		for range count {
			text += rapid.SampledFrom([]string{"---\n", "--- # next\n\n", "...\n---\n"}).Draw(t, "marker")
			text += "kind: flow\nname: f\nsteps:" + tree(t, "  ") + "\n"
		}
		docs, err := Parse([]File{{"p.yaml", text}})
		if err != nil || len(docs) != count {
			t.Fatalf("%d documents in\n%s\n%v", len(docs), text, err)
		}
		for _, d := range docs {
			wantRoundTrip(t, d)
		}
	})
}

func conformanceFiles(t testing.TB) []File {
	t.Helper()
	files, err := ReadFiles(os.DirFS("../../../testdata"), "conformance")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestConformanceProjectsLoad(t *testing.T) {
	for _, f := range conformanceFiles(t) {
		docs, p, err := Load([]File{f})
		// One flow follows an optional date from its record's creation alone.
		want := map[string]int{"conformance/real-teams.yaml": 1}[f.Name]
		if err != nil || len(p.Warnings) != want {
			t.Errorf("%v %v", err, p.Warnings)
		}
		for _, d := range docs {
			wantRoundTrip(t, d)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, file := range conformanceFiles(f) {
		for start := range split(file.Name, file.Text) {
			f.Add(start.rest)
		}
	}
	f.Add(everyStep)
	f.Fuzz(func(t *testing.T, text string) {
		docs, p, err := Load([]File{{"objects.yaml", objects}, {"p.yaml", text}})
		if err != nil {
			return
		}
		for _, d := range docs {
			again, err := Parse([]File{{"again", d.Source}})
			if err != nil || !slices.EqualFunc(again, []*Document{d}, func(a, b *Document) bool { return a.Digest == b.Digest }) {
				t.Errorf("%q does not read back: %v", d.Source, err)
			}
			if d.Kind == KindFlow && p.Flows[d.Name] == nil || d.Kind == KindObject && p.Objects[d.Name] == nil {
				t.Errorf("%s was dropped without a problem", d.Name)
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	files := []File{{"objects.yaml", objects}}
	for i := range 100 {
		files = append(files, File{"flow.yaml", strings.Replace(everyStep, "name: f", "name: f"+strconv.Itoa(i), 1)})
	}
	for b.Loop() {
		if _, _, err := Load(files); err != nil {
			b.Fatal(err)
		}
	}
}

package spec

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Compiling also checks the schema against that of its draft.
var compiledSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	if err != nil {
		return nil, err
	}
	c := jsonschema.NewCompiler()
	if err := c.AddResource("morrow.json", document); err != nil {
		return nil, err
	}
	return c.Compile("morrow.json")
})

func validate(t *testing.T, source string) error {
	t.Helper()
	s, err := compiledSchema()
	if err != nil {
		t.Fatal(err)
	}
	text, err := yaml.YAMLToJSON([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s.Validate(document)
}

func expectValid(t *testing.T, docs []*Document) {
	t.Helper()
	for _, d := range docs {
		if err := validate(t, render(d.root)); err != nil {
			t.Errorf("%s: the schema refuses what the loader takes: %v", d.Pos, err)
		}
	}
}

func TestTheSchemaDescribesJustTheKeysOfTheForms(t *testing.T) {
	_, b := buildSchema()
	for key := range b.used {
		if b.docs[key].description == "" {
			t.Errorf("keyDocs lacks the key %s", key)
		}
	}
	for key := range b.docs {
		if !b.used[key] {
			t.Errorf("keyDocs has %s, which no form takes", key)
		}
	}
}

func TestTheSchemaHasEveryForm(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	builder, _ := os.ReadFile("schema.go")
	declaration, found := regexp.MustCompile(`(\w+Form) += `), 0
	for _, name := range names {
		source, _ := os.ReadFile(name)
		nested := bytes.Join(regexp.MustCompile(`nestedForms: .*`).FindAll(source, -1), nil)
		for _, match := range declaration.FindAllSubmatch(source, -1) {
			found++
			if !bytes.Contains(builder, match[1]) && !bytes.Contains(nested, match[1]) {
				t.Errorf("buildSchema lacks %s, of %s", match[1], name)
			}
		}
	}
	if found < len(kinds) {
		t.Errorf("found only %d forms", found)
	}
}

func TestEveryProjectInTheTreeFitsTheSchema(t *testing.T) {
	checked := 0
	for _, root := range []string{"../../../examples", "../../../internal"} {
		err := filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
			var docs []*Document
			switch {
			case err != nil:
				return err
			case filepath.Base(name) == "hosts":
				return fs.SkipDir // These are whole only once the manual's fragments are put in.
			case isYAML(name):
				text, _ := os.ReadFile(name)
				docs, err = Parse([]File{{name, string(text)}})
			case strings.HasSuffix(name, ".txtar"):
				text, _ := os.ReadFile(name)
				for _, f := range txtar.Parse(text).Files {
					// A script's files may be wrong on purpose.
					if loaded, _, err := Load([]File{{name + ":" + f.Name, string(f.Data)}}); err == nil && isYAML(f.Name) {
						docs = append(docs, loaded...)
					}
				}
			}
			for _, d := range docs {
				checked++
				if err := validate(t, d.Source); err != nil {
					t.Errorf("%s: %v", d.Pos, err)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked < 50 {
		t.Errorf("found only %d documents", checked)
	}
}

func TestTheSchemaRefusesCommonMistakes(t *testing.T) {
	const flow = "kind: flow\nname: f\n"
	for source, want := range map[string]string{
		"name: f":                                       "missing property 'kind'",
		"{kind: flwo, name: f}":                         "/kind",
		"kind: flow":                                    "missing property 'name'",
		"{kind: settings, name: s}":                     "'name' not allowed",
		"{kind: object, name: Order}":                   "does not match pattern",
		"{kind: object, name: o, fields: [a]}":          "/fields",
		"{kind: schedule, name: s, overlap: queue_all}": "/overlap",
		"{kind: object, name: o, fields: {a: string}}":  "/fields/a",
		"{kind: object, name: o, fields: {a: {type: text, uniq: true}}}":            "'uniq' not allowed",
		"{kind: test, name: t, steps: [{update: o, fields: {}}]}":                   "missing property 'id'",
		"{kind: test, name: t, steps: [deploy: {kind: flow, nme: f}]}":              "'nme' not allowed",
		"{kind: test, name: t, steps: [{outage: 1 day, during: [advance: 1 day]}]}": "'advance' not allowed",

		flow + "batch: 5000":                                  "/batch",
		flow + "trigger: {change: [create]}":                  "/trigger/change",
		flow + "trigger: {event: e, becomes: x}":              "'becomes' not allowed",
		flow + "paths: [{name: p, after: 3, steps: []}]":      "/paths/0/after",
		flow + "paths: [{name: p, after: 1 day}]":             "missing property 'steps'",
		flow + "steps: {stop: true}":                          "/steps",
		flow + "steps: [emial: {to: a}]":                      "'emial' not allowed",
		flow + "steps: [{email: {to: a}, subject: s}]":        "'subject' not allowed",
		flow + "steps: [{create: o, delete: o}]":              "not allowed",
		flow + "steps: [get: o]":                              "missing property 'as'",
		flow + "steps: [{if: x, then: [wait: [{aftr: 1d}]]}]": "'aftr' not allowed",
	} {
		if err := validate(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

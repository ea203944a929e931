package manual

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/scenario"
)

// The tutorial's objects are printed by its commands, so its blocks are checked by running it.
const tutorial = "docs/guide/tutorial.md"

func TestEveryExampleLoads(t *testing.T) {
	cast, hosts := parse(t, readPath(t, "testdata/cast.yaml")...), readPath(t, "testdata/hosts")
	for _, page := range Pages(t) {
		t.Run(page.Name, func(t *testing.T) {
			t.Parallel()
			known := cast
			if extra, err := spec.ReadPath("testdata/cast_" + strings.TrimSuffix(path.Base(page.Name), ".md") + ".yaml"); err == nil {
				known = override(known, parse(t, extra...))
			}
			// A block may use what its page defines further down, and the latest definition above it wins.
			for _, b := range slices.Backward(examples(page)) {
				if isWhole(b) {
					known = override(known, parse(t, b.file(page)))
				}
			}
			for _, b := range examples(page) {
				if !isWhole(b) {
					checkFragment(t, page, b, known, hosts)
					continue
				}
				own := parse(t, b.file(page))
				known = override(known, own)
				check(t, known, own)
			}
		})
	}
}

func TestEveryRecipeDoesItsJob(t *testing.T) {
	page, tests := Read(t, "docs/guide/recipes.md"), parse(t, readPath(t, "testdata/recipes.yaml")...)
	objects, recipes := examples(page)[0], examples(page)[1:]
	for _, b := range recipes {
		t.Run(b.Part, func(t *testing.T) {
			t.Parallel()
			at := slices.IndexFunc(tests, func(d *spec.Document) bool { return d.Name == b.Part })
			if at < 0 {
				t.Fatal("testdata/recipes.yaml has no test of that name")
			}
			check(t, parse(t, objects.file(page), b.file(page)), tests[at:at+1])
		})
	}
}

func examples(page Page) []Block {
	return slices.DeleteFunc(slices.Clone(page.Blocks), func(b Block) bool {
		return b.Language != "yaml" || b.Marks["for"] != "" || page.Name == tutorial
	})
}

func isWhole(b Block) bool { return regexp.MustCompile(`(?m)^kind:`).MatchString(b.Text) }

// file puts a block on its own lines, so that a problem has its place in the page.
func (b Block) file(page Page) spec.File {
	return spec.File{Name: page.Name, Text: strings.Repeat("\n", b.Line-1) + b.Text}
}

// override returns the definitions of both lists, with the newer of two that have one name. It drops tests.
func override(older, newer []*spec.Document) []*spec.Document {
	kept := slices.DeleteFunc(slices.Clone(older), func(old *spec.Document) bool {
		return slices.ContainsFunc(newer, func(d *spec.Document) bool { return d.Kind == old.Kind && d.Name == old.Name })
	})
	return slices.DeleteFunc(append(kept, newer...), func(d *spec.Document) bool { return d.Kind == spec.KindTest })
}

// check loads definitions, and runs the tests among some documents on them.
func check(t *testing.T, definitions, documents []*spec.Document) {
	t.Helper()
	if err := load(definitions); err != nil {
		t.Error(err)
		return
	}
	if err := runTests(t, definitions, documents); err != nil {
		t.Error(err)
	}
}

func load(definitions []*spec.Document) error {
	project, err := spec.Check(definitions)
	if err == nil && len(project.Warnings) > 0 {
		return spec.Problems(project.Warnings)
	}
	return err
}

func runTests(t *testing.T, definitions, documents []*spec.Document) (err error) {
	for _, d := range documents {
		if d.Kind == spec.KindTest {
			err = errors.Join(err, scenario.Run(t.Context(), definitions, d, ""))
		}
	}
	return err
}

// checkFragment looks for a host that loads, and whose tests pass, with the fragment in place of its mark.
func checkFragment(t *testing.T, page Page, b Block, known []*spec.Document, hosts []spec.File) {
	t.Helper()
	var refusals error
	for _, host := range hosts {
		host.Text = strings.Replace(host.Text, "# fragment\n", b.Text, 1)
		own, err := spec.Parse([]spec.File{host})
		if err == nil {
			err = load(override(known, own))
		}
		if err == nil {
			err = runTests(t, override(known, own), own)
		}
		if err == nil {
			return
		}
		refusals = errors.Join(refusals, err)
	}
	t.Errorf("%s:%d: the fragment fits no host:\n%v", page.Name, b.Line, refusals)
}

func readPath(t *testing.T, name string) []spec.File {
	t.Helper()
	files, err := spec.ReadPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func parse(t *testing.T, files ...spec.File) []*spec.Document {
	t.Helper()
	documents, err := spec.Parse(files)
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

package manual

import (
	"encoding/json"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

func TestLinksResolve(t *testing.T) {
	pages, anchors := Pages(t), map[string][]string{}
	for _, page := range pages {
		anchors[page.Name] = page.Anchors
	}
	for _, page := range pages {
		for _, link := range page.Links {
			u, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", page.Name, err)
			}
			if err != nil || u.IsAbs() {
				continue
			}
			target := page.Name
			if u.Path != "" {
				target = path.Join(path.Dir(page.Name), u.Path)
			}
			if _, err := os.Stat(path.Join(Root(t), target)); err != nil || u.Fragment != "" && !slices.Contains(anchors[target], u.Fragment) {
				t.Errorf("%s: the link %s leads nowhere", page.Name, link)
			}
		}
	}
}

func TestTheREADMEListsEveryPage(t *testing.T) {
	links := Read(t, "README.md").Links
	for _, page := range Pages(t) {
		if strings.HasPrefix(page.Name, "docs/") && !slices.Contains(links, page.Name) {
			t.Errorf("README.md does not link to %s", page.Name)
		}
	}
}

func TestTheArchitectureListsEveryPackage(t *testing.T) {
	var listed []string
	for _, span := range Read(t, "docs/internals/architecture.md").Spans {
		listed = append(listed, path.Base(span))
	}
	for _, pattern := range []string{"internal/*/*.go", "internal/*/*/*.go", "internal/*/*/*/*.go"} {
		files, _ := fs.Glob(os.DirFS(Root(t)), pattern)
		for _, file := range files {
			if name := path.Base(path.Dir(file)); !slices.Contains(listed, name) {
				t.Errorf("docs/internals/architecture.md does not list %s", path.Dir(file))
				listed = append(listed, name)
			}
		}
	}
}

func TestTheReferenceHasEveryKey(t *testing.T) {
	var schema any
	if err := json.Unmarshal(spec.Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	listed := Read(t, "docs/reference/reference.md").Spans
	for _, key := range keysIn(schema) {
		if !slices.Contains(listed, key) {
			t.Errorf("docs/reference/reference.md lacks the key %s", key)
			listed = append(listed, key)
		}
	}
}

func keysIn(schema any) (keys []string) {
	switch schema := schema.(type) {
	case []any:
		for _, item := range schema {
			keys = append(keys, keysIn(item)...)
		}
	case map[string]any:
		properties, _ := schema["properties"].(map[string]any)
		for key := range properties {
			keys = append(keys, key)
		}
		for _, item := range schema {
			keys = append(keys, keysIn(item)...)
		}
	}
	return keys
}

func TestTheReferenceHasEveryView(t *testing.T) {
	listed := strings.Join(Read(t, "docs/reference/reference.md").Spans, " ")
	for _, v := range view.All {
		if row := v.Name + " " + strings.Join(v.FieldNames()[1:], " "); !strings.Contains(listed, row) {
			t.Errorf("docs/reference/reference.md needs a row with %s", row)
		}
	}
}

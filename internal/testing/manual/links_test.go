package manual

import (
	"encoding/json"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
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

const architecture = "docs/internals/architecture.md"

func TestTheArchitectureListsEveryPackage(t *testing.T) {
	var listed []string
	for _, span := range Read(t, architecture).Spans {
		listed = append(listed, path.Base(span))
	}
	for _, pattern := range []string{"internal/*/*.go", "internal/*/*/*.go", "internal/*/*/*/*.go"} {
		files, _ := fs.Glob(os.DirFS(Root(t)), pattern)
		for _, file := range files {
			if name := path.Base(path.Dir(file)); !slices.Contains(listed, name) {
				t.Errorf("%s does not list %s", architecture, path.Dir(file))
				listed = append(listed, name)
			}
		}
	}
}

// A path on that page is under internal, unless it begins with a dot or with cmd.
func TestTheArchitectureNamesFilesThatExist(t *testing.T) {
	isPath := regexp.MustCompile(`^[\w./-]+(/[\w.-]+|\.go)$`)
	checked := 0
	for _, span := range Read(t, architecture).Spans {
		isStandardPackage := span == "archive/zip" || span == "encoding/xml"
		if !isPath.MatchString(span) || isStandardPackage {
			continue
		}
		name := span
		if !strings.HasPrefix(span, ".") && !strings.HasPrefix(span, "cmd/") {
			name = path.Join("internal", span)
		}
		if _, err := os.Stat(path.Join(Root(t), name)); err != nil {
			t.Errorf("%s names %s, which does not exist", architecture, name)
		}
		checked++
	}
	if checked == 0 {
		t.Errorf("%s names no file", architecture)
	}
}

func TestTheArchitectureListsEveryTable(t *testing.T) {
	listed := Read(t, architecture).Spans
	root := os.DirFS(Root(t))
	migrations, err := fs.Glob(root, "internal/store/migrations/*.sql")
	if err != nil || len(migrations) == 0 {
		t.Fatalf("found no migrations: %v", err)
	}
	createTable := regexp.MustCompile(`CREATE TABLE @(\w+)`)
	for _, name := range migrations {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range createTable.FindAllStringSubmatch(string(text), -1) {
			if !slices.Contains(listed, found[1]) {
				t.Errorf("%s does not list the table %s", architecture, found[1])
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

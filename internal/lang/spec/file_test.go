package spec

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func names(files []File) (names []string) {
	for _, f := range files {
		names = append(names, f.Name)
	}
	return names
}

func TestReadFiles(t *testing.T) {
	fsys := fstest.MapFS{
		"p/b.yml": {}, "p/a.yaml": {}, "p/flows/c.YAML": {}, "p/notes.txt": {},
		"p/.github/ci.yaml": {}, "p/.golangci.yml": {}, "empty/notes.txt": {},
		"latin/a.yaml": {Data: []byte("kind: flow\nname: caf\xe9")},
		"huge/a.yaml":  {Data: make([]byte, maxProjectSize+1)},
	}
	for root, want := range map[string][]string{
		"p":           {"p/a.yaml", "p/b.yml", "p/flows/c.YAML"},
		"p/notes.txt": {"p/notes.txt"},
		"p/.github":   {"p/.github/ci.yaml"},
	} {
		if files, err := ReadFiles(fsys, root); err != nil || !slices.Equal(names(files), want) {
			t.Errorf("%s: got %v, %v; want %v", root, names(files), err, want)
		}
	}
	for root, want := range map[string]string{
		"empty":   "holds no .yaml",
		"missing": "does not exist",
		"latin":   "latin/a.yaml:2:10: this is not valid UTF-8",
		"huge":    "limit of 16 MB",
	} {
		if _, err := ReadFiles(fsys, root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", root, err, want)
		}
	}
}

func TestReadPathKeepsThePathAsTyped(t *testing.T) {
	t.Chdir(t.TempDir())
	name := filepath.Join("crm", "a.yaml")
	if err := os.CopyFS(".", fstest.MapFS{"crm/a.yaml": {}}); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{".", "crm", "crm/", name} {
		if files, err := ReadPath(path); err != nil || !slices.Equal(names(files), []string{name}) {
			t.Errorf("%s: got %v, %v", path, names(files), err)
		}
	}
}

func TestEncodingsAndLineEndsChangeNothing(t *testing.T) {
	const text = "kind: flow\nname: f\nsteps:\n  - fail: |\n      déjà\n      vu\n"
	want, _ := mustLoad(t, text)
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range []string{windows, "\uFEFF" + text, wide, "%YAML 1.2\n---\n" + text + "...\n"} {
		if got, _ := mustLoad(t, variant); got[0].Digest != want[0].Digest || got[0].Source != text {
			t.Errorf("%q was read as %q", variant, got[0].Source)
		}
	}
}

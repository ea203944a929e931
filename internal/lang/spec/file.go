package spec

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxProjectSize bounds the bytes of all of a project's files together.
const maxProjectSize = 16 << 20

// A File is the text of one YAML file, and the name that problems give for it.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// ReadPath is ReadFiles on the operating system's files. Each name begins with
// the path as it was given.
func ReadPath(name string) ([]File, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	dir, root := name, "."
	if !info.IsDir() {
		dir, root = filepath.Dir(name), filepath.Base(name)
	}
	return readFiles(os.DirFS(dir), root, func(name string) string { return filepath.Join(dir, name) })
}

// ReadFiles reads one file, or the .yaml and .yml files under a folder in the
// order of their names, leaving out whatever begins with a dot.
func ReadFiles(fsys fs.FS, root string) ([]File, error) {
	return readFiles(fsys, root, func(name string) string { return name })
}

func readFiles(fsys fs.FS, root string, shown func(string) string) ([]File, error) {
	var files []File
	var problems Problems
	room := maxProjectSize
	err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		hidden := name != root && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("reading %s: %w", shown(name), err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir(), name != root && !isYAML(name):
			return nil
		}
		text, err := readAtMost(fsys, name, room+1)
		if err != nil {
			return fmt.Errorf("reading %s: %w", shown(name), err)
		}
		room -= len(text)
		if room < 0 {
			return fmt.Errorf("%s takes the project past its limit of %d MB", shown(name), maxProjectSize>>20)
		}
		// Decoding cannot be left to Parse: a File may travel as JSON first, which
		// would replace whatever is not UTF-8 without a word.
		text, _ = decode(File{shown(name), text}, &problems)
		files = append(files, File{shown(name), text})
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(problems) > 0:
		return nil, problems.err()
	case len(files) == 0:
		return nil, fmt.Errorf("%s holds no .yaml or .yml file", shown(root))
	default:
		return files, nil
	}
}

func isYAML(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".yaml" || ext == ".yml"
}

func readAtMost(fsys fs.FS, name string, limit int) (string, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)))
	return string(data), err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns a file's text as UTF-8 with plain line ends.
func decode(f File, problems *Problems) (string, bool) {
	start := Pos{File: f.Name, Line: 1, Column: 1}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), f.Text)
	if err != nil {
		problems.add(start, "the file cannot be read as text: %v", err)
		return "", false
	}
	text = lineEnds.Replace(text)
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			problems.add(cursor{start, text}.skip(i).pos, "this is not valid UTF-8; save the file as UTF-8")
		case r < ' ' && r != '\n' && r != '\t', r == '\uFEFF':
			problems.add(cursor{start, text}.skip(i).pos, "the invisible character %U is not allowed; remove it", r)
		default:
			continue
		}
		return "", false
	}
	return text, true
}

package wholefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsWholeOrAbsentAndReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	path, full := filepath.Join(dir, "file"), errors.New("the disk is full")
	for _, step := range []struct {
		text         string
		failure, err error
		holds        string
		files        int
	}{
		{text: "half", failure: full, err: full},
		{text: "first", holds: "first", files: 1},
		{text: "second", err: fs.ErrExist, holds: "first", files: 1},
	} {
		err := Create(path, func(draft *os.File) error {
			_, err := draft.WriteString(step.text)
			return errors.Join(err, step.failure)
		})
		content, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); !errors.Is(err, step.err) || string(content) != step.holds || len(files) != step.files {
			t.Errorf("writing %q gave %v, and left %q among %v", step.text, err, content, files)
		}
	}
}

func TestWithoutLinksNothingIsReplacedEither(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	for i, want := range []error{nil, fs.ErrExist} {
		draft := filepath.Join(dir, "draft")
		if err := os.WriteFile(draft, []byte{byte('a' + i)}, 0o600); err != nil {
			t.Fatal(err)
		}
		err := takeName(draft, path)
		if content, _ := os.ReadFile(path); !errors.Is(err, want) || string(content) != "a" {
			t.Errorf("got %v and %q", err, content)
		}
	}
}

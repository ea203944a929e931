package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/morrow-engine/morrow/internal/platform/wholefile"
)

// readKeys returns nil, and no error, if there is no such file.
func readKeys(path string) ([]*key, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the key file (MORROW_KEY can stand in for it): %w", err)
	}
	keys, ok := parseKeys(string(text))
	if !ok {
		return nil, fmt.Errorf("the key file %s is damaged: each line must hold 32 bytes as base64 or hex; restore it, or set MORROW_KEY", path)
	}
	return keys, nil
}

// appendKey adds a new key to the file at path. Writing in place keeps the file's owner and links, so
// whoever could read it still can.
func appendKey(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	line := randomKey().text() + "\n"
	if !bytes.HasSuffix(text, []byte("\n")) {
		line = "\n" + line
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(line); err != nil {
		// Half a line, as a full disk leaves, would spoil the file.
		err = errors.Join(err, os.Truncate(path, int64(len(text))))
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// createKey puts a new key at path, unless another process gets there first.
func createKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := wholefile.Create(path, func(draft *os.File) error {
		_, err := fmt.Fprintln(draft, randomKey().text())
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

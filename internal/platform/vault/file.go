package vault

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/morrow-engine/morrow/internal/platform/wholefile"
)

// readKey returns nil, and no error, if there is no such file.
func readKey(path string) (*key, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the key file (MORROW_KEY can stand in for it): %w", err)
	}
	k, ok := parseKey(string(text))
	if !ok {
		return nil, fmt.Errorf("the key file %s is damaged: it must hold 32 bytes as base64 or hex; restore it, or set MORROW_KEY", path)
	}
	return k, nil
}

// createKey puts a new key at path, unless another process gets there first.
func createKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	err := wholefile.Create(path, func(draft *os.File) error {
		_, err := fmt.Fprintln(draft, base64.StdEncoding.EncodeToString(randomKey()[:]))
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

package vault

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".morrow-key-*") // Only its owner can read it.
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = fmt.Fprintln(draft, base64.StdEncoding.EncodeToString(randomKey()[:]))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// A link appears whole, as a rename does, but never replaces a key that may already be in use.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The key must outlive a power cut if what it seals does. Not every system can sync a folder.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

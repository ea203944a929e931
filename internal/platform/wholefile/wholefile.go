// Package wholefile creates files that appear whole or not at all, outlive a power
// cut, can be read only by their owner, and never take the place of another.
package wholefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Create calls fill to write a temporary file beside path, and then gives the file that name.
// If the name is taken, the error is fs.ErrExist.
func Create(path string, fill func(draft *os.File) error) error {
	dir := filepath.Dir(path)
	draft, err := os.CreateTemp(dir, ".morrow-draft-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// A link appears whole, as a rename does, but replaces nothing.
	err = os.Link(draft.Name(), path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = takeName(draft.Name(), path)
	}
	// Not every system can sync a folder.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return err
}

// takeName moves draft to path on a file system that has no hard links. It reserves the name
// first, so the file is empty for a moment.
func takeName(draft, path string) error {
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(claim.Close(), os.Rename(draft, path)); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

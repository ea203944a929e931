package vault

import (
	"fmt"
	"slices"
	"sync"
)

// A ring is the keys that a process has, oldest first.
type ring struct {
	// path is the key file, or "" if the keys were given.
	path string

	mu sync.Mutex
	// keys also has those that have left the file since, which a call in hand may still need.
	keys []*key
}

// holding returns the keys. It first reads the file if they lack the one with an id, or with "" if there
// are none. A miss is not remembered, since another process may yet add that key.
func (r *ring) holding(id string) ([]*key, error) {
	r.mu.Lock()
	keys := r.keys
	r.mu.Unlock()
	if find(keys, id) != nil || id == "" && keys != nil {
		return keys, nil
	}
	_, err := r.listed()
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.keys, err
}

// listed returns the keys that were given, or that are in the file now.
func (r *ring) listed() ([]*key, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.path == "" {
		return r.keys, nil
	}
	keys, err := readKeys(r.path)
	for _, k := range keys {
		if find(r.keys, k.id) == nil {
			r.keys = append(slices.Clip(r.keys), k)
		}
	}
	return keys, err
}

// create makes the key file, and returns the keys.
func (r *ring) create() ([]*key, error) {
	if err := createKey(r.path); err != nil {
		return nil, fmt.Errorf("cannot make the key file %s: %w; set MORROW_KEY instead, to %s", r.path, err, keyAdvice)
	}
	keys, err := r.listed()
	if keys == nil && err == nil {
		err = fmt.Errorf("the key file %s leads nowhere; restore it, or set MORROW_KEY", r.path)
	}
	return keys, err
}

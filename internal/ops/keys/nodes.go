package keys

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Nodes are on no list. So a rotation proposes its key and waits, and a node that lacks the key speaks up.
const (
	watchInterval = 2 * time.Second
	answerTime    = 5 * time.Second
)

// Watch answers the proposals of rotations for a node, until ctx ends.
func Watch(ctx context.Context, c *catalog.Catalog) {
	for pause(ctx, watchInterval) == nil {
		_ = Answer(ctx, c) // The engine logs a database that cannot be reached.
	}
}

// Answer tells a rotation if this process lacks the key that it proposes.
func Answer(ctx context.Context, c *catalog.Catalog) error {
	state, err := readState(ctx, c)
	if err != nil || state.Proposed == "" || state.LackingNode != "" {
		return err
	}
	if ids, _ := c.Vault.Keys(); slices.Contains(ids, state.Proposed) { // A file that cannot be read has no keys.
		return nil
	}
	host, _ := os.Hostname() // The rest of the name will do.
	return c.Store.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		tx.ReportLackingKey(state.Proposed, fmt.Sprintf("process %d on %q", os.Getpid(), host))
		return nil
	})
}

// AwaitAnswers waits for as long as running nodes take to Answer.
func AwaitAnswers(ctx context.Context) error { return pause(ctx, answerTime) }

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// askNodes fails if a running node lacks a key.
func askNodes(ctx context.Context, c *catalog.Catalog, key string, wait func(context.Context) error) error {
	err := c.Store.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		tx.ProposeKey(key)
		return nil
	})
	if err != nil {
		return err
	}
	if err := wait(ctx); err != nil {
		return err
	}
	state, err := readState(ctx, c)
	switch {
	case err != nil:
		return err
	case state.Proposed != key:
		return store.Conflictf("another rotation is under way; run this again once it has ended")
	case state.LackingNode != "":
		return store.Conflictf("nothing was re-encrypted, since a running node, %s, lacks the new key %s; give every node all the keys in %s, and run this again",
			state.LackingNode, key, Source(c))
	default:
		return nil
	}
}

func readState(ctx context.Context, c *catalog.Catalog) (state store.KeyState, err error) {
	err = c.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		state, err = tx.KeyState()
		return err
	})
	return state, err
}

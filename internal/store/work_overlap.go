package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// QueuedKey returns the Key of the work that waits its turn behind the work with a Key.
func QueuedKey(key string) string { return "queued " + strings.TrimPrefix(key, "queued ") }

// WorkWithKeys locks and returns the work that has those keys.
func (tx *Tx) WorkWithKeys(keys []string) ([]*Work, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return tx.selectWork(LockOrWait, compose(`%s AND "key" IS NOT NULL`, tx.inTexts(`"key"`, keys)))
}

// FirstQueued returns the Seq at the head of each of the keys' queues that is not empty.
func (tx *Tx) FirstQueued(keys []string) (map[string]int64, error) {
	first := map[string]int64{}
	queries := tx.chunks([]column{textColumn(keys, "key", QueuedKey)}, len(keys), func(set rowSet) sql {
		return tx.sql(`SELECT v.column1, (SELECT min(seq) FROM @work WHERE "key" = v.column1) FROM %s`, tx.rows(set.varying, set.n))
	})
	for _, q := range queries {
		var (
			key string
			seq value.Value
		)
		err := tx.scanEach(q, func() {
			if !seq.IsNull() {
				first[key] = seq.Integer()
			}
		}, into(&key), intoValue(&seq, value.Integer))
		if err != nil {
			return nil, err
		}
	}
	return first, nil
}

// ReleaseQueued makes the work at the head of each of the keys' queues due.
func (tx *Tx) ReleaseQueued(keys []string) error {
	first, err := tx.FirstQueued(keys)
	queues := slices.Sorted(maps.Keys(first))
	tx.update(tx.sql("@work"), len(queues), []column{
		textColumn(queues, "key", func(key string) string { return key }),
		integerColumn(queues, "seq", func(key string) int64 { return first[key] }),
	}, timeConstant("due", tx.Now))
	return err
}

// ClaimStart notes that a run is started under an idempotency key. If one was
// before, it returns that run and the digest of its request instead.
func (tx *Tx) ClaimStart(flow, key, digest, run string) (firstRun, firstDigest string, err error) {
	which := []sql{tx.text(key), tx.text(flow), tx.text(tx.Env)}
	tx.later(tx.sql(`INSERT INTO @starts ("key", flow, env, digest, run, created_at) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING`,
		join(", ", which), tx.text(digest), tx.text(run), tx.instant(tx.Now)))
	q := tx.sql(`SELECT run, digest FROM @starts WHERE "key" = %s AND flow = %s AND env = %s`, which...)
	err = tx.scanOne(q, into(&firstRun), into(&firstDigest))
	return firstRun, firstDigest, err
}

package store

import (
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestEveryTableIsSharedOrGoesWithItsEnvironment(t *testing.T) {
	known := []string{"access", "attempts", "audit", "datasets", "environments", "inactive", "installation", "migrations", "origin", "roles", "seq", "tokens", "users", "versions"}
	known = append(known, "truncated", "truncations") // Detaching empties these.
	for _, part := range environmentParts {
		known = append(known, part.tables...)
	}
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s, err := Open(t.Context(), url, Options{Scratch: true})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		err = s.Transact(t.Context(), Read, Production, func(tx *Tx) error {
			q := raw(`SELECT substr(name, 8) FROM sqlite_schema WHERE type = 'table' AND name LIKE 'morrow%'`)
			if url != "" {
				q = compose(`SELECT CAST(tablename AS text) FROM pg_tables WHERE schemaname = %s`, tx.text(strings.Trim(tx.prefix(), `".`)))
			}
			tables, err := tx.texts(q)
			if unknown := slices.DeleteFunc(slices.Clone(tables), func(table string) bool { return slices.Contains(known, table) }); len(unknown) > 0 || len(tables) == 0 {
				t.Errorf("of %d tables, add these to environmentParts, or to the shared ones here: %v", len(tables), unknown)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

package store

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestTokensSurviveTheComingOfUsers(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := storeAtFormat(t, server, 3)
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		must(s.transact(t.Context(), Write, func(tx *Tx) error {
			for hash, user := range map[string]string{"a": "Ops@example.com", "b": "ops@example.com", "c": ""} {
				tx.later(tx.sql(`INSERT INTO @tokens (hash, "user", created_at) VALUES (%s, %s, %s)`, tx.text(hash), tx.text(user), tx.now()))
			}
			return nil
		}))
		must(s.migrate(t.Context(), migrationFiles, true))
		must(s.Transact(t.Context(), Read, "", func(tx *Tx) error {
			users, err := tx.Users()
			if must(err); len(users) != 1 || users[0].Email != "ops@example.com" || !users[0].Active || users[0].Grants[0] != (Grant{Role: "admin"}) {
				t.Errorf("got %+v", users)
			}
			tokens, err := tx.Tokens(APIToken)
			if len(tokens) != 3 || !tokens[0].ExpiresAt.IsZero() {
				t.Errorf("got %+v", tokens)
			}
			return err
		}))
	})
}

func storeAtFormat(t *testing.T, server string, format int) *Store {
	// A scratch store on SQLite is in the present format from the start.
	open, address := openSQLite, filepath.Join(t.TempDir(), "morrow.db")
	if server != "" {
		open, address = openPostgres, server
	}
	db, dialect, err := open(context.WithoutCancel(t.Context()), address, Options{Scratch: server != ""})
	if err != nil {
		t.Fatal(err)
	}
	s := &Store{db: db, dialect: dialect}
	t.Cleanup(func() { _ = s.Close() })
	if err := s.migrate(t.Context(), migrationFiles[:format], false); err != nil {
		t.Fatal(err)
	}
	return s
}

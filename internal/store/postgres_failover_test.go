package store

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func mustOpen(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestAServerThatIsReadOnlyIsLeft(t *testing.T) {
	db := pgtest.NewDatabase(t)
	mustOpen(t, db.URL)
	ways := map[string]func(*Store) error{
		"a write": func(s *Store) error {
			return s.Transact(t.Context(), Background, "", func(*Tx) error { return nil })
		},
		"an idle poll": func(s *Store) error {
			_, err := s.Poller().DueTasks(t.Context())
			return err
		},
		"a health check": func(s *Store) error { return s.Check(t.Context()) },
	}
	for name, use := range ways {
		// The setting binds new connections only, so those of the store stay on a "former primary".
		db.Alter(t, "SET default_transaction_read_only = on")
		s := mustOpen(t, db.URL+"&pool_max_conns=1")
		db.Alter(t, "RESET default_transaction_read_only")
		if err := use(s); !errors.Is(err, errReadOnly) {
			t.Errorf("%s on the read-only server got %v", name, err)
		}
		if err := use(s); err != nil {
			t.Errorf("%s after that got %v", name, err)
		}
	}
}

func TestOfSeveralServersTheOneThatTakesWritesIsChosen(t *testing.T) {
	db := pgtest.NewDatabase(t)
	standby, err := pgtest.Start(pgtest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := standby.Stop(); err != nil {
			t.Error(err)
		}
	})
	both, _ := url.Parse(db.URL)
	first, _ := url.Parse(standby.URL)
	name := strings.TrimPrefix(both.Path, "/")
	pgtest.Exec(t, standby.URL, "CREATE DATABASE "+name, "ALTER DATABASE "+name+" SET default_transaction_read_only = on")
	both.Host = first.Host + "," + both.Host
	if err := mustOpen(t, both.String()).Check(t.Context()); err != nil {
		t.Error(err)
	}
}

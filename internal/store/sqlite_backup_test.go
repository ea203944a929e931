package store

import (
	"context"
	stdsql "database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestABackupMigratesNothingAndAnInterruptedOneLeavesNothing(t *testing.T) {
	old, folder := storeAtFormat(t, "", 3), t.TempDir()
	from, to := old.db.(*sqliteDB).path, filepath.Join(folder, "copy.db")
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	err := BackUp(interrupted, from, to)
	if left, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Fatalf("got %v, and %v is left", err, left)
	}
	if err := BackUp(t.Context(), from, to); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{from, to} {
		err := ReadOnly(t.Context(), file, "", func(tx *Tx) error {
			format, err := tx.schemaVersion()
			if format != 3 {
				t.Errorf("%s has format %d", file, format)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestABackupTakesAnIndexThatOnlyItsApplicationCouldMake(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "app.db"), filepath.Join(t.TempDir(), "copy.db")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	application, err := stdsql.Open("sqlite", from)
	must(err)
	defer application.Close()
	_, err = application.ExecContext(t.Context(), `PRAGMA journal_mode = WAL;
		CREATE TABLE first (n); INSERT INTO first VALUES (1);
		CREATE TABLE person (name text); INSERT INTO person VALUES ('Ana'); CREATE INDEX by_name ON person (name COLLATE nocase);
		PRAGMA writable_schema = on; UPDATE sqlite_schema SET sql = replace(sql, 'nocase', 'its_own')`)
	must(err)
	must(BackUp(t.Context(), from, to))
	if left, _ := os.ReadDir(filepath.Dir(to)); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
	copied, err := stdsql.Open("sqlite", to)
	must(err)
	defer copied.Close()
	var name string
	if must(copied.QueryRowContext(t.Context(), "SELECT name FROM person NOT INDEXED").Scan(&name)); name != "Ana" {
		t.Errorf("the copy has %q", name)
	}
}

package store

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestASQLiteWriterGivesWayOnceAnotherProgramHasWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "morrow.db")
	open := func() *Store {
		s, err := Open(t.Context(), path, Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { s.Close() })
		return s
	}
	add := func(s *Store, env string) {
		if err := s.Transact(t.Context(), Write, "", func(tx *Tx) error { return tx.AddEnvironment(env) }); err != nil {
			t.Fatal(err)
		}
	}
	ours := open()
	writer := ours.db.(*sqliteDB).writer.idle[0]
	add(ours, "one")
	if add(ours, "two"); writer.writeSlice() != sqliteWriteSlice {
		t.Error("its own write shortened its write slice")
	}
	other := open()
	add(other, "three")
	if add(ours, "four"); writer.writeSlice() != sqliteSharedWriteSlice {
		t.Error("another program's write left its write slice long")
	}
	if ours.GatherTime() != defaultGatherTime {
		t.Error("one write of another program made it gather for longer")
	}

	add(other, "five")
	writer.sinceOtherWrite = func() time.Duration { return sqliteSteadyWithin / 2 }
	if !writer.noteOtherWrites(t.Context()) || !writer.steady {
		t.Error("two writes close together were not taken for steady writing")
	}
	writer.sinceOtherWrite = func() time.Duration { return 0 }
	if add(ours, "six"); ours.GatherTime() != sqliteSharedGatherTime {
		t.Error("it does not gather for longer beside steady writing")
	}
	writer.sinceOtherWrite = func() time.Duration { return sqliteSteadyWithin }
	if add(ours, "seven"); ours.GatherTime() != defaultGatherTime {
		t.Error("it gathers for longer after the writing has stopped")
	}
}

func TestANewSQLiteFileIsPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "morrow.db")
	s, err := Open(t.Context(), path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestACancelledReadLeavesNoSQLiteTransactionOpen(t *testing.T) {
	for name, options := range map[string]Options{"file": {Scratch: true}, "memory": {Scratch: true, InMemory: true}} {
		s, err := Open(t.Context(), "", options)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		c, err := s.db.begin(t.Context(), Read)
		if err != nil {
			t.Fatal(err)
		}
		// This is where the driver leaves a BEGIN whose context ends as it returns.
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if c.(*sqliteConn).begin(ended, "BEGIN") == nil {
			t.Fatalf("%s: it began under a context that had ended", name)
		}
		if err := s.Transact(t.Context(), Read, "", func(*Tx) error { return nil }); err != nil {
			t.Errorf("%s: the next read failed: %v", name, err)
		}
	}
}

package store

import (
	"errors"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestAStreamLeavesNoCursorOpen(t *testing.T) {
	s, err := Open(t.Context(), pgtest.URL(t), Options{Scratch: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	integers := []value.Type{value.TypeOf(value.Integer)}
	for _, stop := range []error{nil, errors.New("that is enough")} {
		err := s.Transact(t.Context(), Read, Production, func(tx *Tx) error {
			err := tx.conn.stream(tx.ctx, raw(`SELECT generate_series(1, 3000)::bigint`), integers, func([]value.Value) error { return stop })
			if !errors.Is(err, stop) {
				return err
			}
			var open int
			err = tx.scanOne(raw(`SELECT count(*) FROM pg_cursors WHERE name <> ''`), into(&open))
			if err == nil && open != 0 {
				t.Errorf("a stream that ended with %v left its cursor open", stop)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

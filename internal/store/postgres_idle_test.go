package store

import (
	"cmp"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestAFrozenWriterLosesItsLocks(t *testing.T) {
	db, _, err := openPostgres(t.Context(), pgtest.URL(t), Options{Scratch: true})
	if err != nil {
		t.Fatal(err)
	}
	defer db.close()
	for mode, want := range map[Mode]string{Write: "1min", Upload: "15min", Background: "1min", Deploy: "1min"} {
		c, err := db.begin(t.Context(), mode)
		if err != nil {
			t.Fatal(err)
		}
		var timeout string
		err = c.query(t.Context(), raw(`SHOW idle_in_transaction_session_timeout`), []value.Type{value.TypeOf(value.Text)}, func(row []value.Value) error {
			timeout = row[0].Text()
			return nil
		})
		if err := cmp.Or(err, c.end(t.Context(), false)); err != nil || timeout != want {
			t.Errorf("in mode %v the timeout is %q, %v", mode, timeout, err)
		}
	}
}

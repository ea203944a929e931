package store

import (
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestTheSizeOfHistoryIsNearWhatItHolds(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s, err := Open(t.Context(), url, Options{Scratch: true})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		// Each round adds 24 MB of text, which is more than SQLite's sample.
		for round := range int64(2) {
			var size int64
			err = s.Transact(t.Context(), Write, Production, func(tx *Tx) (err error) {
				tx.later(tx.sql(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000)
					INSERT INTO @exports (firing, attempt, part, content) SELECT 'f', 'a', i + %s, %s FROM n`,
					number(40000*int(round)), tx.text(strings.Repeat("x", 600))))
				size, err = tx.HistorySize()
				return err
			})
			if held := 24e6 * (round + 1); err != nil || size < held || size > 2*held {
				t.Errorf("%d bytes of text take %d: %v", held, size, err)
			}
		}
	})
}

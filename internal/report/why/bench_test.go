package why_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

var timers = flag.Int("timers", 20_000, "how many timers BenchmarkWhy has pending, with ten times as many past runs")

func contracts(n int, endDate string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(`{"id": "%07d", "status": "active", "end_date": %q}`, i, endDate)
	}
	return all
}

func BenchmarkWhy(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkWhy(b, "") })
	b.Run("postgres", func(b *testing.B) { benchmarkWhy(b, pgtest.URL(b)) })
}

func benchmarkWhy(b *testing.B, url string) {
	r := rig.Scratch(b, url, objects+renewal)
	for page := range slices.Chunk(contracts(*timers, "2100-02-06"), 50_000) {
		load(r, "contract", "", page...)
	}
	for from := 0; from < 10**timers; from += 10_000 {
		r.Must(r.Catalog.Store.Transact(b.Context(), store.Write, store.Production, func(tx *store.Tx) error {
			lanes, err := tx.Lanes()
			runs := make([]*store.Run, 10_000)
			for i := range runs {
				runs[i] = &store.Run{
					ID: value.NewID(), Lane: lanes[0].ID, Version: 1, Record: fmt.Sprintf("%07d", (from+i)%*timers), Status: store.Completed, Attempts: 1,
					Due: tx.Now, StartedAt: tx.Now, FinishedAt: tx.Now, Log: store.TimerLog("").With(store.Note{What: store.NoteArmed, At: tx.Now}),
				}
			}
			tx.SaveRuns(runs)
			return err
		}))
	}
	for i := 0; b.Loop(); i++ {
		p := explain(r, "contract", fmt.Sprintf("%07d", i*7919%*timers)).Paths[0]
		if len(p.Pending) != 1 || strings.Count(lines(p), "completed") < 10 {
			b.Fatal(lines(p))
		}
	}
}

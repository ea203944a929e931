package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestHistoryIsFoundByTimeWhateverTheNodesClockSays(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, "kind: settings")
		r.Clock = nil
		r.Catalog = r.Node()
		for action, gap := range map[string]time.Duration{"behind": -5 * time.Hour, "ahead": 5 * time.Hour} {
			r.Must(r.Catalog.Store.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx) error {
				tx.Now = tx.Now.Add(gap)
				for _, subject := range []string{"a", "b", "c", "d"} {
					tx.Audit(store.AuditEntry{Env: store.Production, Action: action, Subject: subject})
				}
				return nil
			}))
		}
		for action, when := range map[string]string{"behind": `row.at < now() - hours(4)`, "ahead": `row.at > now() + hours(4)`} {
			var got []string
			page := query.Request{Where: when + ` and row.action == "` + action + `"`, Fields: []string{"subject"}, Limit: 10}
			_, err := r.Records("morrow.audit", "").List(t.Context(), page, func(table query.Table) error {
				for _, row := range table.Rows {
					got = append(got, row[0].Text())
				}
				return nil
			})
			if r.Must(err); !slices.Equal(got, []string{"a", "b", "c", "d"}) {
				t.Errorf("%s: got %q", when, got)
			}
		}
	})
}

package examples_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// The project's own tests make their tables from its fields, and so never meet schema.sql.
func TestSupportFollowsTheApplicationsTables(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile("support/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	project := strings.ReplaceAll(read("objects.yaml"), "table: ", "table: APP.") + "---\n" + read("escalation.yaml")
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, read("schema.sql"), project)
		r.Exec(`INSERT INTO plans VALUES (1, 'Basic', 8)`, `INSERT INTO customers VALUES (1, 'Example Ltd', 1, NULL)`,
			`INSERT INTO tickets (id, subject, customer_id, opened_at) VALUES (1, 'No login', 1, '2100-01-04 09:00:00+00:00')`)
		r.Drain()
		r.Expect("morrow.pending", "record due", "1 2100-01-05T09:00:00Z")
		r.Exec(`UPDATE plans SET response_hours = 2`)
		r.Drain()
		r.Expect("morrow.pending", "record due", "1 2100-01-04T11:00:00Z")
		if work, err := deploy.Sweep(t.Context(), r.Catalog, store.Production); err != nil || len(work) > 0 {
			t.Errorf("with every write logged, the sweep did %v (%v)", work, err)
		}
		r.Elapse(2 * time.Hour)
		r.Expect("ticket", "escalated", "true")
	})
}

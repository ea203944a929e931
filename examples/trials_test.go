package examples_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestTrialsRunsOnItsApplicationsTables(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile("trials/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	project := strings.ReplaceAll(read("objects.yaml"), "table: ", "table: APP.") + "---\n" + read("trial.yaml")
	r := rig.Application(t, pgtest.URL(t), read("schema.sql"), project)
	r.Exec(`INSERT INTO users (email, password_hash) VALUES ('owner@example.com', 'x')`,
		`INSERT INTO accounts (name, owner_id, trial_ends_at) VALUES ('Shop', 1, '2100-01-18'), ('Mill', 1, '2100-01-18')`,
		`UPDATE accounts SET status = 'paying' WHERE name = 'Mill'`)
	r.Elapse(20 * 24 * time.Hour)
	r.Expect("morrow.emails", "to subject", "owner@example.com The trial of Shop ends soon")
	r.Expect("account", "name status", "Shop expired", "Mill paying")
}

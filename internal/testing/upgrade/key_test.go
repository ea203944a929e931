package upgrade_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/upgrade"
)

// A queued call that holds a secret is sealed, and a database is easily moved without its key.
func TestACallThatWasRestoredWithoutItsKeyIsRetriedOnceTheKeyIsBack(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		k := open(t, server, upgrade.File(7, filepath.Base(t.Name())))
		withKey := k.Engine
		k.Engine = engine.New(catalog.New(k.Catalog.Store, vault.Ephemeral()), engine.Options{HTTP: &k.bank})
		k.Elapse(time.Minute)
		k.same("runs that blame the key", k.Rows("morrow.runs", `row.error contains "another key"`, "record status"), "unanswered retrying")
		k.same("calls", k.bank.calls)

		k.Engine = withKey
		k.Elapse(2 * time.Hour)
		k.same("notes", k.Rows("note", `row.text contains "charged"`, "text"), "charged refused 201", "charged unanswered 201")
	})
}

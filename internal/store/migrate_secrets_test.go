package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestAnUpgradeAllowsTheHostsThatSecretsWentTo(t *testing.T) {
	flow := func(name, url string) string {
		return fmt.Sprintf(`{kind: flow, name: %s, inputs: {to: text}, steps: [http: {url: '%s', body: '${secret("%[1]s")}'}]}`, name, url)
	}
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := storeAtFormat(t, server, slices.Index(migrationFiles, "migrations/0020_secrets.sql"))
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		must(s.transact(t.Context(), Write, func(tx *Tx) error {
			tx.Env = Production
			tx.Now = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
			deploy := func(kind, name string, number int, source string, live bool) {
				v := Version{Kind: kind, Name: name, Number: number, Source: source}
				tx.AddVersion(v)
				tx.SetDeployment(Deployment{Version: v, Live: live}, "deployed", "")
			}
			deploy("settings", "settings", 1, `{kind: settings, vars: {production: {api: "https://new.example.com"}}}`, true)
			deploy("flow", "pay", 1, flow("pay", "https://finished.example.com"), true)
			deploy("flow", "pay", 2, flow("pay", "https://paused.example.com"), true)
			deploy("flow", "pay", 3, flow("pay", "${vars.api}/a"), true)
			deploy("flow", "sync", 1, flow("sync", "${input.to}"), true)
			deploy("flow", "gone", 1, flow("gone", "https://gone.example.com"), false)
			tx.AddLane(LaneName{Flow: "pay", Pinned: 1})
			tx.AddLane(LaneName{Flow: "pay", Pinned: 2})
			lanes, err := tx.Lanes()
			must(err)
			workTable.insert(tx, []*Work{{WorkKey: WorkKey{Lane: lanes[1].ID, Seq: 1}, Due: Never, ArmedAt: Never}})
			return nil
		}))
		must(s.migrate(t.Context(), migrationFiles, true))
		must(s.Transact(t.Context(), Write, Production, func(tx *Tx) error {
			hosts, err := tx.SecretHosts()
			must(err)
			if want := []SecretHost{{"pay", "https://new.example.com"}, {"pay", "https://paused.example.com"}, {"sync", "flow:sync"}}; !slices.Equal(hosts, want) {
				t.Errorf("got %v, want %v", hosts, want)
			}
			notices, err := tx.TakeNotices()
			if len(notices) != 1 || !strings.Contains(notices[0].Message, "morrow secret disallow sync flow:sync") {
				t.Errorf("got the notices %v", notices)
			}
			return err
		}))
	})
}

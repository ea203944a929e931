package store

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMigrationKeepsTimetablesLoadingAndTellsWhichChange(t *testing.T) {
	timetables := map[string]string{
		"aws":        `cron: "0 12 * * ? *"`,
		"never":      `cron: "0 0 */31 * MON#2"`,
		"sunday":     `cron: "0 0 1-7 * */7"`,
		"odd_days":   `cron: "0 0 */2 * *"`,
		"half_years": `every: 6 months, start: 2027-03-31`,
		"years":      `every: year, start: 2027-03-31`,
		"weeks":      `every: week`,
	}
	deployed := time.Date(2027, 3, 31, 0, 0, 0, 0, time.UTC)
	now := time.Date(2027, 10, 15, 0, 0, 0, 0, time.UTC)
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := storeAtFormat(t, server, 12)
		s.clock = clock.NewVirtual(now)
		err := s.transact(t.Context(), Write, func(tx *Tx) error {
			tx.Env = Production
			tx.Now = deployed
			for name, keys := range timetables {
				source := "{kind: flow, name: " + name + ", schedule: {" + keys + "}, steps: [{stop: true}]}"
				tx.AddVersion(Version{Kind: "flow", Name: name, Number: 1, Source: source})
				tx.later(tx.sql(`INSERT INTO @deployments (env, kind, name, version, live) VALUES ('production', 'flow', %s, 1, true)`, tx.text(name)))
				tx.AddSchedules([]*Schedule{{Name: name, DeployedAt: deployed, Since: deployed, Due: now.AddDate(0, 5, 0)}})
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if err := s.migrate(t.Context(), migrationFiles, true); err != nil {
			t.Fatal(err)
		}
		err = s.Transact(t.Context(), Write, Production, func(tx *Tx) error {
			project, err := tx.deployedProject()
			if err != nil || len(project.Schedules) != len(timetables) {
				t.Fatalf("these load: %v, %v", project.Schedules, err)
			}
			for name, want := range map[string]string{"aws": "Every hour from 00:12", "never": "Every month on the 1st and the 2nd Monday"} {
				if got := project.Schedules[name].Timetable.Describe(); !strings.HasPrefix(got, want) {
					t.Errorf("%s is now %q", name, got)
				}
			}
			// 30 September is a new time, and has passed.
			states, err := tx.Schedules([]string{"half_years"}, NoLock)
			if err != nil || !states[0].Since.Equal(now) || !states[0].Due.Equal(now) {
				t.Errorf("half_years stands at %+v, %v", states[0], err)
			}
			notices, err := tx.TakeNotices()
			var told []string
			for _, n := range notices {
				told = append(told, n.Subject)
			}
			if !slices.Equal(told, []string{"half_years", "sunday"}) {
				t.Errorf("there are notices for %v", told)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

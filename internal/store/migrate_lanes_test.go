package store

import (
	"slices"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// A failed run of version 1 is retried in a lane of version 2, which format 12 made only if that could pause.
func TestMigrationGivesADeployedVersionALaneForEarlierRuns(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := storeAtFormat(t, server, 12)
		before := []LaneName{
			{Flow: "paused once", Path: "p"}, {Flow: "paused once", Path: "p", Pinned: 1},
			{Flow: "pauses"}, {Flow: "pauses", Pinned: 1}, {Flow: "pauses", Pinned: 2},
			{Flow: "never paused"},
		}
		err := s.transact(t.Context(), Write, func(tx *Tx) error {
			tx.Env = Production
			for _, name := range before {
				tx.AddLane(name)
				if name.Pinned == 0 {
					tx.later(tx.sql(`INSERT INTO @deployments (env, kind, name, version, live) VALUES (%s, 'flow', %s, 2, true)`,
						tx.text(Production), tx.text(name.Flow)))
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if err := s.migrate(t.Context(), migrationFiles, true); err != nil {
			t.Fatal(err)
		}
		var after []LaneName
		err = s.Transact(t.Context(), Read, Production, func(tx *Tx) error {
			lanes, err := tx.Lanes()
			for _, lane := range lanes {
				after = append(after, lane.LaneName)
			}
			return err
		})
		want := slices.Concat(before, []LaneName{{Flow: "paused once", Path: "p", Pinned: 2}})
		if err != nil || !slices.Equal(after, want) {
			t.Errorf("got %v, %v; want %v", after, err, want)
		}
	})
}

package store

import (
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMigrationFindsSpentTimersInHistory(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		s := storeAtFormat(t, server, 12)
		at := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
		ahead := at.Add(time.Hour)
		err := s.transact(t.Context(), Write, func(tx *Tx) error {
			tx.Env = Production
			tx.AddLane(LaneName{Flow: "f", Path: "p", Object: "item"})
			tx.SaveRuns([]*Run{
				{ID: "1", Lane: 1, Record: "cancelled", Status: Cancelled, Reason: "by_user", Due: ahead, FinishedAt: at},
				{ID: "2", Lane: 1, Record: "early", Status: Completed, Due: ahead, StartedAt: at, FinishedAt: at},
				{ID: "3", Lane: 1, Record: "on time", Status: Completed, Due: at, StartedAt: at, FinishedAt: at},
				{ID: "4", Lane: 1, Record: "ran since", Status: Cancelled, Reason: "by_user", Due: ahead, FinishedAt: at},
				{ID: "5", Lane: 1, Record: "ran since", Status: Completed, Due: at, StartedAt: at, FinishedAt: at},
				{ID: "6", Lane: 1, Record: "armed since", Status: Cancelled, Reason: "by_user", Due: ahead, FinishedAt: at},
			})
			tx.AddWork([]*Work{{WorkKey: WorkKey{Lane: 1, Record: "armed since"}, Due: ahead, ArmedAt: at, Attempt: 1}})
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if err := s.migrate(t.Context(), migrationFiles, true); err != nil {
			t.Fatal(err)
		}
		var found []string
		err = s.Transact(t.Context(), Read, "", func(tx *Tx) error {
			spent, err := tx.SpentFor([]int64{1}, []string{"cancelled", "early", "on time", "ran since", "armed since"})
			for key := range spent {
				found = append(found, key.Record)
			}
			return err
		})
		slices.Sort(found)
		if err != nil || !slices.Equal(found, []string{"cancelled", "early"}) {
			t.Errorf("got %v, %v", found, err)
		}
	})
}

package store

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// Nodes may start with different zones and holidays, and would then move each other's timers back
// and forth. So the database keeps the newest version of each dataset, and every node uses that.
// A node that brings a newer one stores it, and begins a new generation in every environment.
// Each other node then loads the definitions again before it writes, and first calls AdoptDatasets.

// shareDatasets brings the process and the database to the newer version of each dataset.
func (s *Store) shareDatasets(ctx context.Context) error {
	var ahead []*calendar.Dataset
	err := s.transact(ctx, Read, func(tx *Tx) (err error) {
		if err := tx.AdoptDatasets(); err != nil {
			return err
		}
		ahead, err = tx.datasetsAhead()
		return err
	})
	if err != nil || len(ahead) == 0 {
		return err
	}
	return s.transact(ctx, Write, func(tx *Tx) error {
		tx.later(tx.lock("migrations", true))
		// Another process may have stored the same while this one waited for the lock.
		ahead, err := tx.datasetsAhead()
		if err != nil || len(ahead) == 0 {
			return err
		}
		if err := tx.lockAllDefinitions(); err != nil {
			return err
		}
		for _, d := range ahead {
			version, packed := d.Pack()
			tx.later(tx.sql(`UPDATE @datasets SET version = %s, packed = %s WHERE name = %s`,
				tx.text(version), tx.text(base64.StdEncoding.EncodeToString(packed)), tx.text(d.Name)))
		}
		return tx.retimeEverything()
	})
}

// AdoptDatasets has the process use the database's zones and holidays, where those are newer than its own.
func (tx *Tx) AdoptDatasets() error {
	stored, err := tx.datasetVersions()
	if err != nil {
		return err
	}
	for _, d := range calendar.Datasets {
		if !d.Newer(stored[d.Name], d.Version()) {
			continue
		}
		var text string
		if err := tx.scanOne(tx.sql(`SELECT packed FROM @datasets WHERE name = %s`, tx.text(d.Name)), into(&text)); err != nil {
			return err
		}
		packed, err := base64.StdEncoding.DecodeString(text)
		if err == nil {
			err = d.Adopt(packed)
		}
		if err != nil {
			return fmt.Errorf("cannot read version %s of the %s in the database: %w", stored[d.Name], d.Name, err)
		}
	}
	return nil
}

// datasetsAhead returns the datasets of which the process has a newer version than the database.
func (tx *Tx) datasetsAhead() ([]*calendar.Dataset, error) {
	stored, err := tx.datasetVersions()
	notAhead := func(d *calendar.Dataset) bool { return !d.Newer(d.Version(), stored[d.Name]) }
	return slices.DeleteFunc(slices.Clone(calendar.Datasets), notAhead), err
}

func (tx *Tx) datasetVersions() (map[string]string, error) {
	versions := map[string]string{}
	var name, version string
	err := tx.scanEach(tx.sql(`SELECT name, version FROM @datasets`), func() { versions[name] = version }, into(&name), into(&version))
	return versions, err
}

// retimeEverything has every environment work out its pending times again.
// The caller has locked their definitions.
func (tx *Tx) retimeEverything() error {
	return tx.InEachEnvironment(func() error {
		tx.NextGeneration()
		tx.WakeLanes()
		if err := tx.passMovedFirings(); err != nil {
			return err
		}
		tx.later(tx.sql(`UPDATE @schedules SET due = %s WHERE %s`, tx.instant(tx.Now), tx.inOwnEnvironment()))
		lanes, err := tx.Lanes()
		if err != nil {
			return err
		}
		for _, lane := range lanes {
			// The mark keeps a sweep from arming a record again that has run at its former time.
			tx.MarkRetimed(lane.ID)
			if err := tx.queueRetiming(lane.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// passMovedFirings keeps each schedule from firing again for a time that the datasets have made later.
func (tx *Tx) passMovedFirings() error {
	project, err := tx.deployedProject()
	if err != nil {
		return err
	}
	states, err := tx.Schedules(slices.Sorted(maps.Keys(project.Schedules)), LockOrWait)
	for _, state := range states {
		timetable := project.Schedules[state.Name].Timetable
		if timetable == nil {
			continue // Its definition has a problem.
		}
		if moved, ok := timetable.Moved(state.Since, state.Due, state.DeployedAt, state.Name); ok {
			state.Since = moved
		}
	}
	tx.SaveSchedules(states)
	return err
}

// queueRetiming has a lane's backfill first move its work to the times that the datasets now give.
func (tx *Tx) queueRetiming(lane int64) error {
	work, err := tx.NextWork(lane, Cursor{}, Never, 1, NoLock)
	if err != nil || len(work) == 0 {
		return err
	}
	backfill, err := tx.Backfill(lane)
	if err != nil {
		return err
	}
	if backfill.Done() {
		backfill = &Backfill{Lane: lane}
	}
	backfill.NewData = true
	backfill.AfterTimer = Cursor{}
	tx.SaveBackfill(backfill)
	return nil
}

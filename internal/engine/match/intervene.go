package match

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/store"
)

// ErrMovedOn reports a run that paused anew while Intervene waited to lock it.
var ErrMovedOn = store.Mark(errors.New("a run moved on meanwhile"), store.ErrBusy)

// Intervene acts on those of the runs that it applies to, and returns how many those are.
func Intervene(tx *store.Tx, deployed *catalog.Deployed, ids []string, act worklog.Intervention) (int, error) {
	runs, err := tx.RunsByID(ids, store.NoLock)
	if err != nil {
		return 0, err
	}
	objects := map[string]bool{}
	for _, run := range runs {
		if lane := deployed.Lanes[run.Lane]; lane != nil {
			objects[lane.Object] = true
		}
	}
	for _, object := range slices.Sorted(maps.Keys(objects)) {
		Lock(tx, deployed, object)
	}
	// A batch locks work before history, so this must too, and read history again after.
	work, err := tx.WorkOfRuns(ids)
	if err != nil {
		return 0, err
	}
	if runs, err = tx.RunsByID(ids, store.LockOrWait); err != nil {
		return 0, err
	}
	writer, n := worklog.NewWriter(deployed), 0
	writer.Cause = worklog.Cause{Kind: worklog.CauseUser, User: tx.Actor()}
	tracked, err := writer.TrackWithArms(tx, work)
	if err != nil {
		return 0, err
	}
	entries := map[string]*worklog.Entry{}
	for _, e := range tracked {
		entries[e.Run] = e
	}
	var abandoned []*worklog.Entry
	for _, run := range runs {
		e, lane := entries[run.ID], deployed.Lanes[run.Lane]
		switch {
		case lane != nil && run.Status == store.Failed:
			e = writer.TrackFailed(lane, run)
		case lane == nil || run.Status != store.Retrying && run.Status != store.Waiting:
			continue
		case e == nil:
			return 0, ErrMovedOn
		}
		if acted, err := act(writer, e, run.Status, tx.Now); err != nil {
			return 0, err
		} else if acted {
			n++
		}
		if e.Gone() && run.Status == store.Retrying {
			abandoned = append(abandoned, e)
		}
	}
	if err := spend(tx, writer, abandoned); err != nil {
		return 0, err
	}
	if err := repeatThoseGone(tx, writer); err != nil {
		return 0, err
	}
	return n, writer.Write(tx)
}

// repeatThoseGone sees to it that giving up one run of a path that repeats does not give up those to come.
func repeatThoseGone(tx *store.Tx, writer *worklog.Writer) error {
	cache := tx.NewCache(nil)
	next := map[*worklog.Entry]time.Time{}
	err := cache.Settle(func() {
		for _, e := range writer.Removed() {
			if e.InLane().PathDef != nil {
				evaluator := NewEvaluator(writer.Deployed(), e.InLane(), cache)
				next[e] = evaluator.NextRepeat(&e.Work, evaluator.recordOf(&e.Work), tx.Now)
			}
		}
	})
	if err != nil {
		return err
	}
	for e, due := range next {
		if !due.IsZero() {
			writer.Rearm(e, due, tx.Now)
		}
	}
	return nil
}

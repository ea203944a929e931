package forecast

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// The later times of some paths cannot be told without the record. Where such a path has too
// many timers to read, a few of each bucket are, and each stands for an equal share of it.

// variesByRecord reports whether a path, which may be nil, runs again at times that its record decides.
func variesByRecord(path *spec.Path) bool {
	if path == nil || !path.GoesOn() {
		return false
	}
	if path.IsLadder() {
		return true
	}
	_, constant := path.RepeatAmount.Constant()
	return !constant || path.Moment.Calendar.Computed != nil || path.Moment.Within.Computed != nil
}

// maxSamples is how many timers of one bucket are read at most.
const maxSamples = 50

// addSamples adds a lane's buckets by a sample of each.
func (m *model) addSamples(l *laneQueue, buckets []store.WorkBucket) error {
	for _, bucket := range buckets {
		size := min(maxSamples, 1+maxEvaluatedInLane/len(buckets))
		sample, err := m.tx.NextWork(l.ID, store.Cursor{Due: bucket.First}, bucket.Last, size, store.NoLock)
		if err != nil {
			return err
		}
		for i, w := range sample {
			share := bucket.N*(i+1)/len(sample) - bucket.N*i/len(sample)
			m.addLike(l, w, w.Due, share)
		}
	}
	return nil
}

// addLike schedules the arrival of n runs, which then go on as one timer does.
func (m *model) addLike(l *laneQueue, w *store.Work, due time.Time, n int) {
	m.addTogether(l, due, n, func(n int) {
		var again time.Time
		err := m.cache.Resolve(func() { again = l.evaluator.SequelOf(w, m.record(l, w), m.now).Due })
		m.failure = cmp.Or(m.failure, err)
		if !again.IsZero() {
			m.addLike(l, w, again, n)
		}
	})
}

package batch

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// freeSavepoints is how many waves get a savepoint each. PostgreSQL slows down
// for everyone once a transaction has kept 64, so later waves are of one run,
// and get a new savepoint only when a rollback has shown the need.
const freeSavepoints = 40

// A wavePlanner decides which of a batch's items go in each wave, and which must be
// run again after a rollback. It does no I/O.
//
// It keeps exactly-once true inside the batch: an item counts as completed only while
// its writes are in the transaction.
type wavePlanner struct {
	// pending are the items that have no outcome yet, in the order in which they are to go.
	pending []*item
	// width is the most items in the next wave. It doubles after a wave that
	// is kept, and halves after one that fails with no run to blame.
	width int
	// waves counts those that have begun.
	waves int
	// oneAtATime is set once an action has shown that runs cannot share a wave.
	oneAtATime bool
	// blocked has the records and keys of the items that are held, behind which others must not go.
	blocked keySet

	// savepoints counts those that have been taken since the first.
	savepoints int
	// unsaved are the items that have completed since the last savepoint, which a rollback undoes.
	unsaved []*item
	// replays counts the items that a rollback has undone and that are yet to be run again.
	replays int
	// lostUnsaved is set if a rollback has undone an earlier wave since the last savepoint.
	lostUnsaved bool
	// handledAny is set once any item has had an outcome, so that even a costly batch makes progress.
	handledAny bool
}

// A waveResult is what came of running a wave.
type waveResult struct {
	// items are all that the wave began with, each with its outcome.
	items []*item
	// used is what its completed runs have used.
	used store.Usage
	// mustRollBack is set if the database holds a write that must not stay.
	mustRollBack bool
	// abort is why the wave was given up before its end, if it was.
	abort error
	// oneAtATime is set if an action has shown that runs cannot share a wave.
	oneAtATime bool
}

func (r waveResult) with(outcome outcome) (items []*item) {
	for _, it := range r.items {
		if it.outcome == outcome {
			items = append(items, it)
		}
	}
	return items
}

func newWavePlanner(items []*item) *wavePlanner {
	return &wavePlanner{pending: items, width: len(items), blocked: keySet{}}
}

// done reports whether the batch should commit. One that is over its budget stops
// early, but not before some item has an outcome and all that was undone has run again.
func (p *wavePlanner) done(overBudget bool) bool {
	return len(p.pending) == 0 || overBudget && p.handledAny && p.replays == 0
}

// needsSavepoint reports whether to save the completed items before the next wave.
func (p *wavePlanner) needsSavepoint() bool {
	if len(p.unsaved) == 0 {
		return false
	}
	return p.savepoints < freeSavepoints || p.lostUnsaved && p.replays == 0
}

func (p *wavePlanner) noteSavepoint() {
	p.savepoints++
	p.unsaved = nil
	p.lostUnsaved = false
}

// nextWave takes the next items off the front. Those of one record or overlap key
// go one at a time, in order, and not at all once one of them is held.
func (p *wavePlanner) nextWave() (wave []*item) {
	if p.savepoints >= freeSavepoints || p.oneAtATime {
		p.width = 1
	}
	var later []*item
	taken := make(keySet, min(p.width, len(p.pending)))
	for i, it := range p.pending {
		if len(wave) == p.width {
			later = append(later, p.pending[i:]...)
			break
		}
		switch {
		case p.blocked.has(it):
			p.blocked.add(it)
			continue
		case taken.has(it):
			later = append(later, it)
		default:
			wave = append(wave, it)
		}
		taken.add(it)
	}
	p.waves++
	for _, it := range wave {
		it.wave = p.waves
	}
	p.pending = later
	p.replays = max(0, p.replays-len(wave))
	return wave
}

// keep takes in a wave whose writes stay. The items that left it go first in the next.
func (p *wavePlanner) keep(result waveResult) {
	p.noteOutcomes(result)
	finished, again := result.with(completed), result.with(undecided)
	if len(finished) > 0 {
		p.handledAny = true
	}
	p.unsaved = append(p.unsaved, finished...)
	p.pending = append(again, p.pending...)
	p.width = max(1, 2*(len(result.items)-len(again)))
}

// rollBack takes in a wave that was undone, along with all else since the savepoint.
// Items that had completed go again. Those that failed keep their failure, and do not.
func (p *wavePlanner) rollBack(result waveResult) {
	p.noteOutcomes(result)
	finished, again := result.with(completed), result.with(undecided)
	undone := slices.Concat(p.unsaved, finished)
	for _, it := range undone {
		it.outcome = undecided
	}
	if errors.Is(result.abort, errFull) {
		// What fitted before is run again, and all the rest is left for another batch.
		p.replays += len(p.unsaved)
		p.pending = p.unsaved
	} else {
		p.replays += len(undone)
		p.pending = slices.Concat(undone, again, p.pending)
	}
	if len(p.unsaved) > 0 {
		p.lostUnsaved = true
	}
	p.unsaved = nil

	p.width = len(finished)
	if result.abort != nil || p.width == 0 {
		p.width = (len(result.items) + 1) / 2
	}
}

// noteOutcomes takes in the outcomes that hold whether or not the wave is kept.
func (p *wavePlanner) noteOutcomes(result waveResult) {
	if result.oneAtATime {
		p.oneAtATime = true
	}
	for _, it := range result.items {
		switch it.outcome {
		case held:
			p.blocked.add(it)
		case failed, diverted, passedOver:
			p.handledAny = true
		case undecided, completed:
		}
	}
}

// A keySet has the records and the overlap keys of some items.
type keySet map[string]bool

func (s keySet) has(it *item) bool { return s[it.Record] || it.key != "" && s[overlapPrefix+it.key] }

func (s keySet) add(it *item) {
	if it.Record != "" {
		s[it.Record] = true
	}
	if it.key != "" {
		s[overlapPrefix+it.key] = true
	}
}

// overlapPrefix keeps an overlap key from passing for a record's id, which cannot hold it.
const overlapPrefix = "\x00"

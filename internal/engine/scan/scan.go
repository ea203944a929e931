// Package scan finds the changes to attached tables that have no trigger.
//
// A look reads the rows whose changed_at is recent. A pass reads all of them, slowly, and finds
// whatever a look cannot. Both only log what differs from what Morrow last saw, so any number of
// nodes may scan a table, and none that dies loses anything.
package scan

import (
	"context"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	lookEvery = time.Second
	// saveEvery is how often a scanner that finds nothing stores how far it has come.
	saveEvery = time.Minute

	// mostPerWrite is how many changes one transaction logs. The brake counts those as one write.
	mostPerWrite = 20_000
	// mostPerLook bounds a look's memory. One that finds more has a whole pass done at once.
	mostPerLook = 5 * mostPerWrite
	// A pass goes on without a rest after a page with this many changes.
	busyPage = 100

	// After each page, a pass rests for this many times as long as that took: less if there are no looks.
	restWithLooks, restWithoutLooks = 100, 10
	// These are the shortest times between the end of a pass and the next.
	pauseWithLooks, pauseWithoutLooks = 10 * time.Second, time.Second
)

// A Scanner scans one object, on one node. It serves one goroutine at a time.
type Scanner struct {
	Catalog     *catalog.Catalog
	Env, Object string

	// marks is nil until the first turn, which reads it and the cursor from the database.
	marks  *marks
	cursor store.PassCursor
	// These are when the next look, page and saving are due.
	lookAt, pageAt, saveAt time.Time
	// now is the time of the last transaction, and looks says whether that found a changed_at.
	now   time.Time
	looks bool
}

// Due reports whether it is time for a turn.
func (s *Scanner) Due(now time.Time) bool {
	return !s.pageAt.After(now) || s.looks && !s.lookAt.After(now)
}

// Turn does the look and the part of the pass that are due, and returns how many changed records it found.
func (s *Scanner) Turn(ctx context.Context) (found int, err error) {
	if found, err = s.look(ctx); err != nil {
		return found, err
	}
	if !s.pageAt.After(s.now) {
		elapsed := clock.Stopwatch()
		n, err := s.continuePass(ctx)
		found += n
		if err != nil {
			return found, err
		}
		s.rest(elapsed(), n)
	}
	if found > 0 || !s.saveAt.After(s.now) {
		err = s.save(ctx)
	}
	return found, err
}

// rest sets when the pass goes on, after a stretch of it that took some time.
func (s *Scanner) rest(took time.Duration, found int) {
	rest, pause := took*restWithoutLooks, pauseWithoutLooks
	if s.looks {
		rest, pause = took*restWithLooks, pauseWithLooks
	}
	if found >= busyPage {
		rest = 0
	}
	if s.cursor == (store.PassCursor{}) {
		rest = max(rest, pause)
	}
	s.pageAt = s.now.Add(took + rest)
}

// Pass does a look and then a whole pass, with no rest, and returns how many changed records it found.
func (s *Scanner) Pass(ctx context.Context) (found int, err error) {
	// The look comes first, since it alone finds changes in the order of their times.
	if found, err = s.look(ctx); err != nil {
		return found, err
	}
	n, err := s.wholePass(ctx)
	if err != nil {
		return found + n, err
	}
	return found + n, s.save(ctx)
}

// transact calls fn unless the object is no longer scanned.
func (s *Scanner) transact(ctx context.Context, mode store.Mode, fn func(*store.Tx, *store.Scan) error) error {
	return s.Catalog.Transact(ctx, mode, s.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		s.now = tx.Now
		s.looks = false
		o := deployed.Objects[s.Object]
		if o == nil {
			return nil
		}
		scan, err := tx.ScanOf(o)
		if scan == nil {
			return err
		}
		if s.marks == nil {
			s.marks = newMarks(scan.Mark)
			s.cursor = scan.Pass
		}
		s.looks = scan.ChangedAt() != nil
		return fn(tx, scan)
	})
}

// look logs the changes to the recent rows, if it is time to.
func (s *Scanner) look(ctx context.Context) (int, error) {
	var (
		look   store.Look
		open   []string
		looked bool
	)
	err := s.transact(ctx, store.Read, func(tx *store.Tx, scan *store.Scan) (err error) {
		if !s.looks || s.lookAt.After(tx.Now) {
			return nil
		}
		looked = true
		if open, err = tx.OpenTransactions(); err != nil {
			return err
		}
		look, err = tx.Look(scan, s.marks.from(open), mostPerLook)
		return err
	})
	if err != nil || !looked {
		return 0, err
	}
	began := s.now
	found := len(look.Differing)
	if found == mostPerLook {
		found, err = s.wholePass(ctx)
	} else {
		err = s.notice(ctx, look.Differing)
	}
	if err == nil {
		s.marks.advance(began, look.Highest, open)
		s.lookAt = began.Add(lookEvery)
	}
	return found, err
}

func (s *Scanner) notice(ctx context.Context, ids []string) error {
	for part := range slices.Chunk(ids, mostPerWrite) {
		err := s.transact(ctx, store.Background, func(tx *store.Tx, scan *store.Scan) error { return tx.Notice(scan.Object(), part) })
		if err != nil {
			return err
		}
	}
	return nil
}

// continuePass compares the next page, and any that follow for as long as they are busy.
func (s *Scanner) continuePass(ctx context.Context) (int, error) {
	var (
		differing []string
		cursor    store.PassCursor
	)
	err := s.transact(ctx, store.Read, func(tx *store.Tx, scan *store.Scan) error {
		for cursor = s.cursor; ; {
			page, err := tx.PassPage(scan, &cursor)
			differing = append(differing, page...)
			if err != nil || len(page) < busyPage || len(differing) >= mostPerWrite || cursor == (store.PassCursor{}) {
				return err
			}
		}
	})
	if err == nil {
		err = s.notice(ctx, differing)
	}
	if err == nil {
		s.cursor = cursor
	}
	return len(differing), err
}

func (s *Scanner) wholePass(ctx context.Context) (found int, err error) {
	for s.cursor = (store.PassCursor{}); ; {
		n, err := s.continuePass(ctx)
		found += n
		if err != nil || s.cursor == (store.PassCursor{}) {
			return found, err
		}
	}
}

// save stores where a node that starts should go on from.
func (s *Scanner) save(ctx context.Context) error {
	err := s.transact(ctx, store.Background, func(tx *store.Tx, scan *store.Scan) error {
		scan.Mark = s.marks.oldest()
		scan.Pass = s.cursor
		tx.SaveScan(scan)
		return nil
	})
	if err == nil {
		s.saveAt = s.now.Add(saveEvery)
	}
	return err
}

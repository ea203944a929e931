package records

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// maxGroupedInputs is the most inputs that a save can have and still join a group. A larger save
	// fills a transaction by itself.
	maxGroupedInputs = 20
	// maxGroupSize is the most saves in one transaction.
	maxGroupSize = 100
)

// Queues implement group commit: small saves that would otherwise wait for each other
// share their statements and one commit.
//
// A save starts as soon as a writer is free; it never waits for others to fill its
// group. Each save is authorized by its own guard, and none returns before the commit.
// If one save is invalid or must wait for a lock, the group commits nothing, and each
// save tries again alone. The zero value is ready to use.
type Queues struct {
	mu     sync.Mutex
	queues map[queueKey]*queue
}

// A queueKey identifies saves that differ only in their inputs, and so can be grouped.
type queueKey struct {
	Set
	mode Mode
}

// A queue holds the saves that wait for a free writer.
type queue struct {
	waiting group
	// groups counts the transactions in progress.
	groups int
}

// A save is one call to Save.
type save struct {
	ctx    context.Context // It lasts for that call.
	inputs []Input
	// lead receives a group if this save is to run it. It is closed once the group has run.
	lead chan group

	saved query.Table
	err   error
}

// A group is the saves of one transaction, which the first of them runs.
type group []*save

var (
	errSaveAlone   = errors.New("the save needs a transaction of its own")
	errInterrupted = errors.New("the save's transaction was cut off")
	errOverlap     = errors.New("a record is given twice")
)

// save writes inputs as part of a group. It returns errSaveAlone if it has written nothing and the
// caller must use a transaction of its own.
func (qs *Queues) save(ctx context.Context, key queueKey, inputs []Input) (query.Table, error) {
	if qs == nil || len(inputs) > maxGroupedInputs {
		return query.Table{}, errSaveAlone
	}
	s := &save{ctx: ctx, inputs: inputs, lead: make(chan group, 1)}
	qs.join(key, s)
	if g, leads := <-s.lead; leads {
		defer qs.leave(key)
		g.run(key.Set, key.mode)
	}
	return s.saved, s.err
}

// join queues a save, and begins a group if a writer is free.
func (qs *Queues) join(key queueKey, s *save) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if qs.queues == nil {
		qs.queues = map[queueKey]*queue{}
	}
	q := cmp.Or(qs.queues[key], &queue{})
	qs.queues[key] = q
	q.waiting = append(q.waiting, s)
	if q.groups < key.Catalog.Store.Writers() {
		q.beginGroup()
	}
}

// leave frees the writer of a group that has run, and begins the next group if saves are waiting.
func (qs *Queues) leave(key queueKey) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.queues[key]
	q.groups--
	if len(q.waiting) > 0 {
		q.beginGroup()
	} else if q.groups == 0 {
		delete(qs.queues, key)
	}
}

// beginGroup takes the oldest saves off the queue, and tells the first of them to run the group.
func (q *queue) beginGroup() {
	n := min(len(q.waiting), maxGroupSize)
	g := q.waiting[:n:n]
	q.waiting = q.waiting[n:]
	q.groups++
	g[0].lead <- g
}

// run saves the group in one transaction. It gives each save its outcome, even on a panic.
func (g group) run(set Set, mode Mode) {
	err := errInterrupted // Only a panic leaves this in place.
	retry := false
	ctx := g[0].ctx
	if len(g) > 1 {
		// One caller giving up must not fail the others.
		ctx = context.WithoutCancel(ctx)
	}
	defer func() {
		if retry && (len(g) > 1 || errors.Is(err, store.ErrBusy)) {
			err = errSaveAlone
		}
		for _, s := range g {
			s.err = cmp.Or(s.err, err)
			close(s.lead)
		}
	}()
	err = set.transact(store.WithGuard(ctx, groupGuard{g, set.User}), store.Write, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		// A record that another program has locked must not block the queue.
		tx.GiveWay()
		// A commit that fails may have taken effect, so only what comes before it is tried again.
		retry = true
		err := g.write(set.writer(tx, deployed, o, mode))
		retry = err != nil
		return err
	})
}

// write saves the inputs of every admitted save together, and hands each save its own rows.
func (g group) write(w *writer) error {
	admitted := slices.DeleteFunc(slices.Clone(g), func(s *save) bool { return s.err != nil })
	var inputs []Input
	for _, s := range admitted {
		inputs = append(inputs, s.inputs...)
	}
	p, err := w.prepare(w.parse(inputs))
	if err != nil {
		return err
	}
	if len(g) > 1 && len(p.edits) < len(inputs) {
		return errOverlap // Two changes would be logged as one.
	}
	table, err := w.save(p)
	if err != nil {
		return err
	}
	rows := table.Rows
	for _, s := range admitted {
		s.saved = table
		s.saved.Rows = rows[:len(s.inputs):len(s.inputs)]
		rows = rows[len(s.inputs):]
	}
	return w.tx.CheckDeferred()
}

// A groupGuard leaves out each save that its own guard refuses, or whose caller has gone.
type groupGuard struct {
	group
	user string
}

func (g groupGuard) Admit(tx *store.Tx) error {
	for _, s := range g.group {
		if guard := store.GuardOf(s.ctx); guard != nil {
			s.err = guard.Admit(tx)
		}
		s.err = cmp.Or(s.err, s.ctx.Err())
	}
	if slices.ContainsFunc(g.group, func(s *save) bool { return s.err == nil }) {
		return nil
	}
	return g.group[0].err
}

func (g groupGuard) User() string { return g.user }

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
	// mostToShare is the most inputs of a save that shares. A larger one fills a transaction itself.
	mostToShare = 20
	// largestGroup is in saves.
	largestGroup = 100
)

// Queues let small saves that would wait for each other share their statements and
// their commit. None waits for company, each is admitted by its own guard, and none
// is answered before the commit. If one is at fault or must wait for a lock, nothing
// is committed, and each tries again alone. The zero Queues are ready to use.
type Queues struct {
	mu     sync.Mutex
	queues map[queueKey]*queue
}

// Saves with the same key differ only in their inputs.
type queueKey struct {
	Set
	mode Mode
}

type queue struct {
	waiting group
	// groups counts the transactions in hand.
	groups int
}

// A save is one call to Save.
type save struct {
	ctx    context.Context // It lasts for that call.
	inputs []Input
	// turn brings a group for this save to lead, or is closed once another has led it.
	turn chan group

	saved query.Table
	err   error
}

// A group is the saves of one transaction, which the first of them runs.
type group []*save

var (
	errAlone   = errors.New("the save needs a transaction of its own")
	errCutOff  = errors.New("the save's transaction was cut off")
	errOverlap = errors.New("a record is given twice")
)

// save returns errAlone if it has changed nothing, and the caller must see to the inputs.
func (qs *Queues) save(ctx context.Context, key queueKey, inputs []Input) (query.Table, error) {
	if qs == nil || len(inputs) > mostToShare {
		return query.Table{}, errAlone
	}
	s := &save{ctx: ctx, inputs: inputs, turn: make(chan group, 1)}
	qs.join(key, s)
	if g, leads := <-s.turn; leads {
		func() {
			defer qs.leave(key)
			g.run(key.Set, key.mode)
		}()
	}
	return s.saved, s.err
}

func (qs *Queues) join(key queueKey, s *save) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if qs.queues == nil {
		qs.queues = map[queueKey]*queue{}
	}
	q := cmp.Or(qs.queues[key], &queue{})
	qs.queues[key], q.waiting = q, append(q.waiting, s)
	if q.groups < key.Catalog.Store.Writers() {
		q.beginGroup()
	}
}

func (qs *Queues) leave(key queueKey) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.queues[key]
	if q.groups--; len(q.waiting) > 0 {
		q.beginGroup()
	} else if q.groups == 0 {
		delete(qs.queues, key)
	}
}

func (q *queue) beginGroup() {
	n := min(len(q.waiting), largestGroup)
	g := q.waiting[:n:n]
	q.waiting, q.groups = q.waiting[n:], q.groups+1
	g[0].turn <- g
}

// run gives each save its outcome, even on a panic.
func (g group) run(set Set, mode Mode) {
	ctx, err, retry := g[0].ctx, errCutOff, false
	if len(g) > 1 {
		ctx = context.WithoutCancel(ctx)
	}
	defer func() {
		if retry && (len(g) > 1 || errors.Is(err, store.ErrBusy)) {
			err = errAlone
		}
		for _, s := range g {
			s.err = cmp.Or(s.err, err)
			close(s.turn)
		}
	}()
	err = set.transact(store.WithGuard(ctx, groupGuard{g, set.User}), store.Write, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		// A record that another program holds must not hold up the queue.
		tx.GiveWay()
		// A commit that fails may have taken effect, so only what comes before it is tried again.
		retry = true
		err := g.write(set.writer(tx, deployed, o, mode))
		retry = err != nil
		return err
	})
}

func (g group) write(w *writer) error {
	admitted := slices.DeleteFunc(slices.Clone(g), func(s *save) bool { return s.err != nil })
	var inputs []Input
	for _, s := range admitted {
		inputs = append(inputs, s.inputs...)
	}
	p, err := w.prepare(w.accept(inputs))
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
		s.saved.Rows, rows = rows[:len(s.inputs):len(s.inputs)], rows[len(s.inputs):]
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

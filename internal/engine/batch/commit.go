package batch

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/outbox"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A commit gathers what the runs that did not fail leave behind: emails, events,
// other runs, and themselves if they have paused.
type commit struct {
	*batch
	emails []*store.Email
	// now is where the runs begin and pause among events. It has a serial only if they may wait for one.
	now store.Place
	// timers has the start steps' new timers that have a record, in order.
	timers []*worklog.Entry
	// switches has what each schedule is switched to, in order.
	switches map[string][]bool
}

func (b *batch) newCommit(tasks []*task) (c *commit, err error) {
	c = &commit{batch: b, switches: map[string][]bool{}}
	if len(tasks) > 0 && b.lane.Access != nil && b.lane.Access.MayAwait() {
		c.now, err = b.tx.NextPlace()
	}
	c.now.At = b.tx.Now
	return c, err
}

// add returns the work that the run goes on as, which is gone if it is over.
func (c *commit) add(t *task) (*worklog.Entry, error) {
	for _, message := range t.run.Emails {
		c.emails = append(c.emails, &store.Email{Message: message, Run: t.id})
	}
	for _, e := range t.run.Events {
		c.writer.Events = append(c.writer.Events, &store.Event{Name: e.Name, Data: e.Data, User: c.writer.User(t.Entry), Chain: c.writer.CausedChain(t.Entry), Run: t.id})
	}
	for _, started := range t.run.Starts {
		c.start(t, started)
	}
	for _, s := range t.run.Switches {
		c.switches[s.Name] = append(c.switches[s.Name], s.On)
	}
	if t.Firing != "" && t.run.Totals != nil {
		worklog.AddTotals(c.writer.Progress(t.Firing).Totals, t.run.Totals)
	}
	if t.run.Pause != nil {
		return c.pause(t, t.run.Pause)
	}
	outputs, err := value.Convert(t.run.Outputs(), value.TypeOf(value.JSON), nil)
	if err != nil {
		outputs = value.NewText(store.Storable(err.Error()))
	}
	c.writer.Complete(t.Entry, t.id, outputs, c.tx.Now)
	return t.Entry, nil
}

func (c *commit) start(t *task, started flow.Started) {
	now := c.tx.Now
	w := worklog.FirstAttempt(started.Record, now, c.writer.User(t.Entry), c.writer.CausedChain(t.Entry))
	w.State.Input = started.Input.JSON()
	e := c.writer.Queue(c.deployed.StartLane(started.Flow, started.Starter), w)
	if started.Starter == "" {
		return
	}
	if started.Record != "" {
		c.timers = append(c.timers, e)
	}
	if started.Time.Due.IsZero() {
		e.Drop()
		return
	}
	c.writer.Apply(e, worklog.DecisionOf(started.Time), now)
	if started.Time.Rule != nil {
		e.Arms = []*store.Arm{c.arm(flow.Arm{Time: started.Time}, store.Place{})}
		e.Arms[0].Deadline = started.Time.Deadline
	}
}

func (c *commit) pause(t *task, p *flow.Pause) (*worklog.Entry, error) {
	state := c.pausedState(t, p)
	since, err := c.since(t)
	if err != nil {
		return nil, err
	}
	if c.lane.Access.MayAwait() {
		state.Since = since.String()
	}
	e := c.writer.Pause(t.Entry, t.id, state, p.Call != nil && p.Call.Again, c.tx.Now)
	if p.Call != nil {
		e.Call, err = outbox.NewCall(c.deployed, p.Call)
		return e, err
	}
	for _, a := range p.Arms {
		e.Arms = append(e.Arms, c.arm(a, since))
	}
	if e.Schedule(); len(p.Arms) == 0 {
		c.writer.Apply(e, worklog.Cancel(worklog.RecordDeleted), c.tx.Now)
	} else if e.Due.After(c.tx.Now) {
		e.SuspendChain()
	}
	return e, nil
}

// since returns the place from which a pausing run counts events.
func (c *commit) since(t *task) (since store.Place, err error) {
	switch {
	case t.State.Since != "":
		err = json.Unmarshal([]byte(t.State.Since), &since)
		return since, err
	case worklog.CountsFromCause(c.lane):
		// It was queued under a version that waited for no event, so only the time of its cause is known.
		return store.Place{At: t.ArmedAt}, nil
	default:
		return c.now, nil
	}
}

// pausedState returns what a pausing run keeps.
func (c *commit) pausedState(t *task, p *flow.Pause) store.State {
	state := store.State{Since: t.State.Since, Followed: t.State.Followed}
	if p.NoEffect && t.onPath {
		state = t.State.OfTimer(t.ArmedAt)
	}
	state.Run = p.State
	state.Last = t.lastRow
	return state
}

func (c *commit) arm(a flow.Arm, since store.Place) *store.Arm {
	arm := &store.Arm{Index: a.Index, Name: a.Name, Due: a.Due, Met: a.Holds, Event: a.Event}
	if a.Event != "" {
		arm.Key, arm.Fresh, arm.Exact, arm.Since = match.EventKey(c.deployed.Env, a.Event, a.KeyField, a.Key), true, a.Exact, since
	}
	if a.Due.Equal(c.now.At) {
		arm.Since = c.now // It is over at once.
	}
	if a.Record != nil {
		arm.Object, arm.Watched, arm.Rule = a.Record.Object.Name, a.Record.ID(), a.Rule
		for _, f := range a.Reads {
			arm.Reads = append(arm.Reads, f.Name)
		}
		arm.AfterChange = a.AfterChange
	}
	return arm
}

func (c *commit) finish() error {
	c.tx.AddEmails(c.emails, c.deployed.Captures)
	for _, name := range slices.Sorted(maps.Keys(c.switches)) {
		// Only the last counts, and whether it was stopped before that.
		switches := slices.Compact(c.switches[name])
		for _, on := range switches[max(0, len(switches)-2):] {
			c.tx.SwitchSchedule(name, on)
		}
	}
	return c.replaceTimers()
}

// replaceTimers leaves a record only the last timer that each start step gave it.
func (c *commit) replaceTimers() error {
	var (
		lanes   []int64
		records []string
	)
	for _, e := range c.timers {
		lanes, records = append(lanes, e.Lane), append(records, e.Record)
	}
	stored, err := c.tx.WorkFor(slices.Compact(slices.Sorted(slices.Values(lanes))), records)
	pending := map[store.WorkKey]*worklog.Entry{}
	for _, t := range c.others(stored) {
		if !t.Gone() && t.Attempt == 1 {
			pending[store.WorkKey{Lane: t.Lane, Record: t.Record}] = t.Entry
		}
	}
	for _, e := range c.timers {
		place := store.WorkKey{Lane: e.Lane, Record: e.Record}
		if earlier := pending[place]; earlier != nil && !earlier.Gone() {
			c.writer.Apply(earlier, worklog.Cancel(worklog.Replaced), c.tx.Now)
		}
		pending[place] = e
	}
	return err
}

// others returns a task for each piece of locked work, which is the batch's own if it has one.
func (b *batch) others(work []*store.Work) []*task {
	if len(work) == 0 {
		return nil
	}
	known := make(map[store.WorkKey]*task, len(b.claimed))
	for _, t := range b.claimed {
		known[t.WorkKey] = t
	}
	tasks := make([]*task, len(work))
	for i, w := range work {
		if tasks[i] = known[w.WorkKey]; tasks[i] == nil {
			tasks[i] = &task{Entry: b.writer.Track(w)}
			b.claimed = append(b.claimed, tasks[i])
		}
	}
	return tasks
}

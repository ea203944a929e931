package store

import (
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Host is the lease on an environment's calls to one host. Only its holder makes them.
type Host struct {
	target string
	// Holder is "" if no process has it.
	Holder string
	// Due is when the lease ends, or with no Holder when the host's rate has room.
	Due time.Time
	// Contested is set if the lease has run out once, and was extended for its holder to renew it.
	Contested bool
	// Taken has, for each lane, the last call that the holder has taken.
	Taken map[int64]CallCursor
	// LastLane had the last turn.
	LastLane int64
}

var hostsTable = newTable("hosts",
	textField("target", func(h *Host) *string { return &h.target }).key(),
	textField("holder", func(h *Host) *string { return &h.Holder }),
	timeField("due", func(h *Host) *time.Time { return &h.Due }),
	booleanField("contested", func(h *Host) *bool { return &h.Contested }),
	structField("taken", func(h *Host) *map[int64]CallCursor { return &h.Taken }),
	integerField("last_lane", func(h *Host) *int64 { return &h.LastLane }),
)

// LockHost locks and returns a host's lease, which it makes if there is none, or returns ErrBusy.
func (tx *Tx) LockHost(name string) (Host, error) {
	target := callTarget(tx.Env, name)
	hostsTable.upsert(tx, []*Host{{target: target, Due: tx.Now}}, `DO NOTHING`)
	found, err := hostsTable.selectValues(tx, compose(`target = %s%s`, tx.text(target), tx.forUpdate(LockOrSkip)))
	switch {
	case err != nil:
		return Host{}, err
	case len(found) == 0:
		return Host{}, fmt.Errorf("%w: the calls to %s", ErrBusy, name)
	default:
		return found[0], nil
	}
}

// SaveHost stores a lease that this transaction has locked.
func (tx *Tx) SaveHost(h Host) { hostsTable.update(tx, []*Host{&h}) }

// The statements below do nothing once a lease has gone to another holder. They travel with the
// commit, so a process that freezes keeps no lock on the lease.

func (tx *Tx) heldBy(h Host) sql {
	return compose(`target = %s AND holder = %s`, tx.text(h.target), tx.text(h.Holder))
}

// HoldsHost reports whether a lease is still its holder's.
func (tx *Tx) HoldsHost(h Host) (holds bool, err error) {
	err = tx.scanOne(tx.sql(`SELECT EXISTS (SELECT 1 FROM @hosts WHERE %s)`, tx.heldBy(h)), into(&holds))
	return holds, err
}

// RenewHost extends a lease. It needs no environment.
func (tx *Tx) RenewHost(h Host, until time.Time) {
	tx.later(tx.sql(`UPDATE @hosts SET due = %s, contested = false WHERE %s`, tx.instant(until), tx.heldBy(h)))
}

// SaveTaken stores a lease's Taken.
func (tx *Tx) SaveTaken(h Host) {
	tx.later(tx.sql(`UPDATE @hosts SET taken = %s WHERE %s`, tx.text(marshal(h.Taken)), tx.heldBy(h)))
}

// ReleaseHost ends a lease.
func (tx *Tx) ReleaseHost(h Host) { tx.later(tx.sql(`DELETE FROM @hosts WHERE %s`, tx.heldBy(h))) }

// RestHost ends a lease, keeps its LastLane, and keeps the host out of the due tasks until a time.
func (tx *Tx) RestHost(h Host, until time.Time) {
	tx.later(tx.sql(`UPDATE @hosts SET holder = NULL, contested = false, taken = NULL, due = %s, last_lane = %s WHERE %s`,
		tx.instant(until), tx.integer(h.LastLane), tx.heldBy(h)))
}

// WakeHosts undoes RestHost for the environment, whose rates may have changed.
func (tx *Tx) WakeHosts() {
	prefix := callTarget(tx.Env, "")
	tx.later(tx.sql(`UPDATE @hosts SET due = %s WHERE holder IS NULL AND substr(target, 1, %s) = %s`,
		tx.instant(tx.Now), number(len(prefix)), tx.text(prefix)))
}

// MarkTakenAsTried sets Tried on all the calls that a lease's holder has taken.
func (tx *Tx) MarkTakenAsTried(h Host) {
	for lane, last := range h.Taken {
		tx.later(tx.sql(`UPDATE @calls SET tried = true WHERE lane = %s AND target = %s AND (due, seq) <= (%s, %s)`,
			tx.integer(lane), tx.text(h.target), tx.instant(last.Due), tx.integer(last.Seq)))
	}
}

// The probes below go backwards through the index. A queue is deleted from its front, and
// on PostgreSQL a probe from there would wade through all that has not been vacuumed.

// callingLanes is the recursive table calling, of the lanes that have calls which may leave.
// It takes one index probe for each lane that has any calls.
func (tx *Tx) callingLanes() sql {
	return tx.sql(`with_calls (lane) AS (
			SELECT (SELECT lane FROM @calls WHERE due IS NOT NULL ORDER BY lane DESC LIMIT 1)
			UNION ALL SELECT (SELECT lane FROM @calls WHERE lane < w.lane AND due IS NOT NULL ORDER BY lane DESC LIMIT 1)
				FROM with_calls AS w WHERE w.lane IS NOT NULL),
		calling AS (SELECT lane FROM with_calls AS w WHERE (SELECT NOT l.held AND %s FROM @lanes AS l WHERE l.id = w.lane))`,
		tx.callsLeave(raw("l.env")))
}

// hostsPerPoll is how many of a lane's hosts a poll finds, besides those that are leased or resting.
// A lane may have as many hosts as calls, and later polls find the rest.
const hostsPerPoll = 256

// calledHosts is the recursive table called, with a row for each lane in calling and host that it has calls to.
func (tx *Tx) calledHosts() sql {
	return tx.sql(`%s, called (lane, target, free) AS (
			SELECT lane, (SELECT target FROM @calls WHERE lane = c.lane AND due IS NOT NULL ORDER BY lane DESC, target DESC LIMIT 1), 0 FROM calling AS c
			UNION ALL SELECT lane, (SELECT target FROM @calls WHERE lane = c.lane AND target < c.target AND due IS NOT NULL ORDER BY lane DESC, target DESC LIMIT 1),
					free + coalesce((SELECT 0 FROM @hosts WHERE target = c.target), 1)
				FROM called AS c WHERE c.target IS NOT NULL AND free < %s)`, tx.callingLanes(), number(hostsPerPoll))
}

// dueHosts selects the tasks of the hosts in called, once for each lane that calls them.
func (tx *Tx) dueHosts() sql {
	return tx.sql(`SELECT coalesce((SELECT %s FROM @hosts WHERE target = c.target AND holder IS NULL), %s), '', target, lane,
			coalesce((SELECT due FROM @hosts WHERE target = c.target), %s)
		FROM called AS c WHERE target IS NOT NULL`,
		number(int(callRestingHost)), number(int(CallHost)), tx.param(value.NewDatetime(time.Time{}), value.Datetime))
}

// LanesCalling returns, in order, the lanes that have calls to a host and are not held.
func (tx *Tx) LanesCalling(host string) ([]int64, error) {
	return tx.integers(tx.sql(`WITH RECURSIVE %s SELECT lane FROM calling AS c
		WHERE (SELECT due FROM @calls WHERE lane = c.lane AND target = %s AND due IS NOT NULL ORDER BY due DESC LIMIT 1) IS NOT NULL ORDER BY lane`,
		tx.callingLanes(), tx.text(callTarget(tx.Env, host))))
}

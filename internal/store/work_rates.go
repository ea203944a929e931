package store

import (
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A RateQueue is the work that waits for room in one quota of a flow's rate.
type RateQueue struct {
	Quota, Flow string
	// Due is when to look whether there is room.
	Due time.Time
}

// A RateWait is some work's place in a RateQueue. It may outlast the work's wait, or the
// work itself, so it counts only while the work's State agrees with it.
type RateWait struct {
	Work  WorkKey
	Quota string
	// Since puts the queue in order.
	Since time.Time
}

// quotaField declares a column that has a quota's name after that of its environment, as the meters do.
func quotaField[T any](field func(*T) *string) tableColumn[T] {
	return convertedField("quota", value.Text,
		func(env string, row *T) value.Value { return value.NewText(env + " " + *field(row)) },
		func(_ string, row *T, v value.Value) error {
			_, *field(row), _ = strings.Cut(v.Text(), " ")
			return nil
		})
}

var rateQueuesTable = newTable("rate_queues",
	quotaField(func(q *RateQueue) *string { return &q.Quota }).key(),
	envField[RateQueue](),
	textField("flow", func(q *RateQueue) *string { return &q.Flow }),
	timeField("due", func(q *RateQueue) *time.Time { return &q.Due }),
)

var rateWaitsTable = newTable("rate_waits",
	notNullTextField("record", func(w *RateWait) *string { return &w.Work.Record }).key(),
	integerField("lane", func(w *RateWait) *int64 { return &w.Work.Lane }).key(),
	integerField("seq", func(w *RateWait) *int64 { return &w.Work.Seq }).key(),
	quotaField(func(w *RateWait) *string { return &w.Quota }),
	timeField("since", func(w *RateWait) *time.Time { return &w.Since }),
)

// SaveRateQueues adds queues, or gives those that exist another Due.
func (tx *Tx) SaveRateQueues(queues []*RateQueue) {
	rateQueuesTable.upsert(tx, queues, "(quota) DO UPDATE SET due = excluded.due")
}

// RemoveRateQueues deletes queues that are empty.
func (tx *Tx) RemoveRateQueues(queues []*RateQueue) { rateQueuesTable.remove(tx, queues) }

// DueRateQueues returns up to limit of the environment's queues that are due, the longest due first.
func (tx *Tx) DueRateQueues(limit int) ([]*RateQueue, error) {
	return rateQueuesTable.selectRows(tx, compose(`env = %s AND due <= %s ORDER BY env, due LIMIT %s`, tx.text(tx.Env), tx.instant(tx.Now), number(limit)))
}

// WakeRateQueues makes the environment's queues due, since their rates may have changed.
func (tx *Tx) WakeRateQueues() {
	tx.later(tx.sql(`UPDATE @rate_queues SET due = %s WHERE env = %s AND due > %s`, tx.instant(tx.Now), tx.text(tx.Env), tx.instant(tx.Now)))
}

// SaveRateWaits gives work its places, instead of any that it had.
func (tx *Tx) SaveRateWaits(waits []*RateWait) {
	rateWaitsTable.upsert(tx, waits, "(record, lane, seq) DO UPDATE SET quota = excluded.quota, since = excluded.since")
}

// RemoveRateWaits takes work out of its queues.
func (tx *Tx) RemoveRateWaits(waits []*RateWait) { rateWaitsTable.remove(tx, waits) }

// RateWaits returns up to limit places from the front of a quota's queue.
func (tx *Tx) RateWaits(quota string, limit int) ([]*RateWait, error) {
	return rateWaitsTable.selectRows(tx, compose(`quota = %s AND since IS NOT NULL ORDER BY quota, since, record, seq LIMIT %s`, tx.text(tx.Env+" "+quota), number(limit)))
}

// workAwaitingRates follows FROM, and has a row for each piece of the environment's work that is yet to get its turn.
func (tx *Tx) workAwaitingRates() sql {
	return tx.sql(`@rate_waits AS r WHERE quota >= %s AND quota < %s AND since IS NOT NULL
		AND (SELECT due FROM @work WHERE record = r.record AND lane = r.lane AND seq = r.seq) >= %s`,
		tx.text(tx.Env+" "), tx.text(tx.Env+"!"), tx.instant(Never))
}

// A RateUse is how one quota of a rate stands.
type RateUse struct {
	Meter
	// Queued is set if some work waits for room in it.
	Queued bool
}

// RateUses is Meter for many quotas, which have one window.
func (tx *Tx) RateUses(quotas []string, after time.Time) (map[string]RateUse, error) {
	names := textColumn(quotas, "name", func(quota string) string { return tx.Env + " " + quota })
	queries := tx.chunks([]column{names}, len(quotas), func(set rowSet) sql {
		return tx.sql(`SELECT v.column1, (SELECT total FROM @quotas WHERE name = v.column1 ORDER BY name DESC, total DESC LIMIT 1),
			(SELECT total FROM @quotas WHERE name = v.column1 AND at <= %s AND total > 0 ORDER BY name DESC, at DESC, total DESC LIMIT 1),
			(SELECT since FROM @rate_waits WHERE quota = v.column1 AND since IS NOT NULL ORDER BY quota, since LIMIT 1) IS NOT NULL
			FROM %s`, tx.instant(after), tx.rows(set.varying, set.n))
	})
	uses := make(map[string]RateUse, len(quotas))
	for _, q := range queries {
		var use RateUse
		add := func() { uses[strings.TrimPrefix(use.name, tx.Env+" ")] = use }
		if err := tx.scanEach(q, add, into(&use.name), into(&use.total), into(&use.before), into(&use.Queued)); err != nil {
			return nil, err
		}
	}
	return uses, nil
}

// SetAwaitedRate notes the place that the work has in a queue.
func (s *State) SetAwaitedRate(quota string, since time.Time) {
	s.Rate = value.NewText(strconv.FormatInt(since.UnixMicro(), 10) + " " + quota).JSON()
}

// AwaitedRate returns what SetAwaitedRate was given, or "" for the quota.
func (s *State) AwaitedRate() (quota string, since time.Time) {
	if s.Rate == "" {
		return "", since
	}
	number, quota, _ := strings.Cut(gjson.Parse(s.Rate).Str, " ")
	microseconds, _ := strconv.ParseInt(number, 10, 64) // SetAwaitedRate wrote it.
	return quota, time.UnixMicro(microseconds).UTC()
}

package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Call is an HTTP request that a paused run waits for.
type Call struct {
	Work    WorkKey
	Host    string
	Payload string
	// Due is when it was queued, or when the last lease on it ended.
	Due time.Time
}

func callKey(calls []*Call) []column {
	return []column{integerColumn(calls, "seq", func(c *Call) int64 { return c.Work.Seq })}
}

// AddCalls queues calls.
func (tx *Tx) AddCalls(calls []*Call) {
	tx.insert(tx.sql("@calls"), len(calls), append(callKey(calls), timeConstant("due", tx.Now),
		columnOf(calls, "record", value.Text, func(c *Call) value.Value { return value.NewText(c.Work.Record) }),
		integerColumn(calls, "lane", func(c *Call) int64 { return c.Work.Lane }),
		textColumn(calls, "target", func(c *Call) string { return tx.Env + " " + c.Host }),
		textColumn(calls, "payload", func(c *Call) string { return c.Payload }))...)
}

// DueCalls locks and returns up to limit of the calls to a host that no one has leased.
func (tx *Tx) DueCalls(host string, limit int) (calls []*Call, err error) {
	q := tx.sql(`SELECT lane, record, seq, payload, due FROM @calls WHERE target = %s AND due <= %s ORDER BY target, due, seq LIMIT %s%s`,
		tx.text(tx.Env+" "+host), tx.instant(tx.Now), number(limit), tx.forUpdate(LockOrSkip))
	err = tx.each(q, []value.Kind{value.Integer, value.Text, value.Integer, value.Text, value.Datetime}, func(row []value.Value) {
		calls = append(calls, &Call{WorkKey{row[0].Integer(), row[1].Text(), row[2].Integer()}, host, row[3].Text(), row[4].Datetime()})
	})
	return calls, err
}

// LeaseCalls keeps others from making the calls until a time.
func (tx *Tx) LeaseCalls(calls []*Call, until time.Time) {
	tx.update(tx.sql("@calls"), len(calls), callKey(calls), timeConstant("due", until))
}

// TakeCalls deletes calls, and returns the seq of each that was still there.
// Only whoever takes a call may apply its reply, so that happens once.
func (tx *Tx) TakeCalls(calls []*Call) (map[int64]bool, error) {
	taken := map[int64]bool{}
	q := tx.sql(`DELETE FROM @calls WHERE %s RETURNING seq`, tx.in(raw("seq"), value.Integer, callKey(calls)[0].values(len(calls))))
	return taken, tx.each(q, []value.Kind{value.Integer}, func(row []value.Value) { taken[row[0].Integer()] = true })
}

// A Request is the record of one attempt at a call.
type Request struct {
	Run, Method, URL, Key string
	Body                  value.Value
	// Status is 0 if there was no answer.
	Status int
	Error  string
	Took   time.Duration
}

// AddRequests records attempts that have just finished.
func (tx *Tx) AddRequests(requests []Request) {
	tx.insert(tx.sql("@requests"), len(requests),
		tx.newIDs(len(requests), tx.Now), tx.envColumn(), timeConstant("finished_at", tx.Now),
		textColumn(requests, "run", func(r Request) string { return r.Run }),
		textColumn(requests, "method", func(r Request) string { return r.Method }),
		textColumn(requests, "url", func(r Request) string { return Storable(r.URL) }),
		textColumn(requests, "key", func(r Request) string { return r.Key }),
		textColumn(requests, "error", func(r Request) string { return Storable(r.Error) }),
		columnOf(requests, "body", value.JSON, func(r Request) value.Value { return r.Body }),
		integerColumn(requests, "milliseconds", func(r Request) int64 { return r.Took.Milliseconds() }),
		columnOf(requests, "status", value.Integer, func(r Request) value.Value {
			if r.Status == 0 {
				return value.Value{}
			}
			return value.NewInteger(int64(r.Status))
		}))
}

package store

import (
	"strings"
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
	// Tried is set if a process that died may have made it.
	Tried bool
}

var callsTable = newTable("calls",
	integerField("seq", func(c *Call) *int64 { return &c.Work.Seq }).key(),
	notNullTextField("record", func(c *Call) *string { return &c.Work.Record }),
	integerField("lane", func(c *Call) *int64 { return &c.Work.Lane }),
	textField("payload", func(c *Call) *string { return &c.Payload }),
	timeField("due", func(c *Call) *time.Time { return &c.Due }).readOnly(),
	convertedField("target", value.Text,
		func(env string, c *Call) value.Value { return value.NewText(callTarget(env, c.Host)) },
		func(_ string, c *Call, v value.Value) error {
			_, c.Host, _ = strings.Cut(v.Text(), " ")
			return nil
		}),
)

// callTarget names the queue of an environment's calls to a host.
func callTarget(env, host string) string { return env + " " + host }

// AddCalls queues calls.
func (tx *Tx) AddCalls(calls []*Call) { callsTable.insert(tx, calls, timeConstant("due", tx.Now)) }

// DueCalls locks and returns up to limit of the calls to a host that no one has leased.
func (tx *Tx) DueCalls(host string, limit int) ([]*Call, error) {
	return callsTable.selectRows(tx, compose(`target = %s AND due <= %s ORDER BY target, due, seq LIMIT %s%s`,
		tx.text(callTarget(tx.Env, host)), tx.instant(tx.Now), number(limit), tx.forUpdate(LockOrSkip)))
}

// LeaseCalls keeps others from making the calls until a time.
func (tx *Tx) LeaseCalls(calls []*Call, until time.Time) {
	tx.update(tx.sql("@calls"), len(calls), callsTable.keys(tx, calls), timeConstant("due", until))
}

// TakeCalls deletes calls, and returns the seq of each that was still there.
// Only whoever takes a call may apply its reply, so that happens once.
func (tx *Tx) TakeCalls(calls []*Call) (map[int64]bool, error) {
	seqs := make([]int64, len(calls))
	for i, c := range calls {
		seqs[i] = c.Work.Seq
	}
	taken, err := tx.integers(tx.sql(`DELETE FROM @calls WHERE %s RETURNING seq`, tx.inIntegers("seq", seqs)))
	return setOf(taken), err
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

var requestsTable = newTable("requests",
	textField("run", func(r *Request) *string { return &r.Run }),
	envField[Request](),
	textField("method", func(r *Request) *string { return &r.Method }),
	messageField("url", func(r *Request) *string { return &r.URL }),
	textField("key", func(r *Request) *string { return &r.Key }),
	jsonField("body", func(r *Request) *value.Value { return &r.Body }),
	messageField("error", func(r *Request) *string { return &r.Error }),
	convertedField("milliseconds", value.Integer, func(_ string, r *Request) value.Value { return value.NewInteger(r.Took.Milliseconds()) }, nil),
	convertedField("status", value.Integer, func(_ string, r *Request) value.Value {
		if r.Status == 0 {
			return value.Value{}
		}
		return value.NewInteger(int64(r.Status))
	}, nil),
)

// AddRequests records attempts that have just finished.
func (tx *Tx) AddRequests(requests []Request) {
	requestsTable.insert(tx, pointers(requests), tx.newIDs(len(requests), tx.Now), timeConstant("finished_at", tx.Now))
}

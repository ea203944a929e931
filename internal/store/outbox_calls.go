package store

import (
	"cmp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Call is an HTTP request that a paused run waits for.
type Call struct {
	Work    WorkKey
	Host    string
	Payload string
	// Due is when it was queued.
	Due time.Time
	// Tried is set if a process may have made it without storing its answer.
	Tried bool
}

// A CallCursor is a place in a lane's calls to a host. The zero CallCursor is before all of them.
type CallCursor struct {
	Due time.Time `json:"due"`
	Seq int64     `json:"seq"`
}

// Cursor returns the place just after c.
func (c *Call) Cursor() CallCursor { return CallCursor{Due: c.Due, Seq: c.Work.Seq} }

// After reports whether c is further on than another cursor.
func (c CallCursor) After(other CallCursor) bool {
	return cmp.Or(c.Due.Compare(other.Due), cmp.Compare(c.Seq, other.Seq)) > 0
}

var callsTable = newTable("calls",
	integerField("seq", func(c *Call) *int64 { return &c.Work.Seq }).key(),
	notNullTextField("record", func(c *Call) *string { return &c.Work.Record }),
	integerField("lane", func(c *Call) *int64 { return &c.Work.Lane }),
	textField("payload", func(c *Call) *string { return &c.Payload }),
	timeField("due", func(c *Call) *time.Time { return &c.Due }).readOnly(),
	booleanField("tried", func(c *Call) *bool { return &c.Tried }).readOnly(),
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

// NextCalls returns a page of up to limit of a lane's calls to a host that are past a cursor, and whether
// there may be more. It locks nothing, since the lease on the host keeps other processes from them.
func (tx *Tx) NextCalls(host string, lane int64, after CallCursor, limit int) (calls []*Call, more bool, err error) {
	return callsTable.selectPage(tx, compose(`lane = %s AND target = %s AND due IS NOT NULL AND (due, seq) > (%s, %s) ORDER BY due, seq LIMIT %s`,
		tx.integer(lane), tx.text(callTarget(tx.Env, host)), tx.param(value.NewDatetime(after.Due), value.Datetime), tx.integer(after.Seq), tx.integer(int64(limit))), limit)
}

// MarkTried sets Tried on calls.
func (tx *Tx) MarkTried(calls []*Call) {
	tx.update(tx.sql("@calls"), len(calls), callsTable.keys(tx, calls), constant("tried", value.NewBoolean(true)))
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

// CountCommittedCalls counts those of a flow's queued calls that leave whatever becomes of its
// timers: the ones that may have been made already, and the ones whose runs stand for no timer.
func (tx *Tx) CountCommittedCalls(flow string) (n int, err error) {
	tx.plan(byKey)
	var (
		tried   bool
		encoded string
	)
	count := func() {
		var state State
		state.decode(encoded)
		if tried || state.Timer == "" {
			n++
		}
	}
	q := tx.sql(`SELECT c.tried, (SELECT state FROM @work WHERE record = c.record AND lane = c.lane AND seq = c.seq)
		FROM @calls AS c WHERE c.lane IN (SELECT id FROM @lanes WHERE env = %s AND flow = %s) AND c.due IS NOT NULL`, tx.text(tx.Env), tx.text(flow))
	err = tx.scanEach(q, count, into(&tried), into(&encoded))
	return n, err
}

// callRows selects the rows of morrow.calls. A run has one call at a time, so its id serves.
func (tx *Tx) callRows() sql {
	leaves := tx.callsLeave(tx.text(tx.Env))
	return tx.sql(`SELECT w.run AS id, l.flow, nullif(l.path, '') AS path, nullif(c.record, '') AS record, w.run,
			substr(c.target, %s) AS host, w.attempt, c.due AS queued_at,
			CASE WHEN %s AND NOT l.held THEN coalesce(h.due, c.due) END AS due,
			CASE WHEN NOT %s THEN 'sending_off' WHEN l.held THEN 'paused' WHEN h.due IS NOT NULL THEN 'rate' END AS held
		FROM @lanes AS l CROSS JOIN @calls AS c CROSS JOIN @work AS w
			LEFT JOIN @hosts AS h ON h.target = c.target AND h.holder IS NULL AND h.due > %s
		WHERE l.env = %s AND c.lane = l.id AND c.due IS NOT NULL AND w.record = c.record AND w.lane = c.lane AND w.seq = c.seq`,
		number(len(callTarget(tx.Env, ""))+1), leaves, leaves, tx.instant(tx.Now), tx.text(tx.Env))
}

// A Request is the record of one attempt at a call.
type Request struct {
	Run, Method, URL, Key string
	Body                  value.Value
	// RunRecord is the RecordName of its run's record.
	RunRecord string
	// Status is 0 if there was no answer.
	Status int
	Error  string
	Took   time.Duration
}

var requestsTable = newTable("requests",
	textField("run", func(r *Request) *string { return &r.Run }),
	textField("run_record", func(r *Request) *string { return &r.RunRecord }),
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

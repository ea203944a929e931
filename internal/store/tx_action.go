package store

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Scanner is a row of a query that a program has written itself.
type Scanner = interface{ Scan(dest ...any) error }

// An ActionTx is a transaction as an action's own SQL sees it. It costs nothing until its first
// statement, which makes a savepoint so that the action can be undone. After a statement has
// failed it refuses all others, on SQLite as on PostgreSQL.
type ActionTx struct {
	// Used counts its statements, and Err is the first that failed. Read them only after Close.
	Used Usage
	Err  error

	tx        *Tx
	origin    Origin
	objects   map[string]*value.Object
	savepoint *Savepoint
	// writes has the text of the statements that write, in lower case.
	writes map[string]bool
	mu     sync.Mutex
	closed bool
}

var (
	errInUse = errors.New("the transaction takes one statement at a time, and none once the action has returned")

	controlsTransaction = regexp.MustCompile(`(?is)(^|;)(\s|--[^\n]*\n|/\*.*?\*/)*(begin|commit|end|rollback|abort|savepoint|release|prepare\s+transaction)\b`)
	writesRows          = regexp.MustCompile(`(?i)\b(insert|replace|merge)\s+(or|into)\b|\bdelete\s+from\b|(?s:\bupdate\b.*\bset\b)`)
)

// ForAction returns the transaction for an action to use. Its writes are attributed to origin.
func (tx *Tx) ForAction(origin Origin, objects map[string]*value.Object) *ActionTx {
	return &ActionTx{tx: tx, origin: origin, objects: objects}
}

// Table returns the quoted name of an object's table. For an unknown object, it is a name that no table has.
func (a *ActionTx) Table(object string) string {
	if o := a.objects[object]; o != nil {
		return a.tx.tableOf(o).text
	}
	return quote("unknown object " + object).text
}

// Exec runs a statement, and returns how many rows it changed.
func (a *ActionTx) Exec(text string, args ...any) (rows int64, err error) {
	err = a.use(text, func(c conn) error {
		rows, err = c.execNative(a.tx.ctx, text, args)
		return err
	})
	return rows, err
}

// Query runs a statement, and yields each of its rows, or an error.
func (a *ActionTx) Query(text string, args ...any) iter.Seq2[Scanner, error] {
	return func(yield func(Scanner, error) bool) {
		wanted := true
		err := a.use(text, func(c conn) error {
			return c.queryNative(a.tx.ctx, text, args, func(row Scanner) bool {
				wanted = yield(row, nil)
				return wanted
			})
		})
		if err != nil && wanted {
			yield(failedRow{err}, err)
		}
	}
}

type failedRow struct{ err error }

func (r failedRow) Scan(...any) error { return r.err }

// use runs one of the action's statements, if it is allowed, and counts it.
func (a *ActionTx) use(text string, run func(conn) error) error {
	if !a.mu.TryLock() {
		return errInUse
	}
	defer a.mu.Unlock()
	switch {
	case a.closed:
		return errInUse
	case a.Err != nil:
		return fmt.Errorf("an earlier statement failed: %w", a.Err)
	case controlsTransaction.MatchString(text):
		a.Err = errors.New("an action cannot begin or end a transaction or a savepoint")
		return a.Err
	case a.savepoint == nil:
		a.Err = a.begin()
		if a.Err != nil {
			return a.Err
		}
	}
	if writesRows.MatchString(text) {
		a.Used.Writes++
		a.writes[strings.ToLower(text)] = true
	} else {
		a.Used.Queries++
	}
	a.Err = run(a.tx.conn)
	return a.Err
}

// begin prepares the transaction for the action's first statement.
func (a *ActionTx) begin() error {
	a.savepoint = new(a.tx.Savepoint("action"))
	a.writes = map[string]bool{}
	a.tx.plan(byCost)
	a.tx.setOrigin(a.origin.encode())
	a.tx.mayHaveDeferred = true
	return a.tx.exec()
}

// Close refuses any further statement, and reports whether there has been one.
func (a *ActionTx) Close() (used bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
	return a.savepoint != nil
}

// Finish keeps what the action did, or undoes it. It must follow Close.
func (a *ActionTx) Finish(keep bool) error {
	if a.savepoint == nil {
		return nil
	}
	if !keep {
		if err := a.savepoint.Undo(); err != nil {
			return err
		}
	}
	a.savepoint.Release()
	a.tx.plan(a.savepoint.planner)
	return nil
}

// MayHaveWritten reports whether some statement that writes has named an object's table.
func (a *ActionTx) MayHaveWritten(o *value.Object) bool {
	name := o.Name
	if o.Table != nil {
		name = o.Table.Name
	}
	named := regexp.MustCompile(`(^|\W|__)` + regexp.QuoteMeta(strings.ToLower(name)) + `(\W|$)`)
	return slices.ContainsFunc(slices.Collect(maps.Keys(a.writes)), named.MatchString)
}

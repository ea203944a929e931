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

// A Loan is a transaction in the hands of an action. It costs nothing until its
// first statement, and from then on can be undone. After a statement has failed it
// refuses all others, on SQLite as on PostgreSQL.
type Loan struct {
	// Used counts its statements, and Err is the first that failed. Both are for after Return.
	Used Usage
	Err  error

	tx        *Tx
	origin    Origin
	objects   map[string]*value.Object
	savepoint *Savepoint
	// writes has the text of the statements that write, in lower case.
	writes   map[string]bool
	mu       sync.Mutex
	returned bool
}

var (
	errInUse = errors.New("the transaction takes one statement at a time, and none once the action has returned")

	controlsTransaction = regexp.MustCompile(`(?is)(^|;)(\s|--[^\n]*\n|/\*.*?\*/)*(begin|commit|end|rollback|abort|savepoint|release|prepare\s+transaction)\b`)
	writesRows          = regexp.MustCompile(`(?i)\b(insert|replace|merge)\s+(or|into)\b|\bdelete\s+from\b|(?s:\bupdate\b.*\bset\b)`)
)

// Lend lends out the transaction, for writes that are put down to origin.
func (tx *Tx) Lend(origin Origin, objects map[string]*value.Object) *Loan {
	return &Loan{tx: tx, origin: origin, objects: objects}
}

// Table returns the quoted name of an object's table. For no object it is one that no table has.
func (l *Loan) Table(object string) string {
	if o := l.objects[object]; o != nil {
		return l.tx.tableOf(o).text
	}
	return quote("unknown object " + object).text
}

// Exec runs a statement, and returns how many rows it changed.
func (l *Loan) Exec(text string, args ...any) (rows int64, err error) {
	err = l.use(text, func(c conn) error {
		rows, err = c.execNative(l.tx.ctx, text, args)
		return err
	})
	return rows, err
}

// Query runs a statement, and yields each of its rows, or an error.
func (l *Loan) Query(text string, args ...any) iter.Seq2[Scanner, error] {
	return func(yield func(Scanner, error) bool) {
		wanted := true
		err := l.use(text, func(c conn) error {
			return c.queryNative(l.tx.ctx, text, args, func(row Scanner) bool {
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

func (l *Loan) use(text string, run func(conn) error) error {
	if !l.mu.TryLock() {
		return errInUse
	}
	defer l.mu.Unlock()
	switch {
	case l.returned:
		return errInUse
	case l.Err != nil:
		return fmt.Errorf("an earlier statement failed: %w", l.Err)
	case controlsTransaction.MatchString(text):
		l.Err = errors.New("an action cannot begin or end a transaction or a savepoint")
		return l.Err
	case l.savepoint == nil:
		l.savepoint, l.writes = new(l.tx.Savepoint("loan")), map[string]bool{}
		l.tx.plan(byCost)
		l.tx.announceOrigin(l.origin.encode())
		l.tx.mayHaveDeferred = true
		if l.Err = l.tx.exec(); l.Err != nil {
			return l.Err
		}
	}
	if writesRows.MatchString(text) {
		l.Used.Writes++
		l.writes[strings.ToLower(text)] = true
	} else {
		l.Used.Queries++
	}
	l.Err = run(l.tx.conn)
	return l.Err
}

// Return ends the loan, and reports whether it was used at all.
func (l *Loan) Return() (used bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.returned = true
	return l.savepoint != nil
}

// Settle keeps what a returned loan did, or undoes it.
func (l *Loan) Settle(keep bool) error {
	if l.savepoint == nil {
		return nil
	}
	if !keep {
		if err := l.savepoint.Undo(); err != nil {
			return err
		}
	}
	l.savepoint.Release()
	l.tx.plan(l.savepoint.planner)
	return nil
}

// MayHaveWritten reports whether some statement that writes has named an object's table.
func (l *Loan) MayHaveWritten(o *value.Object) bool {
	name := o.Name
	if o.Table != nil {
		name = o.Table.Name
	}
	named := regexp.MustCompile(`(^|\W|__)` + regexp.QuoteMeta(strings.ToLower(name)) + `(\W|$)`)
	return slices.ContainsFunc(slices.Collect(maps.Keys(l.writes)), named.MatchString)
}

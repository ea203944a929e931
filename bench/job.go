package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// The job: a timer is due for each of n contracts. Read the contract, check its
// status, set reminded, insert a task, and record that the timer ran.

const (
	peerSchema = "peers"
	subject    = "Renewal reminder"
)

// remindCTE is the whole job for contract $1 in one PostgreSQL statement.
// "NOT reminded" makes a redelivery harmless.
const remindCTE = `WITH c AS (
	UPDATE contract SET reminded = true WHERE id = $1 AND status = 'active' AND NOT reminded RETURNING id, end_date)
	INSERT INTO task (contract_id, subject, due) SELECT id, '` + subject + `', end_date FROM c`

// The same for SQLite, which has no writable CTEs: run both in one transaction.
const (
	remindInsert = `INSERT INTO task (contract_id, subject, due)
		SELECT id, '` + subject + `', end_date FROM contract WHERE id = ? AND status = 'active' AND NOT reminded`
	remindUpdate = `UPDATE contract SET reminded = 1 WHERE id = ? AND status = 'active'`
)

// loadContracts makes an application's tables, with no tasks and n active contracts
// that are due, and after those any that are due later.
func (f *fixture) loadContracts(ctx context.Context) error {
	offset := "i"
	if f.shuffle {
		offset = "abs(random() % 3600000)"
		if f.pool != nil {
			offset = "random() * 3600000"
		}
	}
	due := fmt.Sprintf(`CASE WHEN i <= %d THEN %s ELSE %s END`, f.n, f.instant(yesterday(), offset), f.instant(nextYear(), "i"))
	statements := []string{
		`PRAGMA journal_mode = WAL`,
		`PRAGMA temp_store = MEMORY`,
		`PRAGMA cache_size = -65536`,
		// The dates are TEXT: declared DATE, the driver would parse them.
		`CREATE TABLE contract (id INTEGER PRIMARY KEY, status TEXT, owner TEXT, amount NUMERIC, end_date TEXT, reminded BOOLEAN, remind_at TEXT)`,
		`CREATE TABLE task (id INTEGER PRIMARY KEY, contract_id INTEGER, subject TEXT, due TEXT)`,
		fmt.Sprintf(`WITH RECURSIVE s(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM s WHERE i < %d)
			INSERT INTO contract
			SELECT i, 'active', 'owner' || (i %% 100), 1000.5 + i %% 9000, date('2027-02-01', (i %% 300) || ' days'), 0, %s FROM s`, f.n+f.later, due),
	}
	if f.pool != nil {
		statements = []string{
			`CREATE SCHEMA ` + peerSchema,
			`CREATE TABLE contract (id bigint PRIMARY KEY, status text, owner text, amount numeric, end_date date, reminded bool, remind_at timestamptz)`,
			`CREATE TABLE task (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, contract_id bigint, subject text, due date)`,
			fmt.Sprintf(`INSERT INTO contract
				SELECT i, 'active', 'owner' || i %% 100, 1000.5 + i %% 9000, date '2027-02-01' + i %% 300, false, %s
				FROM generate_series(1, %d) i`, due, f.n+f.later),
		}
	}
	if err := f.exec(ctx, statements...); err != nil {
		return err
	}
	return f.addVariant(ctx)
}

// instant is SQL for some milliseconds after a time.
func (f *fixture) instant(t time.Time, milliseconds string) string {
	if f.pool != nil {
		return fmt.Sprintf(`timestamptz '%s' + %s * interval '1 ms'`, t.Format(time.RFC3339Nano), milliseconds)
	}
	return fmt.Sprintf(`strftime('%%Y-%%m-%%d %%H:%%M:%%f', %d + %s / 1000.0, 'unixepoch')`, t.Unix(), milliseconds)
}

// ids lists the contracts in the order their timers come due.
func (p plan) ids() []int64 {
	ids := make([]int64, p.n)
	for i := range ids {
		ids[i] = int64(i + 1)
	}
	if p.shuffle {
		rand.New(rand.NewPCG(1, 2)).Shuffle(p.n, func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	}
	return ids
}

// verify checks that every contract was reminded exactly once, and that each of the
// other queries counts them all too.
func (f *fixture) verify(ctx context.Context, more ...string) error {
	return f.expect(ctx, f.n, slices.Concat(more, outcomes(""), f.variantChecks("outbox"))...)
}

// outcomes each count the jobs that were done, in the tables whose names start with prefix.
func outcomes(prefix string) []string {
	return []string{
		`SELECT count(*) FROM ` + prefix + `contract WHERE reminded`,
		`SELECT count(*) FROM ` + prefix + `task`,
		`SELECT count(DISTINCT contract_id) FROM ` + prefix + `task`,
	}
}

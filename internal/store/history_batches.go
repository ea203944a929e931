package store

import (
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Usage counts what the steps of a batch asked of the database.
type Usage struct {
	Queries, Writes, RowsRead, RowsWritten int
	// Memory is about how many bytes the records that get steps have read take. History leaves it out.
	Memory int
}

// Plus returns the sum of two usages.
func (u Usage) Plus(more Usage) Usage {
	u.Queries += more.Queries
	u.Writes += more.Writes
	u.RowsRead += more.RowsRead
	u.RowsWritten += more.RowsWritten
	u.Memory += more.Memory
	return u
}

// A Batch is the record of some runs that have shared a transaction.
type Batch struct {
	Lane                          int64
	Version, Size, Failed, Paused int
	Usage
	// These are its share of the quotas, whether or not they are set.
	DailyRuns, HourlyResumes int
	// Late is how late its latest run was, in milliseconds.
	Late int64
	// Percents are its use of queries, writes, rows_read, rows_written, cpu and state_size.
	Percents [6]int
}

var batchesTable = newTable("batches",
	integerField("lane", func(b *Batch) *int64 { return &b.Lane }),
	integerField("late_ms", func(b *Batch) *int64 { return &b.Late }),
	integerField("version", func(b *Batch) *int { return &b.Version }),
	integerField("size", func(b *Batch) *int { return &b.Size }),
	integerField("paused", func(b *Batch) *int { return &b.Paused }),
	integerField("failed", func(b *Batch) *int { return &b.Failed }),
	integerField("queries", func(b *Batch) *int { return &b.Queries }),
	integerField("writes", func(b *Batch) *int { return &b.Writes }),
	integerField("rows_read", func(b *Batch) *int { return &b.RowsRead }),
	integerField("rows_written", func(b *Batch) *int { return &b.RowsWritten }),
	integerField("daily_runs", func(b *Batch) *int { return &b.DailyRuns }),
	integerField("hourly_resumes", func(b *Batch) *int { return &b.HourlyResumes }),
	integerField("queries_percent", func(b *Batch) *int { return &b.Percents[0] }),
	integerField("writes_percent", func(b *Batch) *int { return &b.Percents[1] }),
	integerField("rows_read_percent", func(b *Batch) *int { return &b.Percents[2] }),
	integerField("rows_written_percent", func(b *Batch) *int { return &b.Percents[3] }),
	integerField("cpu_percent", func(b *Batch) *int { return &b.Percents[4] }),
	integerField("state_size_percent", func(b *Batch) *int { return &b.Percents[5] }),
)

// AddBatch records a batch, which began with the transaction.
func (tx *Tx) AddBatch(b Batch) {
	batchesTable.insert(tx, []*Batch{&b},
		tx.newIDs(1, tx.Now),
		constant("completed", value.NewInteger(int64(b.Size-b.Paused-b.Failed))),
		timeConstant("started_at", tx.Now),
		computed("finished_at", tx.statementTime()))
}

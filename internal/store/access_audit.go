package store

// An AuditEntry is a row of morrow.audit.
type AuditEntry struct {
	// An entry that has an ID is recorded once, however many transactions it takes.
	ID string
	// Env is "" for what belongs to no one environment.
	Env, User, Action, Subject, Detail string
}

var auditTable = newTable("audit",
	messageField("id", func(e *AuditEntry) *string { return &e.ID }).key(),
	messageField("env", func(e *AuditEntry) *string { return &e.Env }),
	messageField("user", func(e *AuditEntry) *string { return &e.User }),
	messageField("action", func(e *AuditEntry) *string { return &e.Action }),
	messageField("subject", func(e *AuditEntry) *string { return &e.Subject }),
	messageField("detail", func(e *AuditEntry) *string { return &e.Detail }),
)

// Audit records an entry, which commits or is undone with the transaction.
func (tx *Tx) Audit(entry AuditEntry) {
	if entry.ID == "" {
		entry.ID = tx.NewID()
	}
	auditTable.upsert(tx, []*AuditEntry{&entry}, "DO NOTHING", timeConstant("at", tx.Now))
}

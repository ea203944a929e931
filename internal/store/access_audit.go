package store

// A Deed is a row of morrow.audit.
type Deed struct {
	// A deed that has an ID is recorded once, however many transactions it takes.
	ID string
	// Env is "" for what belongs to no one environment.
	Env, User, Action, Subject, Detail string
}

var auditTable = newTable("audit",
	messageField("id", func(d *Deed) *string { return &d.ID }).key(),
	messageField("env", func(d *Deed) *string { return &d.Env }),
	messageField("user", func(d *Deed) *string { return &d.User }),
	messageField("action", func(d *Deed) *string { return &d.Action }),
	messageField("subject", func(d *Deed) *string { return &d.Subject }),
	messageField("detail", func(d *Deed) *string { return &d.Detail }),
)

// Audit records a deed, which commits or is undone with the transaction.
func (tx *Tx) Audit(entry Deed) {
	if entry.ID == "" {
		entry.ID = tx.NewID()
	}
	auditTable.upsert(tx, []*Deed{&entry}, "DO NOTHING", timeConstant("at", tx.Now))
}

package store

// A Notice tells people what an upgrade has changed for one of their definitions. It becomes an alert.
type Notice struct{ Subject, Message string }

var noticesTable = newTable("notices",
	envField[Notice]().key(),
	textField("subject", func(n *Notice) *string { return &n.Subject }).key(),
	textField("message", func(n *Notice) *string { return &n.Message }).key(),
)

// AddNotice stores a notice, and has it raised at once.
func (tx *Tx) AddNotice(n Notice) {
	noticesTable.upsert(tx, []*Notice{&n}, "DO NOTHING")
	tx.LookForAlertsAt(tx.Now)
}

// TakeNotices removes and returns the environment's notices.
func (tx *Tx) TakeNotices() ([]*Notice, error) {
	notices, err := noticesTable.selectRows(tx, compose(`%s ORDER BY subject, message`, tx.inOwnEnvironment()))
	noticesTable.remove(tx, notices)
	return notices, err
}

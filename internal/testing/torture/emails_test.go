//go:build unix

package torture

import (
	"database/sql"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

// mailing is the part of the project that sends an email for each letter.
const mailing = `
---
{kind: object, name: letter, fields: {number: integer}}
---
{kind: flow, name: post, object: letter, trigger: {change: created}, steps: [{email: {to: a@example.com, subject: "${record.number}"}}]}
`

// mostInFlight is how many of a flow's emails a node sends at once.
const mostInFlight = 8

var pause = fault{"pause", (*world).pause}

// An inbox is the nodes' mail server. Each process sends from an address of its own.
type inbox struct {
	*mailtest.Server
	// letters counts those that have been written, and processes those that have been started.
	letters, processes int
	// senders has the address of each node. lost are those that were killed, or frozen for longer than a lease.
	senders map[*process]string
	lost    map[string]bool
	// gate is locked to keep the server from taking messages.
	gate sync.RWMutex
}

func (w *world) openInbox() {
	w.inbox = &inbox{Server: mailtest.Start(w.T), senders: map[*process]string{}, lost: map[string]bool{}}
	w.inbox.Intercept(func(c mailtest.Command) string {
		if c.Verb == "DATA" {
			w.inbox.gate.RLock()
			defer w.inbox.gate.RUnlock()
		}
		return ""
	})
}

// launchNode launches a process that has the mail server, which starts with the first.
func (w *world) launchNode(name string, args ...string) *process {
	if w.inbox == nil {
		w.openInbox()
	}
	w.inbox.processes++
	sender := fmt.Sprintf("process%d@example.com", w.inbox.processes)
	server, _, _ := strings.Cut(w.inbox.URL, "?")
	node := w.launch(name, append(args, "--smtp", server+"?from="+sender)...)
	w.inbox.senders[node] = sender
	return node
}

// lose notes that what a node was sending may be sent again.
func (i *inbox) lose(node *process) { i.lost[i.senders[node]] = true }

func (w *world) writeLetters(n int) {
	values := make([]string, n)
	for i := range values {
		w.inbox.letters++
		values[i] = fmt.Sprintf("(%d)", w.inbox.letters)
	}
	w.exec(`INSERT INTO ` + strings.Replace(w.names.Replace("$effect"), "effect", "letter", 1) + ` (number) VALUES ` + strings.Join(values, ", "))
}

func (w *world) unsent() int { return w.count(`SELECT count(*) FROM @emails WHERE due IS NOT NULL`) }

// pause stops the flow in the middle of a mailing, and kills a node meanwhile.
func (w *world) pause() {
	w.inbox.gate.Lock()
	open := sync.OnceFunc(w.inbox.gate.Unlock)
	defer open()
	w.writeLetters(200)
	w.await("the letters to be queued", func() bool { return w.count(`SELECT count(*) FROM @emails`) >= w.inbox.letters })
	w.run("pause", "post")
	<-time.After(time.Second) // The manual allows a pause so long.
	allowed := len(w.inbox.Messages()) + len(w.nodes)*mostInFlight
	w.kill()
	open()
	w.awaitBatches(5)
	if late := len(w.inbox.Messages()) - allowed; late > 0 {
		w.Errorf("%d more emails left a paused flow than can have been in flight", late)
	}
	w.run("resume", "post")
}

// checkEmails expects each letter to arrive under one Message-ID, and again only after a copy from a node that was lost.
func (w *world) checkEmails(c *checker) {
	copies := map[string][]mailtest.Message{}
	for _, m := range w.inbox.Messages() {
		copies[m.Subject] = append(copies[m.Subject], m)
	}
	rows, repeated := 0, 0
	w.each(`SELECT subject, status FROM @emails`, func(row *sql.Rows) error {
		var letter, status string
		err := row.Scan(&letter, &status)
		rows++
		arrived := copies[letter]
		if len(arrived) == 0 || status != "sent" {
			c.report(lost, "letter %s is %s, and arrived %d times", letter, status, len(arrived))
			return err
		}
		repeated += len(arrived) - 1
		unexcused := 0
		for _, m := range arrived {
			if !w.inbox.lost[m.From] {
				unexcused++
			}
			if id := m.Header.Get("Message-Id"); id != arrived[0].Header.Get("Message-Id") {
				c.report(doubled, "letter %s arrived again as %s", letter, id)
			}
		}
		if unexcused > 1 {
			c.report(doubled, "letter %s arrived %d times from nodes that lived on", letter, unexcused)
		}
		return err
	})
	if rows != w.inbox.letters || len(copies) != w.inbox.letters {
		c.report(miscounted, "%d letters made %d emails, of which %d arrived", w.inbox.letters, rows, len(copies))
	}
	w.Logf("%d emails, and %d more copies from lost nodes", rows, repeated)
}

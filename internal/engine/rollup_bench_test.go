package engine_test

import (
	"fmt"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const quietTickets = `
{kind: object, name: ticket, fields: {touched: datetime, last_reply: {max: message.sent_at}}}
---
{kind: object, name: message, fields: {ticket: ref(ticket), sent_at: datetime}}
---
{kind: flow, name: quiet, object: ticket, trigger: {change: [created, updated]}, paths: [{name: p, at: 2 days after %s, steps: [stop: true]}]}
`

// BenchmarkMatching times changes that each move a timer: a ticket's own, ten to a ticket, and its
// children's, ten to a ticket or all to one.
func BenchmarkMatching(b *testing.B) {
	for _, c := range []struct {
		name, date string
		perTicket  int
	}{{"own", "touched", 10}, {"children", "last_reply", 10}, {"one parent", "last_reply", 1 << 30}} {
		b.Run(c.name+"/sqlite", func(b *testing.B) { benchmarkMatching(b, "", c.date, c.perTicket) })
		b.Run(c.name+"/postgres", func(b *testing.B) { benchmarkMatching(b, pgtest.URL(b), c.date, c.perTicket) })
	}
}

func benchmarkMatching(b *testing.B, url, date string, perTicket int) {
	r := rig.New(b, url, fmt.Sprintf(quietTickets, date))
	r.Engine = engine.New(r.Catalog, engine.Options{})
	tickets := max(1, b.N/perTicket)
	r.Exec(`INSERT INTO ticket (id) ` + series(tickets) + ` SELECT 't' || n FROM series`)
	r.Drain()
	later := func(seconds string) string {
		if url == "" {
			return `strftime('%Y-%m-%dT%H:%M:%S.000000Z', '2101-01-01', (` + seconds + `) || ' seconds')`
		}
		return `timestamptz '2101-01-01Z' + (` + seconds + `) * interval '1 second'`
	}
	if date == "touched" {
		for round := range perTicket {
			r.Exec(`UPDATE ticket SET touched = ` + later(fmt.Sprint(round)))
		}
	} else {
		r.Exec(fmt.Sprintf(`INSERT INTO message (id, ticket, sent_at) %s SELECT 'm' || (10000000 + n), 't' || (n %% %d + 1), %s FROM series`, series(b.N), tickets, later("n")))
	}
	b.ResetTimer()
	r.Drain()
	b.StopTimer()
	if n := len(r.Rows("morrow.pending", "", "record")); n != tickets {
		b.Fatalf("%d timers for %d tickets", n, tickets)
	}
}

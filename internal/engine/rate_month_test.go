package engine_test

import (
	"context"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// A month after January 31 is February 28, but a month before that is January 28.
func TestARateForAMonthRestsAtTheEndOfAShortOne(t *testing.T) {
	const flow = "{kind: object, name: order, fields: {sort: text}}\n---\n" +
		`{kind: flow, name: f, object: order, trigger: {change: created}, steps: [{http: {url: "https://shop.example.com/"}}]`
	for name, rest := range map[string]string{
		"a flow's": ", rate: 1 per month}",
		"a key's":  `, rate: 1 per month, rate_key: "${record.sort}"}`,
		"a host's": "}\n---\n{kind: settings, hosts: {shop.example.com: {rate: 1 per month}}}",
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t, "", flow+rest)
			r.Clock.Set(time.Date(2100, time.January, 31, 9, 0, 0, 0, time.UTC))
			saveOrders(r, "a", 2)
			r.Drain()
			ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
			defer cancel()
			r.Must(r.Advance(ctx, time.Date(2100, time.March, 2, 0, 0, 0, 0, time.UTC)))
			r.Expect("morrow.requests", "finished_at", "2100-01-31T09:00:00Z", "2100-03-01T00:00:00Z")
		})
	}
}

package examples_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"testing"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// A project's own tests publish events, and so never pass through its webhook.
func TestStripePaysAnInvoice(t *testing.T) {
	const secret = "whsec_example"
	r := rig.Scratch(t, "", "kind: settings")
	_, err := deploy.Apply(t.Context(), r.Catalog, load(t, os.DirFS("dunning")), deploy.Options{Envs: []string{store.Production}})
	r.Must(err)
	r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "stripe_signing", secret))
	r.Save("invoice", `{"id": "in_1", "number": "A-1", "status": "open", "amount": 120.5, "due_date": "2101-01-31", "customer_email": "ap@example.com"}`)
	for _, c := range []struct{ kind, status string }{{"invoice.payment_failed", "open"}, {"invoice.paid", "paid"}} {
		body := fmt.Appendf(nil, `{"id": "evt_1", "type": %q, "data": {"object": {"id": "in_1", "amount_paid": 12050}}}`, c.kind)
		mac := hmac.New(sha256.New, []byte(secret))
		fmt.Fprintf(mac, "%d.%s", rig.Start.Unix(), body)
		header := http.Header{"Stripe-Signature": {fmt.Sprintf("t=%d,v1=%x", rig.Start.Unix(), mac.Sum(nil))}}
		_, err := events.Receive(t.Context(), r.Catalog, store.Production, "payment", header, body)
		r.Must(err)
		r.Drain()
		r.Expect("invoice", "status", c.status)
	}
	r.Expect("morrow.events", "data", `{"amount":120.5,"invoice":"in_1"}`)
}

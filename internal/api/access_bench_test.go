package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// BenchmarkAccess sets the check of a token and its permission against a whole
// record write. They take turns, so that a busy machine slows both alike. The
// databases are not durable, which makes the write as cheap as it can be.
func BenchmarkAccess(b *testing.B) {
	for _, db := range databases {
		b.Run(db.name, func(b *testing.B) {
			h := start(b, db.url(b), api.Options{})
			gate, ctx := access.NewGate(h.store), b.Context()
			var checking, writing time.Duration
			for b.Loop() {
				request, elapsed := h.request("POST /records/account", strings.NewReader(`{"name": "Office"}`)), clock.Stopwatch()
				h.expect(request, step{status: 201})
				writing += elapsed()
				h.must(h.store.Transact(ctx, store.Read, store.Production, func(tx *store.Tx) error {
					elapsed := clock.Stopwatch()
					defer func() { checking += elapsed() }()
					pass, err := gate.Authenticate(ctx, store.APIToken, h.token)
					h.must(err)
					h.must(pass.Require(pass.Into(ctx), store.Production, access.RecordsEdit))
					return pass.Admit(tx)
				}))
			}
			b.ReportMetric(float64(writing)/float64(b.N), "ns/op")
			b.ReportMetric(float64(checking)/float64(b.N), "ns/check")
			b.ReportMetric(100*checking.Seconds()/writing.Seconds(), "%")
		})
	}
}

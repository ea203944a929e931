package api_test

import (
	"io"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
)

// BenchmarkAPI measures Morrow and not the disk: its databases are not durable.
func BenchmarkAPI(b *testing.B) {
	const record = `{"name": "Office lease", "amount": 1234.50, "seats": 3, "end_date": "2028-01-01"}`
	for _, db := range databases {
		for _, c := range []struct {
			name, call, body string
			records          int
		}{
			{"create one", "POST /records/contract", record, 1},
			{"create 1000", "POST /records/contract", "[" + strings.Repeat(record+",", 999) + record + "]", 1000},
			{"get one", "GET /records/contract/c000500", "", 1},
			{"list 100", "GET /records/contract", "", 100},
			{"list 1000", "GET /records/contract?limit=1000", "", 1000},
			{"export 10000", "GET /export/contract", "", 10000},
		} {
			b.Run(db.name+"/"+c.name, func(b *testing.B) {
				h := start(b, db.url(b), api.Options{})
				h.play(step{call: "POST /import/contract", body: contracts(10000, 12), status: 200})
				for b.Loop() {
					response, err := h.server.Client().Do(h.request(c.call, strings.NewReader(c.body)))
					h.must(err)
					_, err = io.Copy(io.Discard, response.Body)
					if response.Body.Close(); err != nil || response.StatusCode >= 300 {
						b.Fatal(response.Status, err)
					}
				}
				b.ReportMetric(float64(b.N*c.records)/b.Elapsed().Seconds(), "records/s")
			})
		}
	}
}

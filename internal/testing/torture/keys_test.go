//go:build unix

package torture

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

const chargedParcels = 24

// chargingProject charges each parcel for an amount that keeps changing.
const chargingProject = `
{kind: object, name: parcel, fields: {amount: integer}}
---
kind: flow
name: charge
object: parcel
trigger: {change: created}
steps:
  - http: {url: "%s/${record.id}", body: "${record.amount} at ${run.attempt}", accept: [409], timeout: 5 minutes}
    retry: [1 second, 1 second, 1 second, 1 second, 1 second, 1 second]
`

func TestKeysOnPostgreSQL(t *testing.T) {
	t.Parallel()
	server, err := pgtest.Start(pgtest.Options{})
	if errors.Is(err, pgtest.ErrNotInstalled) {
		t.Skip(err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	tortureKeys(t, postgres(server.URL))
}

func TestKeysOnSQLite(t *testing.T) {
	t.Parallel()
	tortureKeys(t, sqlite(filepath.Join(t.TempDir(), "morrow.db")))
}

// tortureKeys has each parcel refused, and then charged with its answer lost: to a 504, a broken connection or the
// death of the node. The records keep changing. One key must never carry two requests, nor a parcel be charged twice.
func tortureKeys(t *testing.T, d database) {
	w := &world{T: t, database: d, db: d.connect(t), dir: t.TempDir(), nodes: make([]*process, 2)}
	host := &processor{requests: map[string]string{}, arrivals: map[string]int{}, charges: map[string]string{}, confirmed: map[string]bool{}}
	web := httptest.NewServer(host)
	t.Cleanup(web.Close)
	must(t, os.WriteFile(filepath.Join(w.dir, "project.yaml"), fmt.Appendf(nil, chargingProject, web.URL), 0o600))
	w.run("apply", "project.yaml")
	for i := range chargedParcels {
		w.exec(fmt.Sprintf(`INSERT INTO $parcel (id, amount) VALUES ('b%d', 0)`, i))
	}
	changeUntil := func(what string, done func() bool) {
		for i := range w.nodes {
			w.startNode(i)
		}
		w.await(what, func() bool {
			w.exec(`UPDATE $parcel SET amount = amount + 1`)
			return done()
		})
	}
	changeUntil("calls to hang", host.hasHung)
	for _, node := range w.nodes {
		w.end(node, syscall.SIGKILL)
	}
	changeUntil("the runs to complete", func() bool { return w.count(`SELECT count(*) FROM @runs WHERE status = 'completed'`) == chargedParcels })
	for _, node := range w.nodes {
		w.end(node, syscall.SIGTERM)
	}
	host.mu.Lock()
	defer host.mu.Unlock()
	for _, flaw := range host.flaws {
		t.Error(flaw)
	}
	if len(host.confirmed) != chargedParcels {
		t.Errorf("%d of %d runs waited for their charge to be confirmed", len(host.confirmed), chargedParcels)
	}
}

// A processor takes charges under idempotency keys.
type processor struct {
	mu sync.Mutex
	// requests has what each key has carried. The other maps go by parcel, and charges has the key that charged it.
	requests  map[string]string
	arrivals  map[string]int
	charges   map[string]string
	confirmed map[string]bool
	hung      bool
	flaws     []string
}

func (p *processor) hasHung() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hung
}

// These stand for answers that never come.
const (
	hang = -iota - 1
	breakOff
)

func (p *processor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The node died while it was sending.
	}
	switch status := p.answer(r.Header.Get("Idempotency-Key"), r.URL.Path, string(body)); status {
	case hang:
		<-r.Context().Done()
	case breakOff:
		panic(http.ErrAbortHandler)
	default:
		w.WriteHeader(status)
	}
}

func (p *processor) answer(key, parcel, body string) (status int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	request := parcel + " " + body
	if first, used := p.requests[key]; used && first != request {
		p.flaws = append(p.flaws, fmt.Sprintf("one key carried %q and %q", first, request))
	}
	p.requests[key] = request
	if charged := p.charges[parcel]; charged != "" && charged != key {
		p.flaws = append(p.flaws, parcel+" was charged under two keys")
	}
	p.arrivals[parcel]++
	switch p.arrivals[parcel] {
	case 1:
		return http.StatusTooEarly
	case 2:
		p.charges[parcel] = key
		return p.loseAnswer(parcel)
	case 3:
		return http.StatusConflict
	default:
		p.confirmed[parcel] = true
		return http.StatusOK
	}
}

func (p *processor) loseAnswer(parcel string) (status int) {
	switch {
	case !p.hung && len(p.charges) > chargedParcels/2:
		p.hung = true
		return hang
	case strings.ContainsAny(parcel[len(parcel)-1:], "02468"):
		return breakOff
	default:
		return http.StatusGatewayTimeout
	}
}

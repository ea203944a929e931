//go:build unix

package torture

import (
	"encoding/json"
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
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

const (
	hostConcurrency = 6
	parcelsPerFault = 100
	// pastTheLease is longer than it takes for a dead node's calls to be made again.
	pastTheLease = 6 * time.Second
)

// callingProject posts each parcel twice: alone, and in a batch.
const callingProject = `
{kind: settings, hosts: {127.0.0.1: {concurrency: %d}}}
---
{kind: object, name: parcel, fields: {receipts: {type: integer, default: 0}}}
---
kind: flow
name: single
object: parcel
trigger: {change: created}
steps:
  - {http: {url: "%[2]s/single", body: "${record.id}", timeout: 5 minutes}}
  - {update: "${record}", fields: {receipts: "${record.receipts + 1}"}}
---
kind: flow
name: batched
object: parcel
trigger: {change: created}
steps: [{http: {url: "%[2]s/batched", body: "${record.id}", batch: 5, timeout: 5 minutes}}]
`

func TestCallsOnPostgreSQL(t *testing.T) {
	t.Parallel()
	server, err := pgtest.Start(pgtest.Options{})
	if errors.Is(err, pgtest.ErrNotInstalled) {
		t.Skip(err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	tortureCalls(t, postgres(server.URL), server)
}

func TestCallsOnSQLite(t *testing.T) {
	t.Parallel()
	tortureCalls(t, sqlite(filepath.Join(t.TempDir(), "morrow.db")), nil)
}

// A callingWorld is nodes that call one host. Each fault strikes while the host keeps all the calls that it may have open.
type callingWorld struct {
	*world
	host    *receiver
	parcels int
}

func tortureCalls(t *testing.T, d database, server *pgtest.Server) {
	w := &callingWorld{
		world: &world{T: t, database: d, db: d.connect(t), dir: t.TempDir(), server: server, nodes: make([]*process, 2)},
		host:  &receiver{arrivals: map[delivery]int{}, keys: map[delivery]string{}},
	}
	web := httptest.NewServer(w.host)
	t.Cleanup(web.Close)
	must(t, os.WriteFile(filepath.Join(w.dir, "project.yaml"), fmt.Appendf(nil, callingProject, hostConcurrency, web.URL), 0o600))
	w.run("apply", "project.yaml")
	for i := range w.nodes {
		w.startNode(i)
	}

	w.pauseBehindSlowCalls()
	if repeats := w.host.repeats(); repeats > 0 {
		t.Errorf("%d calls were repeated although no node had died", repeats)
	}
	w.killEveryNode()
	if repeats := w.host.repeats(); repeats < hostConcurrency || repeats > 5*hostConcurrency {
		t.Errorf("the kills repeated %d calls, and not just those that were open", repeats)
	}
	for _, node := range w.nodes {
		w.end(node, syscall.SIGTERM)
	}

	for _, flaw := range w.host.flaws {
		t.Error(flaw)
	}
	if len(w.host.keys) != 2*w.parcels || w.host.mostOpen != hostConcurrency {
		t.Errorf("%d calls arrived for %d parcels, and up to %d at once", len(w.host.keys), w.parcels, w.host.mostOpen)
	}
	if once := w.count(`SELECT count(*) FROM $parcel WHERE receipts = 1`); once != w.parcels {
		t.Errorf("%d of %d answers were applied exactly once", once, w.parcels)
	}
}

// fillHost adds parcels, and returns once their calls are queued and the host has all that it may.
func (w *callingWorld) fillHost() (answer func()) {
	answer = w.host.keepOpen()
	rows := make([]string, parcelsPerFault)
	for i := range rows {
		w.parcels++
		rows[i] = fmt.Sprintf("('p%d', 0)", w.parcels)
	}
	w.exec(`INSERT INTO $parcel (id, receipts) VALUES ` + strings.Join(rows, ", "))
	w.await("the host to be full", func() bool {
		return w.count(`SELECT count(*) FROM @calls`) == 2*parcelsPerFault && w.host.read(func() int { return w.host.open }) >= hostConcurrency
	})
	return answer
}

func (w *callingWorld) awaitCompleted(runs int) {
	w.await("the runs to complete", func() bool { return w.count(`SELECT count(*) FROM @runs WHERE status = 'completed'`) >= runs })
}

// pauseBehindSlowCalls pauses a flow, and drops the nodes' connections, while calls outlast the lease.
func (w *callingWorld) pauseBehindSlowCalls() {
	answer := w.fillHost()
	w.run("pause", "single")
	before := w.host.arrivalsAt("/single")
	if w.server != nil {
		w.count(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name LIKE 'node%'`)
	}
	<-time.After(pastTheLease)
	answer()
	w.awaitCompleted(parcelsPerFault)
	if late := w.host.arrivalsAt("/single") - before; late > 0 {
		w.Errorf("a paused flow made %d calls", late)
	}
	w.run("resume", "single")
	w.awaitCompleted(2 * w.parcels)
}

// killEveryNode is sure to kill the one that has the host. Sending is off until its lease has run out.
func (w *callingWorld) killEveryNode() {
	answer := w.fillHost()
	w.run("env", "send", "off")
	for _, node := range w.nodes {
		w.end(node, syscall.SIGKILL)
	}
	leaseEnded := time.After(pastTheLease)
	arrivals := func() int { return w.host.arrivalsAt("/single") + w.host.arrivalsAt("/batched") }
	before := arrivals()
	answer()
	for i := range w.nodes {
		w.startNode(i)
	}
	<-leaseEnded
	if late := arrivals() - before; late > 0 {
		w.Errorf("%d calls were made while sending was off", late)
	}
	w.run("env", "send", "on")
	w.awaitCompleted(2 * w.parcels)
}

// A delivery is what one run has to send.
type delivery struct{ path, parcel string }

// A receiver notes what it is sent.
type receiver struct {
	mu sync.Mutex
	// gate is nil, or keeps calls open until it is closed.
	gate           chan struct{}
	open, mostOpen int
	arrivals       map[delivery]int
	keys           map[delivery]string
	flaws          []string
}

func (h *receiver) read(get func() int) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return get()
}

func (h *receiver) keepOpen() (answer func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	gate := make(chan struct{})
	h.gate = gate
	return func() { close(gate) }
}

func (h *receiver) arrivalsAt(path string) int {
	return h.read(func() (n int) {
		for a, times := range h.arrivals {
			if a.path == path {
				n += times
			}
		}
		return n
	})
}

func (h *receiver) repeats() int {
	all := h.arrivalsAt("/single") + h.arrivalsAt("/batched")
	return all - h.read(func() int { return len(h.keys) })
}

func (h *receiver) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	gate := h.note(r)
	select {
	case <-gate:
	case <-r.Context().Done():
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.open--
}

// note counts a request as open, and returns its gate.
func (h *receiver) note(r *http.Request) chan struct{} {
	body, err := io.ReadAll(r.Body)
	type call struct{ Key, Body string }
	sent := struct{ Calls []call }{Calls: []call{{Key: r.Header.Get("Idempotency-Key"), Body: string(body)}}}
	if err == nil && r.URL.Path == "/batched" {
		err = json.Unmarshal(body, &sent)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		h.flaws = append(h.flaws, fmt.Sprintf("a request cannot be read: %v", err))
	}
	for _, c := range sent.Calls {
		d := delivery{r.URL.Path, c.Body}
		if key, seen := h.keys[d]; seen && key != c.Key {
			h.flaws = append(h.flaws, fmt.Sprintf("%v came with the keys %s and %s", d, key, c.Key))
		}
		h.keys[d] = c.Key
		h.arrivals[d]++
	}
	h.open++
	h.mostOpen = max(h.mostOpen, h.open)
	return h.gate
}

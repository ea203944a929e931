//go:build unix

package torture

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// A fault does some harm, and returns once its cause is gone.
type fault struct {
	name   string
	strike func(*world)
}

var (
	kill       = fault{"kill", (*world).kill}
	freeze     = fault{"freeze", (*world).freeze}
	longFreeze = fault{"long freeze", (*world).outlastTimeout}
	disconnect = fault{"disconnect", (*world).disconnect}
	restart    = fault{"restart", (*world).restart}
	deploy     = fault{"deploy", (*world).deploy}
	swap       = fault{"swap", (*world).swap}
	reload     = fault{"reload", (*world).reload}
	fullDisk   = fault{"full disk", (*world).fillDisk}
)

// deal returns at least n faults, in whole decks so that every kind is among them.
func deal(random *rand.Rand, n int, deck ...fault) (faults []fault) {
	for len(faults) < n {
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		faults = append(faults, deck...)
	}
	return faults
}

// catch stops a node in the middle of a transaction that has written or locked
// something, which is when losing it hurts, and returns its place.
func (w *world) catch() int {
	i := w.random.IntN(len(w.nodes))
	w.await("a node to be caught at work", func() bool {
		i = (i + 1) % len(w.nodes)
		if !w.isWriting(w.nodes[i]) {
			return false
		}
		must(w.T, w.nodes[i].Process.Signal(syscall.SIGSTOP))
		if w.isWriting(w.nodes[i]) {
			return true
		}
		must(w.T, w.nodes[i].Process.Signal(syscall.SIGCONT))
		return false
	})
	return i
}

// isWriting cannot ask SQLite, and takes it that a node there is while there is work.
func (w *world) isWriting(node *process) bool {
	if w.server == nil {
		return w.backlog(0) > 0
	}
	return w.count(`SELECT count(*) FROM pg_stat_activity WHERE application_name = $1 AND backend_xid IS NOT NULL`, node.name) > 0
}

func (w *world) kill() {
	i := w.catch()
	w.inbox.lose(w.nodes[i])
	w.end(w.nodes[i], syscall.SIGKILL)
	w.startNode(i)
}

// freeze lasts until the others have gone on, or briefly if the node holds what they need.
func (w *world) freeze() {
	node := w.nodes[w.catch()]
	goal, elapsed := w.batches()+20, clock.Stopwatch()
	w.await("the freeze to end", func() bool { return w.batches() >= goal || elapsed() > time.Second })
	must(w.T, node.Process.Signal(syscall.SIGCONT))
}

// idleTimeout is how long a node lets PostgreSQL wait for its next statement.
const idleTimeout = time.Minute

// outlastTimeout wakes a node only when the server has given up on its
// transaction, and the others have done its work.
func (w *world) outlastTimeout() {
	// A transaction ends sooner if the node had sent its commit already.
	for held := time.Duration(0); held < idleTimeout/2; {
		node, elapsed := w.nodes[w.catch()], clock.Stopwatch()
		w.await("the server to end a frozen node's transaction", func() bool { return !w.isWriting(node) })
		held = elapsed()
		w.inbox.lose(node)
		w.Logf("a frozen node held its transaction for %v", held.Round(time.Millisecond))
		w.awaitBatches(20)
		must(w.T, node.Process.Signal(syscall.SIGCONT))
	}
}

func (w *world) disconnect() {
	node := w.nodes[w.catch()]
	dropped := w.count(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name LIKE 'node%'`)
	must(w.T, node.Process.Signal(syscall.SIGCONT))
	if dropped == 0 {
		w.Error("the nodes had no connections to drop")
	}
}

func (w *world) restart() {
	w.restarts.Add(1)
	must(w.T, w.server.Restart())
	w.restarts.Add(1)
	w.await("the server to answer", func() bool { return w.db.PingContext(w.Context()) == nil })
}

// deploy applies the project's next edition.
func (w *world) deploy() {
	must(w.T, os.WriteFile(filepath.Join(w.dir, "project.yaml"), []byte(w.item+source(len(w.deploys))+mailing), 0o600))
	began := clock.System{}.Now()
	w.run("apply", "project.yaml")
	w.deploys = append(w.deploys, interval{began, clock.System{}.Now()})
}

// fillDisk fails the nodes' writes from some place in SQLite's log on, until one
// has complained a few times. The application still has room.
func (w *world) fillDisk() {
	complaints := func() (n int) {
		for _, node := range w.nodes {
			n += strings.Count(node.said(), "disk I/O error")
		}
		return n
	}
	goal := complaints() + 5
	for _, order := range []any{w.random.IntN(1 << 20), "room"} {
		for _, node := range w.nodes {
			_, err := fmt.Fprintln(node.orders, order)
			must(w.T, err)
		}
		w.await("the disk to fill", func() bool { return complaints() >= goal })
	}
}

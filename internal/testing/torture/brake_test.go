//go:build unix

package torture

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// pulledTimers fill several pages of the log, and only the last of them trips the brake.
const pulledTimers = 5000

const brakedFlow = `
---
kind: flow
name: dun
object: item
brake: %d
trigger: {change: created}
paths: [{name: late, at: due_at, steps: [{email: {to: a@example.com, subject: late}}]}]
`

func TestTheBrakeHoldsWhileNodesDie(t *testing.T) {
	t.Run("postgres", func(t *testing.T) { pullUnderFaults(t, postgres(pgtest.NewDatabase(t).URL)) })
	t.Run("sqlite", func(t *testing.T) { pullUnderFaults(t, sqlite(filepath.Join(t.TempDir(), "morrow.db"))) })
}

func pullUnderFaults(t *testing.T, d database) {
	w := &world{T: t, database: d, db: d.connect(t), dir: t.TempDir(), random: rand.New(rand.NewPCG(*seed, 0)), nodes: make([]*process, 3)}
	w.exec(`SELECT 1;` + d.table)
	must(t, os.WriteFile(filepath.Join(w.dir, "project.yaml"), []byte(w.item+fmt.Sprintf(brakedFlow, pulledTimers-1)), 0o600))
	w.run("apply", "project.yaml")
	for i := range w.nodes {
		w.startNode(i)
	}
	unmatched := func() int { return w.count(`SELECT count(*) FROM @changes`) }
	matched := func() bool { return unmatched() == 0 }
	w.exec(fmt.Sprintf(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO $item (id, kind, status, due_at) SELECT 'i' || i, 'plain', 'open', %s FROM n`, pulledTimers, w.in(24*time.Hour)))
	w.await("the timers to be armed", matched)

	w.exec(`UPDATE $item SET due_at = ` + w.in(-24*time.Hour))
	for left := pulledTimers; left > 0; left = unmatched() {
		w.await("a page to be matched", func() bool { return unmatched() < left })
		i := w.random.IntN(len(w.nodes))
		w.end(w.nodes[i], syscall.SIGKILL)
		w.startNode(i)
	}
	w.await("the flow to be paused", func() bool { return w.count(`SELECT count(*) FROM @deployments WHERE braked`) == 1 })

	w.exec(`UPDATE $item SET due_at = ` + w.in(24*time.Hour) + ` WHERE id <> 'i1'`)
	w.run("resume", "dun")
	w.await("what is still due to run", func() bool { return w.backlog(0) == 0 })
	for _, node := range w.nodes {
		w.end(node, syscall.SIGTERM)
	}
	if emails := w.count(`SELECT count(*) FROM @emails`); emails != 1 {
		t.Errorf("there are %d emails, and only one timer was left due", emails)
	}
}

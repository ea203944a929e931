//go:build unix

package torture

import (
	"fmt"
	"strings"
	"time"
)

// reload empties the table and loads the same rows again, while the application writes. The journal leaves
// that out, so the checker takes whatever it sets off for a flaw.
func (w *world) reload() {
	w.exec(`LOCK TABLE items;
		SET LOCAL torture.reloading = on;
		CREATE TEMPORARY TABLE backup ON COMMIT DROP AS SELECT * FROM items;
		TRUNCATE items;
		INSERT INTO items SELECT * FROM backup`)
}

// swap puts a copy in the table's place, and adds items that come due before the copy has Morrow's trigger.
// Other writes wait meanwhile, since the flows that they start could not be made up for.
func (w *world) swap() {
	for _, app := range w.writers {
		app.busy.Lock()
		defer app.busy.Unlock()
	}
	w.swaps++
	w.exec(`LOCK TABLE items;
		CREATE TABLE copy (LIKE items INCLUDING ALL);
		INSERT INTO copy SELECT * FROM items;
		DROP TRIGGER note ON items;
		ALTER TABLE items RENAME TO retired;
		ALTER TABLE copy RENAME TO items;` + noteWrites)

	rows := make([]string, 20)
	for i := range rows {
		due := w.in(10 * time.Millisecond * time.Duration(i+1))
		rows[i] = fmt.Sprintf("('swap%d-%d', '%s', 'open', %s)", w.swaps, i, plain, due)
	}
	w.writers[0].commit("INSERT INTO $item (id, kind, status, due_at) VALUES " + strings.Join(rows, ", "))
	w.await("half of the new items to be due", func() bool {
		return w.count(`SELECT count(*) FROM items WHERE id LIKE $1 AND due_at < `+w.in(0), fmt.Sprint("swap", w.swaps, "-%")) >= len(rows)/2
	})
	w.run("sweep")
	w.exec(`DELETE FROM retired`)
	w.exec(`DROP TABLE retired`)
}

package simulation

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/view"
)

// checkKeys holds the engine to what the model cannot foresee, since it knows no keys: that one
// idempotency key stands for one request of one run, and one Message-ID for one email.
func checkKeys(rows map[string][]row) error {
	requests := map[string]string{}
	for _, r := range rows[view.Requests.Name] {
		key := r["key"].Text()
		request := fmt.Sprintf("%s %s %s of the run %s", r["method"].Text(), r["url"].Text(), r["body"].JSON(), r["run"].Text())
		if first, used := requests[key]; used && first != request {
			return fmt.Errorf("one key carried two requests: %s, and %s", first, request)
		}
		requests[key] = request
	}
	emails := map[string]bool{}
	for _, r := range rows[view.Emails.Name] {
		id := r["message_id"].Text()
		if id != "" && emails[id] {
			return fmt.Errorf("two emails have one Message-ID, the second with the subject %q", r["subject"].Text())
		}
		emails[id] = true
	}
	return nil
}

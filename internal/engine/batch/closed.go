package batch

import (
	"cmp"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// restIfClosed keeps a lane off the agenda until its flow's calendar opens, and
// reports whether it did. The work stays as it is, so a deploy can lift this at once.
func restIfClosed(tx *store.Tx, lane *catalog.Lane) bool {
	if lane.Def == nil || lane.Def.Within == nil || !lane.Deployed {
		return false
	}
	opens, _ := lane.Def.Within.NextOpen(tx.Now, lane.Def.Zone) // It fails only if that is never.
	if opens.Equal(tx.Now) {
		return false
	}
	tx.RestLane(lane.ID, cmp.Or(opens, store.Never))
	return true
}

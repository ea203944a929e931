package monitor

import (
	"cmp"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// HistoryRemedy says how to stop history from growing.
const HistoryRemedy = `to bound it, add "keep_history: 1 year" to the settings`

// History says how large history is, and how long it is kept.
type History struct {
	Bytes int64  `json:"bytes" doc:"Of all environments, with the indexes. On SQLite a large one is estimated."`
	Keep  string `json:"keep,omitempty" example:"1 year" doc:"This environment's keep_history. Without it, history is kept for ever."`
}

// ReadHistory returns the size of history, and how long the transaction's environment keeps its own.
func ReadHistory(tx *store.Tx, deployed *catalog.Deployed) (h History, err error) {
	if keep := deployed.Settings.KeepHistory; keep.N != 0 {
		h.Keep = keep.String()
	}
	h.Bytes, err = tx.HistorySize()
	return h, err
}

func (h History) String() string {
	size := fmt.Sprintf("%.1f MB", float64(h.Bytes)/1e6)
	if h.Bytes >= 1e9 {
		size = fmt.Sprintf("%.1f GB", float64(h.Bytes)/1e9)
	}
	return size + ", kept for " + cmp.Or(h.Keep, "ever")
}

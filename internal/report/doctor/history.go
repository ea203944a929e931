package doctor

import (
	"github.com/morrow-engine/morrow/internal/report/monitor"
)

// largeHistory is the size from which history that is kept for ever gets a warning.
const largeHistory = 1e9

func (e *examination) history() error {
	h, err := monitor.ReadHistory(e.tx, e.deployed)
	f := Finding{Status: OK, Check: "history", Detail: h.String()}
	if h.Keep == "" {
		f.Remedy = monitor.HistoryRemedy
		if h.Bytes >= largeHistory {
			f.Status = Warning
		}
	}
	e.add(f)
	return err
}

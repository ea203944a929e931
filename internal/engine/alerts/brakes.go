package alerts

import (
	"github.com/morrow-engine/morrow/internal/store"
)

// Brake is the kind of alert that is open while a flow stays paused by its brake.
const Brake = "brake"

func (l *look) checkBrakes() error {
	for _, flow := range l.deployed.BrakedFlows() {
		l.raise(Brake, flow, flow, `The brake has paused %s: one transaction pulled too many of its timers into the past, and none of them has run. `+
			`If that was a mistake, undo it. Then "morrow resume %[1]s" runs what is still due.`, flow)
	}
	l.resolve(Brake, func(a *store.Alert) bool { return !l.deployed.Braked(a.Flow) })
	return l.tx.PrunePulls()
}

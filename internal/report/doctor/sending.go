package doctor

import (
	"github.com/morrow-engine/morrow/internal/store"
)

// sending reports what holds back work until a person acts: a hold on sending, and tripped brakes.
func (e *examination) sending() error {
	sending, err := e.tx.Sending()
	f := Finding{Status: OK, Check: "sending", Detail: "emails and calls leave"}
	switch sending {
	case store.SendingOn:
	case store.SendingRecord:
		f.Detail = "emails and calls are only recorded"
	case store.SendingOff:
		f.Status = Problem
		f.Detail = "sending is off, so emails and calls are held"
		f.Remedy = "morrow env send on"
	case store.SendingCopy:
		f.Status = Problem
		f.Detail = "this database is a copy of another, so its emails and calls are held"
		f.Remedy = "morrow env send on, if it has replaced the original; morrow env send record, if it is for testing"
	}
	e.add(f)
	for _, flow := range e.deployed.BrakedFlows() {
		e.add(Finding{
			Status:  Problem,
			Check:   "sending",
			Subject: flow,
			Detail:  "the brake has paused it",
			Remedy:  "undo the write if it was a mistake, and then morrow resume " + flow,
		})
	}
	return err
}

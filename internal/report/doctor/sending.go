package doctor

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/store"
)

// sending reports what holds back work until a person acts: a hold on sending or on email, and tripped brakes.
func (e *examination) sending() error {
	sending, err := e.tx.Sending()
	if err != nil {
		return err
	}
	holds, err := e.tx.MailHolds()
	holds = slices.DeleteFunc(holds, func(h *store.MailHold) bool { return h.Refusals == 0 })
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
	if sending != store.SendingOn || len(holds) == 0 {
		e.add(f)
	}
	for _, hold := range holds {
		e.add(Finding{
			Status: Problem,
			Check:  "sending",
			Detail: hold.Covers() + " is held: " + hold.Reason,
			Remedy: "put that right; the server is tried again within 5 minutes, or when a node starts",
		})
	}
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

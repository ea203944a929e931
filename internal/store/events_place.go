package store

import (
	"cmp"
	"fmt"
	"time"
)

// A Place is a point in the order of an environment's events. That order is the one in which
// they were matched, and it never runs against their times. Whatever else happens has a place
// too: its time, and a serial for its order within that instant.
type Place struct {
	At time.Time `json:"at"`
	// Seq numbers the events that have been matched. It is 0 for any other place.
	Seq int64 `json:"seq"`
	// Serial is a change's ID, or comes from NextPlace. It is 0 for the very start of
	// the instant, and for an event whose order in it is unknown.
	Serial int64 `json:"serial,omitempty"`
}

// Compare orders two places as events are stored: by time, and then by Seq.
func (p Place) Compare(other Place) int {
	return cmp.Or(p.At.Compare(other.At), cmp.Compare(p.Seq, other.Seq))
}

// Before reports whether what happened at p came before what happened at other.
func (p Place) Before(other Place) bool {
	if !p.At.Equal(other.At) || p.Serial == other.Serial || p.Seq > 0 && other.Seq > 0 {
		return p.Compare(other) < 0
	}
	return p.Serial < other.Serial
}

// String writes the place as JSON.
func (p Place) String() string {
	return fmt.Sprintf(`{"at":%q,"seq":%d,"serial":%d}`, p.At.Format(time.RFC3339Nano), p.Seq, p.Serial)
}

// After reports whether a matched event counts for a run that counts from a place.
// One whose order within that instant is unknown does.
func (e *Event) After(since Place) bool {
	if e.Place.Serial == 0 {
		return since.Compare(e.Place) < 0
	}
	return since.Before(e.Place)
}

// NextPlace returns a place for something that happens now. It comes after every change and
// event so far, this transaction's included, even on a clock that stands still.
func (tx *Tx) NextPlace() (next Place, err error) {
	err = tx.scanOne(tx.takeSerial(tx.statementTime()), into(&next.Serial), into(&next.At))
	return next, err
}

package schedules

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/timetable"
	"github.com/morrow-engine/morrow/internal/store"
)

// MostTimes is how many coming times can be asked for at once.
const MostTimes = 1000

// An Outlook is a timetable's coming times.
type Outlook struct {
	Timetable string     `json:"timetable" doc:"In plain English."`
	Zone      string     `json:"zone"`
	State     string     `json:"state,omitempty" doc:"A schedule's state. Its times are listed even if it is not active."`
	Times     []Upcoming `json:"times" nullable:"false"`
}

// Preview returns the first n times of a timetable, with its zone set, as if it were deployed at a time.
func Preview(s timetable.Spec, after time.Time, n int) (Outlook, error) {
	t, err := timetable.New(s)
	if err != nil {
		return Outlook{}, store.Rejectedf("%w", err)
	}
	outlook := Outlook{Timetable: t.Describe(), Zone: s.Zone.String(), Times: []Upcoming{}}
	for _, due := range t.Coming(after, after, n) {
		outlook.Times = append(outlook.Times, Upcoming{Due: due, At: due})
	}
	return outlook, nil
}

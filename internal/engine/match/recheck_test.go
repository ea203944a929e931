package match

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestRecheck(t *testing.T) {
	f := newFixture(t)
	var runs worklog.Decision
	tests := []struct {
		name, path string
		due        time.Time
		retry      bool
		row        *value.Row
		want       worklog.Decision
	}{
		{name: "an unchanged timer runs", path: "at", due: noon, row: f.item("open", noon), want: runs},
		{name: "however late", path: "at", due: hour(-99), row: f.item("open", hour(-99)), want: runs},
		{name: "the record is gone", path: "at", due: noon, want: worklog.Cancel(worklog.RecordDeleted)},
		{name: "it no longer matches", path: "at", due: noon, row: f.item("closed", noon), want: worklog.Cancel(worklog.NoLongerMatches)},
		{name: "its date is empty", path: "at", due: noon, row: f.item("open", noDate), want: worklog.Cancel(worklog.DateCleared)},
		{name: "its date has moved", path: "at", due: noon, row: f.item("open", hour(2)), want: worklog.Decision{Due: hour(2)}},
		{name: "a reminder before its date", path: "before", due: hour(-1), row: f.item("open", hour(1)), want: runs},
		{name: "a reminder after its date", path: "before", due: hour(-30), row: f.item("open", hour(-28)), want: worklog.TooLateFor(noDate)},
		{name: "just within skip_if_late", path: "strict", due: hour(-1), row: f.item("open", hour(-1)), want: runs},
		{name: "past skip_if_late", path: "strict", due: hour(-2), row: f.item("open", hour(-2)), want: worklog.TooLateFor(noDate)},
		{name: "a retry is never too late", path: "strict", due: hour(-2), retry: true, row: f.item("open", hour(-2)), want: runs},
		{name: "a later time of a repeat", path: "repeat", due: noon, row: f.item("open", hour(-8)), want: runs},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			timer := f.timer(test.path, test.due)
			if test.retry {
				timer.Attempt = 2
			}
			got, err := NewEvaluator(f.Deployed, f.lane(test.path), nil).Recheck(timer, test.row, noon)
			if err != nil {
				t.Fatal(err)
			}
			if got.Status != test.want.Status || got.Reason != test.want.Reason || !got.Due.Equal(test.want.Due) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}

func TestNextRepeat(t *testing.T) {
	f := newFixture(t)
	tests := []struct {
		name, path string
		due        time.Time
		row        *value.Row
		want       time.Time
	}{
		{name: "the time after this one", path: "repeat", due: noon, row: f.item("open", noon), want: hour(4)},
		{name: "missed times are not made up", path: "repeat", due: hour(-9), row: f.item("open", hour(-9)), want: hour(3)},
		{name: "the record no longer matches", path: "repeat", due: noon, row: f.item("closed", noon)},
		{name: "its date is empty", path: "repeat", due: noon, row: f.item("open", noDate)},
		{name: "it is gone", path: "repeat", due: noon},
		{name: "the path does not repeat", path: "at", due: noon, row: f.item("open", noon)},
	}
	for _, test := range tests {
		evaluator := NewEvaluator(f.Deployed, f.lane(test.path), nil)
		if got := evaluator.SequelOf(f.timer(test.path, test.due), test.row, noon).Due; !got.Equal(test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

package firing

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// An hourly is a schedule that was deployed at 08:30 and fires on the hour, with no database.
type hourly struct {
	ftx      *Tx
	timeline Timeline
}

func at(t *testing.T, clock string) time.Time {
	t.Helper()
	when, err := time.Parse("2006-01-02 15:04", "2027-01-04 "+clock)
	if err != nil {
		t.Fatal(err)
	}
	return when
}

func newHourly(t *testing.T, options string) hourly {
	t.Helper()
	documents, err := spec.Parse([]spec.File{{Name: "p.yaml", Text: `
{kind: object, name: note, fields: {body: text}}
---
{kind: flow, name: write, steps: [{create: note}]}
---
{kind: schedule, name: hourly, every: hour, at: "00:00", flow: write, ` + options + `}`}})
	if err != nil {
		t.Fatal(err)
	}
	project, err := spec.Check(documents)
	if err != nil {
		t.Fatal(err)
	}
	deployed := catalog.Sketch(project)
	state := &store.Schedule{Name: "hourly", DeployedAt: at(t, "08:30"), Since: at(t, "08:30")}
	ftx := &Tx{
		tx: &store.Tx{}, deployed: deployed, writer: worklog.NewWriter(deployed),
		known: map[string]*store.Firing{}, open: map[string][]*store.Firing{},
	}
	return hourly{ftx: ftx, timeline: TimelineOf(deployed, state)}
}

// firings lists each firing's time, status, reason and count of missed times.
func (h hourly) firings() string {
	var list []string
	for _, f := range h.ftx.added {
		text := strings.TrimSpace(fmt.Sprintf("%s %s %s", f.Due.UTC().Format("15:04"), f.Status, f.Reason))
		if f.Missed > 0 {
			text += fmt.Sprintf(" missed=%d", f.Missed)
		}
		list = append(list, text)
	}
	return strings.Join(list, ", ")
}

// No firing ends in these cases, so each that begins is in the way of the next.
func TestWhichTimesFire(t *testing.T) {
	const everyHour = "09:00 10:00 11:00"
	for _, c := range []struct{ name, options, looks, want string }{
		{name: "none before its time", looks: "08:59"},
		{name: "a time fires once", looks: "09:00 09:01", want: "09:00 running"},
		{name: "after an outage, the latest", options: "skip_if_late: 1 day", looks: "11:10", want: "11:00 running missed=2"},
		{name: "unless that is too late", options: "skip_if_late: 5 minutes", looks: "11:10", want: "11:00 skipped too_late missed=2"},
		{
			name: "catching up on all takes turns", options: "catch_up: all, overlap: skip, skip_if_late: 1 day", looks: "11:10",
			want: "09:00 running, 10:00 waiting, 11:00 waiting",
		},
		{
			name: "and skips what is too late", options: "catch_up: all, overlap: skip, skip_if_late: 90 minutes", looks: "11:10",
			want: "09:00 skipped too_late, 10:00 running, 11:00 waiting",
		},
		{name: "overlap allow", options: "overlap: allow", looks: everyHour, want: "09:00 running, 10:00 running, 11:00 running"},
		{name: "overlap skip", options: "overlap: skip", looks: everyHour, want: "09:00 running, 10:00 skipped overlap, 11:00 skipped overlap"},
		{name: "overlap queue", options: "overlap: queue", looks: everyHour, want: "09:00 running, 10:00 waiting, 11:00 skipped overlap"},
		{
			name: "overlap stop_previous", options: "overlap: stop_previous", looks: everyHour,
			want: "09:00 stopped overlap, 10:00 cancelled overlap, 11:00 waiting",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHourly(t, c.options)
			for clock := range strings.FieldsSeq(c.looks) {
				h.ftx.tx.Now = at(t, clock)
				h.ftx.catchUp(h.timeline)
			}
			if got := h.firings(); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

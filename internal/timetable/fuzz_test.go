package timetable

import (
	"errors"
	"testing"
)

func FuzzNew(f *testing.F) {
	for text := range refusals {
		f.Add(text)
	}
	for text := range descriptions {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { exercise(t, spec(text)) })
}

func FuzzCron(f *testing.F) {
	for _, line := range []string{"*/15 9-17 * JAN-MAR MON-FRI", "0 0 8 ? * 6L,2#2 2027/2", "5 4 L-3,15W,LW * 7", "@daily"} {
		f.Add(line, true)
		f.Add(line, false)
	}
	f.Fuzz(func(t *testing.T, line string, quartz bool) {
		exercise(t, Spec{Cron: line, Dialect: map[bool]string{true: "quartz", false: "unix"}[quartz], Zone: newYork})
	})
}

func exercise(t *testing.T, s Spec) {
	tt, err := New(s)
	if err != nil {
		if _, ok := errors.AsType[*Error](err); !ok {
			t.Fatalf("%v has no key", err)
		}
		return
	}
	if tt.Describe() == "" || tt.DefaultLateness().N != 1 {
		t.Fatal("it has no description or lateness")
	}
	next, ok := tt.Next(deployed, deployed)
	if last, count := tt.Last(deployed, next, deployed); ok && (!next.After(deployed) || count != 1 || !last.Equal(next)) {
		t.Fatalf("the next is %s, but the last by then is %s, of %d", next, last, count)
	}
}

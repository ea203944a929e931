package timetable

import (
	"errors"
	"testing"
	"time"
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
	after := deployed
	for n := 1; n <= 8; n++ {
		next, ok := tt.Next(after, deployed)
		if !ok {
			return
		}
		if last, count := tt.Last(deployed, next, deployed); !next.After(after) || count != n || !last.Equal(next) {
			t.Fatalf("firing %d is at %s, after %s, but the last by then is %s, of %d", n, next, after, last, count)
		}
		if same, _ := tt.Next(next.Add(-time.Microsecond), deployed); !same.Equal(next) {
			t.Fatalf("just before %s, the next is %s", next, same)
		}
		if jittered := tt.Jittered(after, deployed, "seed"); n > 1 && (jittered.Before(after) || jittered.After(next)) {
			t.Fatalf("jitter moves %s to %s, and the next is %s", after, jittered, next)
		}
		after = next
	}
}

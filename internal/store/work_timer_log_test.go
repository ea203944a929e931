package store

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestATimerLogStaysShortAndCountsWhatItOmits(t *testing.T) {
	const moves = 5000
	start := time.Date(2100, time.January, 1, 0, 0, 0, 0, time.UTC)
	hour := func(n int) time.Time { return start.Add(time.Duration(n) * time.Hour) }
	log := TimerLog("").With(Note{What: NoteArmed, At: start})
	for i := range moves {
		log = log.With(Note{What: NoteMoved, At: start, Was: hour(i), Due: hour(i + 1), Edits: []FieldEdit{{"date", "1", "2"}}})
		if len(log) > maxTimerLogBytes {
			t.Fatalf("%d bytes after %d moves", len(log), i)
		}
	}
	notes := log.Notes()
	if gap := notes[1]; notes[0].What != NoteArmed || gap.N+len(notes)-2 != moves || !gap.Was.Equal(start) || !notes[len(notes)-1].Due.Equal(hour(moves)) {
		t.Errorf("%+v", notes)
	}
}

func FuzzANoteReadsBackWhateverItHolds(f *testing.F) {
	f.Add("ann@example.com", "a\tb\nc\x1fd", int64(-1))
	f.Add("", "", int64(0))
	f.Fuzz(func(t *testing.T, user, text string, micros int64) {
		note := func(user, text string) Note {
			return Note{What: NoteMoved, At: time.UnixMicro(micros).UTC(), User: user, N: 7, Related: text, Edits: []FieldEdit{{text, user, text}}}
		}
		plain := func(text string) string { return strings.TrimSuffix(string(appendText(nil, text)), "\t") }
		if got, want := TimerLog("").With(note(user, text)).Notes(), []Note{note(plain(user), plain(text))}; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

package why

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// timeline merges the happenings of a path's runs and work, oldest first. The happenings of one
// timer and its run are called a life.
func (in *explainer) timeline(s *pathHistory) []Happening {
	var lives [][]Happening
	work := slices.Clone(s.work)
	for _, run := range s.runs {
		life := store.Work{Log: run.Log, Nominal: run.Due, ArmedAt: run.ArmedAt}
		// Until a run is over its work has the later timer log.
		if i := slices.IndexFunc(work, func(w *store.Work) bool { return w.Run == run.ID }); i >= 0 {
			life.Log = work[i].Log
			work = slices.Delete(work, i, i+1)
		}
		lives = append(lives, in.withRun(happeningsOf(&life, s.lane.Path != ""), run))
	}
	for _, w := range work {
		lives = append(lives, happeningsOf(w, s.lane.Path != ""))
	}
	// A change is dated when it was made, which can be before a deploy that was
	// dealt with first. Within one life the log's order stands.
	type placed struct {
		Happening
		place time.Time
	}
	var all []placed
	for _, life := range lives {
		var latest time.Time
		for _, h := range life {
			if h.At.After(latest) {
				latest = h.At
			}
			all = append(all, placed{h, latest})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int { return a.place.Compare(b.place) })
	timeline := make([]Happening, len(all))
	zone := in.zoneOf(s.lane)
	for i, p := range all {
		p.At = local(p.At, zone)
		p.Due = local(p.Due, zone)
		p.Was = local(p.Was, zone)
		p.Text = p.sentence(s.lane)
		timeline[i] = p.Happening
	}
	return timeline
}

// happeningsOf turns the timer log of some work into happenings.
func happeningsOf(w *store.Work, isPath bool) (life []Happening) {
	notes := w.Log.Notes()
	if notes == nil && isPath && !w.ArmedAt.IsZero() {
		// It was stored before there were timer logs.
		notes = []store.Note{{What: store.NoteArmed, At: w.ArmedAt, User: w.User}}
	}
	for i, n := range notes {
		h := Happening{
			At:      n.At,
			What:    n.What,
			Due:     n.Due,
			Was:     n.Was,
			Arm:     n.Arm,
			Cause:   n.Cause,
			User:    n.User,
			Via:     n.Via,
			Related: n.Related,
			Run:     w.Run,
		}
		for _, e := range n.Edits {
			h.Changes = append(h.Changes, FieldChange(e))
		}
		switch n.What {
		case store.NoteFailed, store.NoteOmitted:
			h.Count = n.N
		case store.NoteArmed:
			h.Due = firstDue(notes[i:], w.Nominal)
			fallthrough
		default:
			h.Version = n.N
		}
		life = append(life, h)
	}
	return life
}

// firstDue returns the time that a timer was first moved from, or the one that it has if it never was.
func firstDue(notes []store.Note, nominal time.Time) time.Time {
	for _, n := range notes {
		if !n.Was.IsZero() && n.Arm == "" {
			return n.Was
		}
	}
	return nominal
}

// withRun adds to a life what the run's row shows: how it began and ended.
func (in *explainer) withRun(life []Happening, run *store.Run) []Happening {
	begun := Happening{At: run.StartedAt, What: "started", Version: run.Version, User: run.User}
	if run.Firing != "" {
		begun.Cause = "schedule"
		begun.Schedule = in.schedules[run.Firing]
	}
	end := begun
	if !run.StartedAt.IsZero() && !run.StartedAt.Equal(run.FinishedAt) {
		i := slices.IndexFunc(life, func(h Happening) bool { return h.What == store.NotePaused || h.What == store.NoteFailed })
		if i < 0 {
			i = len(life)
			if i > 0 && life[i-1].What == store.NoteEnded {
				i--
			}
		}
		life = slices.Insert(life, i, begun)
		end = Happening{Version: run.Version}
	} else if run.StartedAt.IsZero() {
		end.Version, end.User = 0, ""
	}
	if !run.FinishedAt.IsZero() {
		switch last := len(life) - 1; {
		case last >= 0 && life[last].What == store.NoteEnded:
			end = life[last]
			life = life[:last]
		case last >= 0 && life[last].What == store.NoteFailed && run.Status == store.Failed:
			end.Count = life[last].Count
			life = life[:last]
		}
		end.At = run.FinishedAt
		end.What = string(run.Status)
		end.Reason = run.Reason
		if run.Attempts == 0 {
			end.Due = run.Due
		}
		life = append(life, end)
	}
	// History has only the last error.
	failure := run.Error
	for i := range slices.Backward(life) {
		h := &life[i]
		h.Run = run.ID
		if h.What == store.NoteFailed || h.What == string(store.Failed) {
			h.Error = cmp.Or(h.Error, failure)
			failure = ""
		}
	}
	return life
}

// local returns a time in a zone, or zero for one that stands for no time.
func local(t time.Time, zone *time.Location) time.Time {
	if t.IsZero() || !store.IsTime(t) {
		return time.Time{}
	}
	// JSON has no way to write a year past 9999, or an offset with seconds.
	if _, offset := t.In(zone).Zone(); t.In(zone).Year() > 9999 || offset%60 != 0 {
		return t.UTC()
	}
	return t.In(zone)
}

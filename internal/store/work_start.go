package store

// A StartTimer is what the run of a start step needs to be checked as that step's timer, once
// it has left the step's lane or lost its arm by pausing or by failing for good.
type StartTimer struct {
	// Lane is that of the step's timers.
	Lane int64 `json:"lane"`
	// Object, Watched, Reads and ArmDetail are those of its arm. Object is "" if it follows no field.
	Object  string   `json:"object,omitempty"`
	Watched string   `json:"watched,omitempty"`
	Reads   []string `json:"reads,omitempty"`
	ArmDetail
}

// StartTimerOf returns the start step's timer that some work is, with its arms, or stands for.
func StartTimerOf(w *Work, arms []*Arm) StartTimer {
	t := StartTimer{Lane: w.Lane}
	if len(arms) > 0 {
		a := arms[0]
		return StartTimer{Lane: w.Lane, Object: a.Object, Watched: a.Watched, Reads: a.Reads, ArmDetail: a.ArmDetail}
	}
	if w.State.Start != "" {
		_ = unmarshal(w.State.Start, &t) // String wrote it.
	}
	return t
}

// String returns the timer as State.Start keeps it.
func (t StartTimer) String() string { return marshal(t) }

// Arm returns a new arm for the timer.
func (t StartTimer) Arm() *Arm {
	return &Arm{Object: t.Object, Watched: t.Watched, Reads: t.Reads, ArmDetail: t.ArmDetail}
}

package forecast

import (
	"cmp"
	"time"
)

// A phase orders what happens at one instant, as the engine's dispatcher does.
type phase uint8

const (
	promoting phase = iota
	advancing
	waking
	arriving
)

type event struct {
	due   time.Time
	phase phase
	key   string
	run   func()
}

// events is a heap, with the earliest first.
type events []event

func (h events) Len() int { return len(h) }

func (h events) Swap(i, j int) { h[i], h[j] = h[j], h[i] }

func (h events) Less(i, j int) bool {
	if order := h[i].due.Compare(h[j].due); order != 0 {
		return order < 0
	}
	return cmp.Or(cmp.Compare(h[i].phase, h[j].phase), cmp.Compare(h[i].key, h[j].key)) < 0
}

func (h *events) Push(x any) {
	e, _ := x.(event)
	*h = append(*h, e)
}

func (h *events) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

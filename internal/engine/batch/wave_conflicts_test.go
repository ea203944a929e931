package batch

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func TestTheConflictTrackerPutsBackRunsThatWouldMeet(t *testing.T) {
	documents, err := spec.Parse([]spec.File{{Name: "p.yaml", Text: "{kind: object, name: seat, fields: {code: {type: text, unique: true}, zone: text}}"}})
	if err != nil {
		t.Fatal(err)
	}
	project, err := spec.Check(documents)
	if err != nil {
		t.Fatal(err)
	}
	seat := project.Objects["seat"]
	code, zone := seat.Field("code"), seat.Field("zone")
	access := &flow.Access{Contended: map[*value.Object]bool{seat: true}, Keys: map[*value.Object][]*value.Field{seat: {code, zone}}}

	// A step is the index of a member, and then "read ID", "find ZONE", "scan" or "create ID CODE ZONE".
	take := func(tracker *conflictTracker, m *member, verb string, args []string) {
		switch verb {
		case "read":
			tracker.readRecord(m, seat, args[0])
		case "find":
			tracker.read(m, conflictKey{object: seat, field: zone, value: value.NewText(args[0]).Key()})
		case "scan":
			tracker.read(m, conflictKey{object: seat})
		case "create":
			row := &value.Row{Object: seat, Values: make([]value.Value, len(seat.Fields))}
			for i, f := range []*value.Field{seat.ID(), code, zone} {
				row.Values[slices.Index(seat.Fields, f)] = value.NewText(args[i])
			}
			tracker.write(m, []value.Edit{{New: row}})
			m.wrote = m.wrote || !m.left
		}
	}
	for _, c := range []struct {
		name, steps  string
		putBack      []int
		mustRollBack bool
	}{
		{name: "readers share a record", steps: "0 read a, 1 read a"},
		{name: "writers of different records share a zone", steps: "0 create a A north, 1 create b B north"},
		{name: "a run sees its own write", steps: "0 create a A north, 0 read a, 0 scan"},
		{name: "a read after a write", steps: "1 create a A north, 0 read a", putBack: []int{0}},
		{name: "a write after an earlier run's read", steps: "0 read a, 1 create a A north", putBack: []int{1}},
		{name: "a write after a later run's read", steps: "1 read a, 0 create a A north", putBack: []int{1}},
		{name: "one unique value twice", steps: "0 create a A north, 1 create b A south", putBack: []int{1}},
		{name: "a look-up that the write would match", steps: "0 find north, 1 create a A north", putBack: []int{1}},
		{name: "a look-up that it would not", steps: "0 find south, 1 create a A north"},
		{name: "a scan meets any write", steps: "0 scan, 1 create a A north", putBack: []int{1}},
		{name: "a run that has written", steps: "0 create a A north, 1 create b B north, 1 read a", putBack: []int{1}, mustRollBack: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := &wave{}
			for i := range 2 {
				w.members = append(w.members, &member{item: &item{}, wave: w, index: i})
			}
			tracker := newConflictTracker(access)
			for step := range strings.SplitSeq(c.steps, ",") {
				words := strings.Fields(step)
				index, _ := strconv.Atoi(words[0])
				take(tracker, w.members[index], words[1], words[2:])
			}
			var putBack []int
			for _, m := range w.members {
				if m.left {
					putBack = append(putBack, m.index)
				}
			}
			if !slices.Equal(putBack, c.putBack) || w.mustRollBack != c.mustRollBack {
				t.Errorf("put back %v, roll back %t; want %v, %t", putBack, w.mustRollBack, c.putBack, c.mustRollBack)
			}
		})
	}
}

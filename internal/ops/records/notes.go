package records

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Note tells of the rows of an import that did not each become a record of their own, or that
// would be created again by the next import.
type Note struct {
	Kind    NoteKind `json:"kind" enum:"title,units,totals,footer,repeated_id,missing_id"`
	Count   int      `json:"count" doc:"How many rows it is about."`
	Lines   []int    `json:"lines" nullable:"false" doc:"Those of the first 10."`
	Message string   `json:"message"`
}

// A NoteKind is what the rows of a Note have in common.
type NoteKind string

// The first four are rows of a file that are no records, and are left out.
const (
	Title      NoteKind = "title"
	Units      NoteKind = "units"
	Totals     NoteKind = "totals"
	Footer     NoteKind = "footer"
	RepeatedID NoteKind = "repeated_id"
	MissingID  NoteKind = "missing_id"
)

var noteSubjects = map[NoteKind]string{
	Title:      "left out as a title",
	Units:      "left out as units",
	Totals:     "left out as totals",
	Footer:     "left out as a footer",
	RepeatedID: "with the id of an earlier row, applied on top of it",
	MissingID:  "with no id, which each import creates anew",
}

const (
	maxNotedRows = 10
	// maxRememberedIDs bounds the memory for finding repeated ids, to about 40 MB.
	maxRememberedIDs = 2_000_000
)

// A noteTaker gathers the notes of one import.
type noteTaker struct {
	notes []Note
	// rows describes the first rows of each note.
	rows map[NoteKind][]string
	// ids has a hash of each id so far.
	ids  map[uint64]struct{}
	seed maphash.Seed
}

func newNoteTaker() *noteTaker {
	return &noteTaker{rows: map[NoteKind][]string{}, ids: map[uint64]struct{}{}, seed: maphash.MakeSeed()}
}

// add counts a row. text names it, and may be empty.
func (t *noteTaker) add(kind NoteKind, line int, text string) {
	at := slices.IndexFunc(t.notes, func(n Note) bool { return n.Kind == kind })
	if at < 0 {
		at = len(t.notes)
		t.notes = append(t.notes, Note{Kind: kind})
	}
	note := &t.notes[at]
	note.Count++
	if note.Count > maxNotedRows {
		return
	}
	note.Lines = append(note.Lines, line)
	row := fmt.Sprintf("line %d", line)
	if text != "" {
		row += " " + value.Describe(value.NewText(text))
	}
	t.rows[kind] = append(t.rows[kind], row)
}

// checkIDs notes the inputs that repeat an id or lack one.
func (t *noteTaker) checkIDs(inputs []parsedInput) {
	for _, in := range inputs {
		if in.err != nil {
			continue
		}
		if in.id == "" {
			t.add(MissingID, in.place, "")
			continue
		}
		hash := maphash.String(t.seed, in.id)
		if _, repeated := t.ids[hash]; repeated {
			t.add(RepeatedID, in.place, in.id)
		} else if len(t.ids) < maxRememberedIDs {
			t.ids[hash] = struct{}{}
		}
	}
}

// finish returns the notes in the order of their first rows.
func (t *noteTaker) finish() []Note {
	notes := []Note{}
	for _, note := range t.notes {
		if note.Kind == MissingID && len(t.ids) == 0 {
			continue // The file has no ids at all.
		}
		noun := "rows"
		if note.Count == 1 {
			noun = "row"
		}
		note.Message = fmt.Sprintf("%d %s %s: %s", note.Count, noun, noteSubjects[note.Kind], strings.Join(t.rows[note.Kind], ", "))
		if more := note.Count - len(note.Lines); more > 0 {
			note.Message += fmt.Sprintf(", and %d more", more)
		}
		notes = append(notes, note)
	}
	slices.SortFunc(notes, func(a, b Note) int { return a.Lines[0] - b.Lines[0] })
	return notes
}

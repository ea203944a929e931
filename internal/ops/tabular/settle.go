package tabular

import (
	"errors"
	"io"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// How far past an ambiguous value its column is searched for one that settles it.
const (
	lookAheadRows  = 10_000
	lookAheadBytes = 8 << 20
)

// A heldRow has been respelled, except for the values in doubt.
type heldRow struct {
	row
	doubts []doubt
}

type doubt struct {
	index int
	*readings
}

// settle respells rows and passes them on in order, holding them back from the
// first that has an ambiguous value until later ones have shown how to read it.
func settle(rows source, yield func(records.Input) bool) error {
	var (
		held []heldRow
		size int
	)
	for ended := false; !ended; {
		r, err := rows.next()
		if ended = errors.Is(err, io.EOF); !ended {
			var h heldRow
			if err == nil {
				h, err = respell(r)
			}
			if err != nil {
				return err
			}
			if len(held) == 0 && h.doubts == nil {
				ended = !yield(h.Input)
				continue
			}
			held, size = append(held, h), size+h.size
		}
		for len(held) > 0 {
			h := held[0]
			if !ended && len(held) <= lookAheadRows && size <= lookAheadBytes && !h.settled() {
				break
			}
			if err := h.resolve(); err != nil || !yield(h.Input) {
				return err
			}
			held, size = held[1:], size-h.size
		}
	}
	return nil
}

func respell(r row) (heldRow, error) {
	h := heldRow{row: r}
	for i, c := range r.columns {
		v, open, err := c.respell(r.Values[i], r.Place)
		if err != nil {
			return h, err
		}
		if r.Values[i] = v; open != nil {
			h.doubts = append(h.doubts, doubt{i, open})
		}
	}
	return h, nil
}

func (h heldRow) settled() bool {
	for _, d := range h.doubts {
		if h.columns[d.index].way == unsettled {
			return false
		}
	}
	return true
}

// resolve gives each value in doubt its reading, with no more rows to wait for.
func (h heldRow) resolve() error {
	for _, d := range h.doubts {
		c, s := h.columns[d.index], sighting{strings.TrimSpace(h.Values[d.index].Text()), h.Place}
		if c.way == unsettled || c.presumed {
			if err := c.presume(s); err != nil {
				return err
			}
		}
		h.Values[d.index] = value.NewText(d.readings[c.way])
	}
	return nil
}

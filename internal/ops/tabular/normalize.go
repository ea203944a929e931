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

// A bufferedRow has been normalized, except for the values that are ambiguous.
type bufferedRow struct {
	row
	ambiguities []ambiguity
}

// An ambiguity is a value with two readings, at an index in its row.
type ambiguity struct {
	index int
	*readings
}

// normalizeRows normalizes rows and yields them in order. From the first row with an
// ambiguous value, it buffers them until later rows show how to read that value.
func normalizeRows(rows source, yield func(records.Input) bool) error {
	var (
		buffer []bufferedRow
		size   int
	)
	for ended := false; !ended; {
		r, err := rows.next()
		switch {
		case errors.Is(err, io.EOF):
			ended = true
		case err != nil:
			return err
		default:
			next, err := normalize(r)
			if err != nil {
				return err
			}
			if len(buffer) == 0 && next.ambiguities == nil {
				if !yield(next.Input) {
					return nil
				}
				continue
			}
			buffer = append(buffer, next)
			size += next.size
		}
		for len(buffer) > 0 {
			first := buffer[0]
			canWait := !ended && len(buffer) <= lookAheadRows && size <= lookAheadBytes
			if canWait && !first.settled() {
				break
			}
			if err := first.resolve(); err != nil {
				return err
			}
			if !yield(first.Input) {
				return nil
			}
			buffer = buffer[1:]
			size -= first.size
		}
	}
	return nil
}

func normalize(r row) (bufferedRow, error) {
	b := bufferedRow{row: r}
	for i, c := range r.columns {
		v, both, err := c.normalize(r.Values[i], r.Place)
		if err != nil {
			return b, err
		}
		r.Values[i] = v
		if both != nil {
			b.ambiguities = append(b.ambiguities, ambiguity{i, both})
		}
	}
	return b, nil
}

func (b bufferedRow) settled() bool {
	for _, d := range b.ambiguities {
		if b.columns[d.index].choice == unsettled {
			return false
		}
	}
	return true
}

// resolve picks a reading for each ambiguous value, when there are no more rows to wait for.
func (b bufferedRow) resolve() error {
	for _, d := range b.ambiguities {
		c := b.columns[d.index]
		s := occurrence{strings.TrimSpace(b.Values[d.index].Text()), b.Place}
		if c.choice == unsettled || c.presumed {
			if err := c.presume(s); err != nil {
				return err
			}
		}
		b.Values[d.index] = value.NewText(d.readings[c.choice])
	}
	return nil
}

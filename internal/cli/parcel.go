package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/api"
)

// These are well inside the API's limits, and keep each transaction short.
const (
	parcelEvents = 1000
	parcelBytes  = 4 << 20
)

// A parcel is as many of a file's events as go in one call.
type parcel struct {
	// first is how many of the file's come before it.
	first       int
	items       [][]byte
	size        int
	cloudEvents bool
}

func (p parcel) array() io.Reader {
	return bytes.NewReader(fmt.Appendf(nil, "[%s]", bytes.Join(p.items, []byte(","))))
}

// parcelsOf reads JSON values, or one array of them, a parcel at a time. With an
// error comes the parcel that was being filled.
func parcelsOf(file io.Reader) iter.Seq2[parcel, error] {
	return func(yield func(parcel, error) bool) {
		var p parcel
		for item, err := range itemsOf(file) {
			if err != nil {
				yield(p, fmt.Errorf("event %d: %w", p.first+len(p.items)+1, err))
				return
			}
			if len(p.items) == parcelEvents || len(p.items) > 0 && p.size+len(item) > parcelBytes {
				if !yield(p, nil) {
					return
				}
				p = parcel{first: p.first + len(p.items), cloudEvents: p.cloudEvents}
			}
			if p.first+len(p.items) == 0 {
				p.cloudEvents = gjson.GetBytes(item, "specversion").Exists()
			}
			p.items, p.size = append(p.items, item), p.size+len(item)
		}
		if len(p.items) > 0 {
			yield(p, nil)
		}
	}
}

func itemsOf(file io.Reader) iter.Seq2[json.RawMessage, error] {
	return func(yield func(json.RawMessage, error) bool) {
		text := bufio.NewReaderSize(file, 64<<10)
		array, decoder := firstRune(text) == '[', json.NewDecoder(text)
		if array {
			_, _ = decoder.Token() // It is the bracket that was just seen.
		}
		for decoder.More() {
			var item json.RawMessage
			if err := decoder.Decode(&item); !yield(item, err) || err != nil {
				return
			}
		}
		if err := expectEnd(decoder, array); err != nil {
			yield(nil, err)
		}
	}
}

// firstRune skips space and a byte-order mark, and returns what follows without taking it.
func firstRune(text *bufio.Reader) rune {
	for {
		if r, _, err := text.ReadRune(); err != nil || r != '\uFEFF' && !unicode.IsSpace(r) {
			_ = text.UnreadRune() // If there was none, the next read says why.
			return r
		}
	}
}

// expectEnd keeps a file that was cut short, or has more after its array, from passing for a whole one.
func expectEnd(decoder *json.Decoder, array bool) error {
	if array {
		if _, err := decoder.Token(); err != nil {
			return fmt.Errorf("the array is not closed: %w", err)
		}
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("there is more after the array"))
	}
	return nil
}

// blame names the event at fault by its place in the file, and says how far publishing got.
func (p parcel) blame(file string, err error) error {
	if problem, ok := errors.AsType[*api.Problem](err); ok && len(problem.Errors) == 1 && problem.Errors[0].Index != nil {
		fault := problem.Errors[0]
		err = fmt.Errorf("event %d: %s", p.first+*fault.Index+1, api.Fault{Field: fault.Field, Message: fault.Message})
	}
	if p.first == 0 {
		return fmt.Errorf("%s: %w", file, err)
	}
	return fmt.Errorf("%s: %w\nThe first %s had been published by then", file, err, count(p.first, "event"))
}

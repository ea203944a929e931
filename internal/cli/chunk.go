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
	chunkEvents = 1000
	chunkBytes  = 4 << 20
)

// A chunk is the events of a file that go in one API call.
type chunk struct {
	// first is the index in the file of the chunk's first event.
	first       int
	items       [][]byte
	size        int
	cloudEvents bool
}

func (c chunk) array() io.Reader {
	return bytes.NewReader(fmt.Appendf(nil, "[%s]", bytes.Join(c.items, []byte(","))))
}

// chunksOf reads JSON values, or one array of them, a chunk at a time. An error is yielded with the
// chunk that was being filled.
func chunksOf(file io.Reader) iter.Seq2[chunk, error] {
	return func(yield func(chunk, error) bool) {
		var c chunk
		for item, err := range itemsOf(file) {
			if err != nil {
				yield(c, fmt.Errorf("event %d: %w", c.first+len(c.items)+1, err))
				return
			}
			tooLarge := len(c.items) > 0 && c.size+len(item) > chunkBytes
			if tooLarge || len(c.items) == chunkEvents {
				if !yield(c, nil) {
					return
				}
				c = chunk{first: c.first + len(c.items), cloudEvents: c.cloudEvents}
			}
			if c.first+len(c.items) == 0 {
				c.cloudEvents = gjson.GetBytes(item, "specversion").Exists()
			}
			c.items = append(c.items, item)
			c.size += len(item)
		}
		if len(c.items) > 0 {
			yield(c, nil)
		}
	}
}

func itemsOf(file io.Reader) iter.Seq2[json.RawMessage, error] {
	return func(yield func(json.RawMessage, error) bool) {
		text := bufio.NewReaderSize(file, 64<<10)
		array := firstRune(text) == '['
		decoder := json.NewDecoder(text)
		if array {
			_, _ = decoder.Token() // It is the bracket that was just seen.
		}
		for decoder.More() {
			var item json.RawMessage
			err := decoder.Decode(&item)
			if !yield(item, err) || err != nil {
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

// expectEnd returns an error if the file was cut short, or has more after its array.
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

// locateError names the event at fault by its place in the file, and says how many events were already
// published.
func (c chunk) locateError(file string, err error) error {
	if problem, ok := errors.AsType[*api.Problem](err); ok && len(problem.Errors) == 1 && problem.Errors[0].Index != nil {
		fault := problem.Errors[0]
		err = fmt.Errorf("event %d: %s", c.first+*fault.Index+1, api.Fault{Field: fault.Field, Message: fault.Message})
	}
	if c.first == 0 {
		return fmt.Errorf("%s: %w", file, err)
	}
	return fmt.Errorf("%s: %w\nThe first %s had been published by then", file, err, count(c.first, "event"))
}

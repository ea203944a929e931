package tabular

import (
	"bytes"
	"errors"
	"io"
)

// A lineTracker keeps the bytes that a JSON decoder has read but not yet consumed, so as to find
// the line of each record and to bound its size.
type lineTracker struct {
	from io.Reader
	kept bytes.Buffer
	// offset and line are where kept begins.
	offset int64
	line   int
	// err is why reading stopped short of the end, if it did.
	err error
}

func (t *lineTracker) Read(p []byte) (int, error) {
	room := maxRecord - t.kept.Len()
	if room == 0 {
		t.skip(blanks + ",")
		t.err = refuse(t.line, "the record is longer than %d MB", maxRecord>>20)
	}
	if t.err != nil {
		return 0, t.err
	}
	n, err := t.from.Read(p[:min(len(p), room)])
	t.kept.Write(p[:n])
	if !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}

// advance discards the bytes before an offset, which must not be inside a CRLF.
func (t *lineTracker) advance(offset int64) {
	passed := t.kept.Next(int(offset - t.offset))
	t.offset = offset
	t.line += bytes.Count(passed, []byte("\n")) + bytes.Count(passed, []byte("\r")) - bytes.Count(passed, []byte("\r\n"))
}

// skip advances over any of those characters.
func (t *lineTracker) skip(characters string) {
	t.advance(t.offset + int64(t.kept.Len()-len(bytes.TrimLeft(t.kept.Bytes(), characters))))
}

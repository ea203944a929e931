package tabular

import (
	"bytes"
	"errors"
	"io"
)

// A trail keeps what a decoder has read and not yet dealt with, so as to give
// the line of each record and to bound its size.
type trail struct {
	from io.Reader
	kept bytes.Buffer
	// offset and line are where kept begins.
	offset int64
	line   int
	// err is why reading stopped short of the end, if it did.
	err error
}

func (t *trail) Read(p []byte) (int, error) {
	room := maxRecord - t.kept.Len()
	if room == 0 {
		t.skip(blanks + ",")
		t.err = refuse(t.line, "the record is longer than %d MB", maxRecord>>20)
	}
	if t.err != nil {
		return 0, t.err
	}
	n, err := t.from.Read(p[:min(len(p), room)])
	if t.kept.Write(p[:n]); !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}

// advance lets go of all before an offset, which must not be inside a CRLF.
func (t *trail) advance(offset int64) {
	passed := t.kept.Next(int(offset - t.offset))
	t.offset = offset
	t.line += bytes.Count(passed, []byte("\n")) + bytes.Count(passed, []byte("\r")) - bytes.Count(passed, []byte("\r\n"))
}

// skip advances over any of those characters.
func (t *trail) skip(characters string) {
	t.advance(t.offset + int64(t.kept.Len()-len(bytes.TrimLeft(t.kept.Bytes(), characters))))
}

package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
)

// A scanner splits text into rows of cells. It stands in for encoding/csv, which
// does not end a line at a lone CR, bound a record, or tell the padding around a
// cell from the spaces inside its quotes.
type scanner struct {
	text      text
	lines     *bufio.Scanner
	separator byte
	// line is the number of the last line read, and start that of the row's first.
	line, start int
	// size is the bytes of the row so far.
	size  int
	cells []string
}

func newScanner(t text, separator byte) *scanner {
	lines := bufio.NewScanner(t)
	lines.Buffer(make([]byte, headSize), maxRecord+len("\r\n"))
	lines.Split(splitLines())
	return &scanner{text: t, lines: lines, separator: separator}
}

// splitLines keeps each line's end, which may be inside a quoted cell.
func splitLines() bufio.SplitFunc {
	// A long line is offered again after each read, and must not be searched from its start each time.
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		found := bytes.IndexAny(data[searched:], "\r\n")
		end := searched + found + 1
		switch {
		case found >= 0 && bytes.HasPrefix(data[end-1:], []byte("\r\n")):
			end++
		case found >= 0 && (data[end-1] == '\n' || end < len(data)):
		case atEOF && len(data) > 0:
			end = len(data)
		default:
			searched = max(0, len(data)-1)
			return 0, nil, nil
		}
		searched = 0
		return end, data[:end], nil
	}
}

func (s *scanner) readLine() (string, error) {
	more := s.lines.Scan()
	s.size += len(s.lines.Bytes())
	switch err := s.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong), s.size > maxRecord:
		return "", refuse(s.start, "the row is longer than %d MB; look for a quote that is never closed", maxRecord>>20)
	case err != nil:
		return "", err
	case !more:
		return "", io.EOF
	}
	s.line++
	line := s.lines.Text()
	return line, s.text.check(line, s.line)
}

// next returns the cells of the next row that is not empty. They last until it is called again.
func (s *scanner) next() ([]string, error) {
	for {
		if err := s.readRow(); err != nil {
			return nil, err
		}
		if filled(s.cells) > 0 {
			return s.cells, nil
		}
	}
}

// filled counts the cells that are not empty.
func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (s *scanner) readRow() error {
	s.start = s.line + 1
	s.size = 0
	s.cells = s.cells[:0]
	rest, err := s.readLine()
	for more := err == nil; more; {
		var cell string
		rest = strings.TrimLeftFunc(rest, s.isPadding)
		if strings.HasPrefix(rest, `"`) {
			if cell, rest, err = s.quoted(rest[1:]); err != nil {
				return err
			}
			rest, more = strings.CutPrefix(rest, string(s.separator))
		} else {
			cell, rest, more = strings.Cut(rest, string(s.separator))
			cell = strings.TrimRightFunc(cell, s.isPadding)
		}
		s.cells = append(s.cells, cell)
	}
	if err == nil && s.line > s.start {
		s.fixLineBreaks()
	}
	return err
}

func (s *scanner) isPadding(r rune) bool { return r != rune(s.separator) && unicode.IsSpace(r) }

// quoted reads from just after an opening quote, and returns what is left of the line that closes it.
func (s *scanner) quoted(rest string) (string, string, error) {
	var cell strings.Builder
	for opened := s.line; ; {
		part, after, closed := strings.Cut(rest, `"`)
		cell.WriteString(part)
		switch {
		case !closed:
			var err error
			if rest, err = s.readLine(); errors.Is(err, io.EOF) {
				return "", "", refuse(opened, "the quote that opens cell %d is never closed", len(s.cells)+1)
			} else if err != nil {
				return "", "", err
			}
		case strings.HasPrefix(after, `"`):
			cell.WriteByte('"')
			rest = after[1:]
		default:
			rest = strings.TrimLeftFunc(after, s.isPadding)
			if rest != "" && rest[0] != s.separator {
				return "", "", refuse(opened, `cell %d goes on after its closing quote, with %s; inside quotes, write a quote as ""`,
					len(s.cells)+1, show(strings.TrimSpace(rest)))
			}
			return cell.String(), rest, nil
		}
	}
}

// fixLineBreaks undoes what saving with CRLF or CR did to the breaks inside cells.
// In a file with plain line ends they are as they were meant.
func (s *scanner) fixLineBreaks() {
	if at := strings.IndexAny(s.text.head, "\r\n"); at >= 0 && s.text.head[at] == '\r' {
		for i, cell := range s.cells {
			s.cells[i] = lineBreaks.Replace(cell)
		}
	}
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

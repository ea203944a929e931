// Package holidays holds tables of the world's public holidays. The built-in one is written by
// table.py from Python's holidays package, by the Vacanza team and its contributors; see NOTICE.
//
// A table is a zip file whose comment is its version. It has a text file for each country, with
// a line for the country and then one for each region. A line has a code, the first and the last
// year, and days. Each day is a count from the one before, and the first from 1970-01-01.
// A region lists only the days on which it differs from its country.
package holidays

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Table has the calendars of countries and their regions. It is safe for concurrent use.
type Table struct {
	// Version is numbers and dots, such as 0.93.
	Version string
	// Packed is the file, which must not be changed.
	Packed []byte
	files  *zip.Reader
}

// A Calendar has all of a place's public holidays from one year to another.
type Calendar struct {
	FirstYear, LastYear int
	// Days are counted from 1970-01-01, and are in order.
	Days []int32
}

// ErrUnknown reports a code that the table lacks.
var ErrUnknown = errors.New("no such calendar")

//go:embed table.zip
var packed []byte

// BuiltIn returns the table that is in the program.
var BuiltIn = sync.OnceValue(func() *Table {
	table, _ := Open(packed) // A test opens it.
	return table
})

// Open reads a table's index. Each country is unpacked when it is asked for.
func Open(packed []byte) (*Table, error) {
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	return &Table{Version: files.Comment, Packed: packed, files: files}, nil
}

// Newer reports whether version a came after b.
func Newer(a, b string) bool {
	numbers := func(version string) (parts []int) {
		for part := range strings.SplitSeq(version, ".") {
			n, _ := strconv.Atoi(part) // Anything else counts as 0.
			parts = append(parts, n)
		}
		return parts
	}
	return slices.Compare(numbers(a), numbers(b)) > 0
}

// Countries returns the ISO 3166 codes of the countries.
func (t *Table) Countries() (codes []string) {
	for _, file := range t.files.File {
		codes = append(codes, file.Name)
	}
	return codes
}

// Codes returns a country's code and those of its regions, or none if it is unknown.
func (t *Table) Codes(country string) (codes []string) {
	lines, _ := t.lines(country)
	for _, line := range lines {
		codes = append(codes, codeOf(line))
	}
	return codes
}

// Calendar returns the calendar with a code such as DE or DE-BY.
func (t *Table) Calendar(code string) (Calendar, error) {
	country, _, _ := strings.Cut(code, "-")
	lines, err := t.lines(country)
	if err != nil {
		return Calendar{}, err
	}
	i := slices.IndexFunc(lines, func(line string) bool { return codeOf(line) == code })
	if i < 0 {
		return Calendar{}, ErrUnknown
	}
	national, err := parseLine(lines[0])
	if err != nil || i == 0 {
		return national, err
	}
	regional, err := parseLine(lines[i])
	regional.Days = inOnlyOne(national.Days, regional.Days)
	return regional, err
}

func (t *Table) lines(country string) ([]string, error) {
	if !slices.Contains(t.Countries(), country) {
		return nil, ErrUnknown
	}
	text, err := fs.ReadFile(t.files, country)
	return slices.Collect(strings.Lines(string(text))), err
}

func codeOf(line string) string {
	code, _, _ := strings.Cut(line, " ")
	return code
}

func parseLine(line string) (Calendar, error) {
	code, rest, _ := strings.Cut(line, " ")
	var numbers []int
	for word := range strings.FieldsSeq(rest) {
		n, err := strconv.ParseUint(word, 10, 16)
		if err != nil {
			return Calendar{}, fmt.Errorf("the holidays of %s: %w", code, err)
		}
		numbers = append(numbers, int(n))
	}
	if len(numbers) < 2 {
		return Calendar{}, fmt.Errorf("the holidays of %s have no years", code)
	}
	c := Calendar{FirstYear: numbers[0], LastYear: numbers[1]}
	var day int32
	for _, gap := range numbers[2:] {
		day += int32(gap)
		c.Days = append(c.Days, day)
	}
	return c, nil
}

// inOnlyOne returns, in order, the days that are in one of two sorted lists and not in both.
func inOnlyOne(a, b []int32) []int32 {
	days := slices.DeleteFunc(slices.Concat(a, b), func(day int32) bool {
		_, inA := slices.BinarySearch(a, day)
		_, inB := slices.BinarySearch(b, day)
		return inA && inB
	})
	slices.Sort(days)
	return days
}

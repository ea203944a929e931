package xlsx

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// A Book is an open workbook.
type Book struct {
	// Sheets are those that have cells, in the order of their tabs.
	Sheets []Sheet

	archive *archive
	texts   texts
	// formats has the number format of each style.
	formats []format
	// since1904 is set if days count from 1904, as they did on the Macintosh.
	since1904 bool
	// uncalculated is set if a program wrote the formulas, and left them for Excel to work out.
	uncalculated bool
}

// A Sheet is one tab of a workbook.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// An Error is a fault in a workbook, as opposed to a failure to get its bytes.
type Error struct{ message string }

func (e *Error) Error() string { return e.message }

func faultf(format string, args ...any) error { return &Error{fmt.Sprintf(format, args...)} }

// damaged turns an error of the zip or XML reader into an Error.
func damaged(err error) error {
	if _, ours := errors.AsType[*Error](err); ours || err == nil {
		return err
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return faultf("the workbook is damaged or cut short: %v", err)
}

var errNoWorkbook = faultf("the file is a zip archive, but no .xlsx workbook; save it as .xlsx or as CSV")

// Open reads all of r, since a zip archive has its index at the end.
func Open(r io.Reader) (*Book, error) {
	file, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(file) > maxFile {
		return nil, faultf("the workbook is larger than %d MB"+saveAsCSV, maxFile>>20)
	}
	b := &Book{}
	if b.archive, err = newArchive(file); err != nil {
		return nil, err
	}
	links, err := b.archive.linksOf("")
	if err != nil {
		return nil, err
	}
	for _, l := range links {
		if path.Base(l.Type) == "officeDocument" && strings.HasSuffix(l.Target, ".xml") {
			return b, b.readWorkbook(l.Target)
		}
	}
	return nil, errNoWorkbook
}

func (b *Book) readWorkbook(part string) error {
	var workbook struct {
		Properties struct {
			Since1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := b.archive.decode(part, &workbook); err != nil {
		return err
	}
	b.since1904 = workbook.Properties.Since1904
	b.uncalculated = workbook.Calculation.OnLoad
	links, err := b.archive.linksOf(part)
	if err != nil {
		return err
	}
	worksheets := map[string]string{}
	var styles, sharedTexts string
	for _, l := range links {
		switch path.Base(l.Type) {
		case "worksheet":
			worksheets[l.ID] = l.Target
		case "styles":
			styles = l.Target
		case "sharedStrings":
			sharedTexts = l.Target
		}
	}
	if styles != "" {
		if b.formats, err = readFormats(b.archive, styles); err != nil {
			return err
		}
	}
	if sharedTexts != "" {
		if b.texts, err = readTexts(b.archive, sharedTexts); err != nil {
			return err
		}
	}
	for _, s := range workbook.Sheets {
		if part, ok := worksheets[s.Link]; ok {
			b.Sheets = append(b.Sheets, Sheet{Name: s.Name, Hidden: s.State != "" && s.State != "visible", part: part})
		}
	}
	switch {
	case len(b.Sheets) == 0:
		return errNoWorkbook
	case len(b.Sheets) > maxSheets:
		return faultf("the workbook has more than %d sheets"+saveAsCSV, maxSheets)
	default:
		return checkDistinct(b.Sheets)
	}
}

// checkDistinct refuses sheets that share a part, which would be unpacked once for each.
func checkDistinct(sheets []Sheet) error {
	seen := map[string]bool{}
	for _, s := range sheets {
		part := strings.ToLower(s.part)
		if seen[part] {
			return faultf("the workbook is damaged: several sheets are stored as %q", s.part)
		}
		seen[part] = true
	}
	return nil
}

package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"
)

// The limits on size, in bytes. The zip reader holds each part to the size that the index gives.
const (
	maxFile     = 50 << 20
	maxUnpacked = 1 << 30
	// The texts are kept in memory, and so are the small parts: styles, links and the list of sheets.
	maxTexts, maxSmallPart = 256 << 20, 16 << 20
	// maxKeptTexts bounds the texts without their XML.
	maxKeptTexts = 128 << 20
	// maxElement bounds the XML of one row or text, and so what the decoder holds.
	maxElement = 4 << 20
)

// The limits on how many things a workbook has.
const (
	// maxRatio is how many times its packed size a large part, or all parts together, may be.
	// Real sheets are 5 to 30 times.
	maxRatio  = 200
	maxSheets = 1000
	maxParts  = 50_000
	// maxSmallElements bounds the XML elements of a small part. Excel allows 65,490 styles.
	maxSmallElements = 1_000_000
)

const saveAsCSV = "; save the sheet as CSV, which can be of any size"

var errTooLarge = faultf("the workbook unpacks to more than %d GB"+saveAsCSV, maxUnpacked>>30)

// An archive is the parts of a workbook, by their names in lower case.
type archive struct {
	parts map[string]*zip.File
	// room is how many more bytes may be unpacked. The index alone does not bound
	// that, since many cells can name one text.
	room int
}

func newArchive(file []byte) (*archive, error) {
	// The zip reader builds its whole index at once, so the marks that begin its entries are counted first.
	if bytes.Count(file, []byte("PK\x01\x02")) > maxParts {
		return nil, faultf("the workbook has more than %d parts"+saveAsCSV, maxParts)
	}
	index, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, damaged(err)
	}
	a := &archive{parts: map[string]*zip.File{}, room: maxUnpacked}
	var total uint64
	for _, f := range index.File {
		size := f.UncompressedSize64
		total += size
		if size > maxUnpacked || total > maxUnpacked {
			return nil, errTooLarge
		}
		if size > maxElement && size/maxRatio > f.CompressedSize64 {
			return nil, faultf("part of the workbook unpacks to more than %d times its size"+saveAsCSV, maxRatio)
		}
		a.parts[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	if total > maxSmallPart && total/maxRatio > uint64(len(file)) {
		return nil, faultf("the workbook unpacks to more than %d times its size"+saveAsCSV, maxRatio)
	}
	return a, nil
}

// spend counts unpacked bytes against the limit.
func (a *archive) spend(size int) error {
	a.room -= size
	if a.room < 0 {
		return errTooLarge
	}
	return nil
}

// A part is the XML of one file in the archive. It needs no closing, as that is in memory.
type part struct {
	*xml.Decoder
	archive *archive
	content io.Reader
	// room is what is left for the current element.
	room int
}

func (a *archive) open(name string, most uint64) (*part, error) {
	f := a.parts[strings.ToLower(name)]
	switch {
	case f == nil:
		return nil, faultf("the workbook is damaged: it lacks %q", name)
	case f.UncompressedSize64 > most:
		return nil, faultf("the workbook's %q unpacks to more than %d MB"+saveAsCSV, name, most>>20)
	}
	content, err := f.Open()
	if err != nil {
		return nil, damaged(err)
	}
	p := &part{archive: a, content: content, room: maxElement}
	p.Decoder = xml.NewDecoder(p)
	return p, nil
}

// Read feeds the XML decoder, and enforces the size limits.
func (p *part) Read(b []byte) (int, error) {
	n, err := p.content.Read(b)
	p.room -= n
	if p.room < 0 {
		return 0, faultf("the workbook has a row or a text of more than %d MB", maxElement>>20)
	}
	if err := p.archive.spend(n); err != nil {
		return 0, err
	}
	return n, err
}

// finish reads to the end, which is where the checksum is compared.
func (p *part) finish() error {
	p.room = maxUnpacked
	_, err := io.Copy(io.Discard, p)
	return damaged(err)
}

// decode reads a small part whole.
func (a *archive) decode(name string, into any) error {
	p, err := a.open(name, maxSmallPart)
	if err != nil {
		return err
	}
	if err := xml.NewTokenDecoder(&smallPart{part: p}).Decode(into); err != nil {
		return damaged(err)
	}
	return p.finish()
}

// A smallPart counts the elements of a part that is read whole, since each takes many times its size.
type smallPart struct {
	part     *part
	elements int
}

// Token implements xml.TokenReader.
func (s *smallPart) Token() (xml.Token, error) {
	s.part.room = maxElement
	token, err := s.part.RawToken()
	if _, ok := token.(xml.StartElement); ok {
		s.elements++
	}
	if s.elements > maxSmallElements {
		return nil, faultf("the workbook has more than %d styles, names or links"+saveAsCSV, maxSmallElements)
	}
	return token, err
}

// A link leads from one part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// linksOf returns a part's links, or for "" the archive's own, with each target as the name of a part.
func (a *archive) linksOf(name string) ([]link, error) {
	folder, file := path.Split(name)
	name = folder + "_rels/" + file + ".rels"
	if a.parts[strings.ToLower(name)] == nil {
		return nil, errNoWorkbook
	}
	var found struct {
		Links []link `xml:"Relationship"`
	}
	err := a.decode(name, &found)
	for i, l := range found.Links {
		target, absolute := strings.CutPrefix(l.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		found.Links[i].Target = target
	}
	return found.Links, err
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

package xlsx

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
)

// texts are the strings that cells share, end to end.
type texts struct {
	all  string
	ends []uint32
}

func (t texts) at(index string) (string, bool) {
	i, err := strconv.Atoi(index)
	switch {
	case err != nil || i < 0 || i >= len(t.ends):
		return "", false
	case i == 0:
		return t.all[:t.ends[0]], true
	default:
		return t.all[t.ends[i-1]:t.ends[i]], true
	}
}

func readTexts(a *archive, name string) (t texts, _ error) {
	p, err := a.open(name, maxTexts)
	if err != nil {
		return t, err
	}
	var all strings.Builder
	for {
		token, err := p.RawToken()
		if err != nil {
			return t, damaged(err)
		}
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "si" {
			p.room = maxElement
			text, _, err := p.textUntil("si")
			if err != nil {
				return t, err
			}
			const endSize = 4
			if all.Len()+len(text)+endSize*len(t.ends) > maxKeptTexts {
				return t, faultf("the workbook has more than %d MB of text"+saveAsCSV, maxKeptTexts>>20)
			}
			all.WriteString(text)
			t.ends = append(t.ends, uint32(all.Len()))
		} else if e, ok := token.(xml.EndElement); ok && e.Name.Local == "sst" {
			t.all = all.String()
			return t, p.finish()
		}
	}
}

// textUntil reads to the end of a shared text or a cell. It joins the runs of rich text, and leaves
// out formulas and the guides to pronunciation. A cell with both text and a value gives its text.
func (p *part) textUntil(end string) (text string, formula bool, _ error) {
	var runs, stored []byte
	hasText := false
	phonetic := false
	inside := ""
	for {
		token, err := p.RawToken()
		switch e := token.(type) {
		case nil:
			return "", false, damaged(err)
		case xml.StartElement:
			inside = e.Name.Local
			phonetic = phonetic || inside == "rPh"
			formula = formula || inside == "f"
			hasText = hasText || inside == "t"
		case xml.CharData:
			if inside == "t" && !phonetic {
				runs = append(runs, e...)
			} else if inside == "v" {
				stored = append(stored, e...)
			}
		case xml.EndElement:
			switch {
			case e.Name.Local == end && hasText:
				return unescape(string(runs)), formula, nil
			case e.Name.Local == end:
				return unescape(string(stored)), formula, nil
			}
			inside = ""
			phonetic = phonetic && e.Name.Local != "rPh"
		}
	}
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`) })

// unescape restores what XML cannot hold, which is written as _x000D_ in UTF-16.
func unescape(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapes().ReplaceAllStringFunc(s, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16) // The pattern admits nothing else.
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

package value

import (
	"fmt"
	"strings"
)

// maxGrowth is how many times its own length the exponents in some JSON may add to it, beyond a
// first megabyte. Numbers are stored with every digit, so 1e99 takes a hundred bytes.
const maxGrowth = 4

var errGrowth = fmt.Errorf("written without exponents, the numbers make this JSON more than %d times as long", maxGrowth)

// A jsonSurvey is what one pass over valid JSON finds, without building any of it.
type jsonSurvey struct {
	// depth is how many lists and maps are around its deepest value.
	depth int
	// oddNumbers has the start and the end of each number that no decimal can hold.
	oddNumbers [][2]int32
	// hasNUL is set if a text has that character.
	hasNUL bool
	// growth is how many bytes writing out its exponents would add.
	growth int
}

func surveyJSON(text string) (s jsonSurvey) {
	open := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case ' ', '\t', '\r', '\n', ',', ':':
		case ']', '}':
			open--
		case '[', '{':
			s.depth = max(s.depth, open)
			open++
		default:
			s.depth = max(s.depth, open)
			i = s.scalar(text, i) - 1
		}
	}
	return s
}

// scalar surveys the value or key that begins at start, and returns where it ends.
func (s *jsonSurvey) scalar(text string, start int) (end int) {
	end = start + 1
	if text[start] == '"' {
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
				s.hasNUL = s.hasNUL || strings.HasPrefix(text[end:], "u0000")
			}
		}
		return end + 1
	}
	hasExponent := false
	for ; end < len(text) && text[end] > ' ' && text[end] != ',' && text[end] != ']' && text[end] != '}'; end++ {
		hasExponent = hasExponent || text[end] == 'e' || text[end] == 'E'
	}
	isNumber := text[start] <= '9'
	if isNumber && (hasExponent || end-start > MaxDigits) {
		s.number(text, start, end)
	}
	return end
}

func (s *jsonSurvey) number(text string, start, end int) {
	d, err := parseDigits(text[start:end])
	if err != nil || overflows(d) {
		s.oddNumbers = append(s.oddNumbers, [2]int32{int32(start), int32(end)})
		return
	}
	exponent := int(d.Exponent)
	s.growth += max(exponent, -exponent-(end-start), 0)
}

// quoteOddNumbers returns valid JSON with each number that no decimal can hold made a text.
func quoteOddNumbers(text string) string {
	odd := surveyJSON(text).oddNumbers
	if len(odd) == 0 {
		return text
	}
	var quoted strings.Builder
	quoted.Grow(len(text) + 2*len(odd))
	var done int32
	for _, span := range odd {
		for _, at := range span {
			quoted.WriteString(text[done:at])
			quoted.WriteByte('"')
			done = at
		}
	}
	quoted.WriteString(text[done:])
	return quoted.String()
}

// check returns why no value can hold JSON that has depth lists and maps around it, or nil.
func (s jsonSurvey) check(depth int) error {
	switch {
	case depth+s.depth > MaxDepth:
		return errDepth
	case len(s.oddNumbers) > 0:
		return errDigits
	default:
		return nil
	}
}

// checkStorableJSON refuses valid JSON that a field cannot hold with depth lists and maps around it.
func checkStorableJSON(text string, depth int) error {
	survey := surveyJSON(text)
	switch err := survey.check(depth); {
	case err != nil:
		return err
	case survey.hasNUL:
		return errNUL
	case survey.growth > maxGrowth*len(text)+1<<20:
		return errGrowth
	default:
		return checkStorable(text)
	}
}

// CountJSON estimates how many values some JSON has, at any depth.
func CountJSON[T string | []byte](content T) (n int) {
	quoted := false
	for i := 0; i < len(content); i++ {
		switch c := content[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			n++
		}
	}
	return n
}

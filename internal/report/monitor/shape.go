package monitor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/morrow-engine/morrow/internal/data/catalog"
)

// A shape is an error with gaps where its values were.
type shape []part

// A part is some text, or if it has a pattern, a gap that the text stands for.
type part struct{ text, pattern string }

var (
	anyText   = part{"…", `.*`}
	anyWord   = part{"…", `[^\s"(),;=]+`}
	anyQuoted = part{`"…"`, `"(?:[^"\\]|\\.)*"`}
	// anyKey is how PostgreSQL quotes the value that broke a constraint.
	anyKey = part{"=(…)", `=\([^)]*\)`}

	tokens = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)` + anyQuoted.pattern + `|` + anyKey.pattern + `|` + anyWord.pattern)
	})
	placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{.*?\}`) })
)

// What follows one of these words tells causes apart, though it looks like a value.
var naming = []string{"answered", "SQLSTATE", "constraint", "column", "relation", "table", "GET", "POST", "PUT", "PATCH", "DELETE"}

// maxShapeBytes is how much of an error tells its cause.
const maxShapeBytes = 300

// guessShape finds the shape of an error. It treats as a value whatever is quoted, has a digit or
// an @, or is the record's id.
func guessShape(message, record string) (s shape) {
	long := len(message) > maxShapeBytes
	if long {
		end := maxShapeBytes
		for end > 0 && !utf8.RuneStart(message[end]) {
			end--
		}
		// A word that is cut would be cut elsewhere in the next error.
		message = message[:strings.LastIndexByte(message[:end], ' ')+1]
	}
	done := 0
	last := ""
	for _, at := range tokens().FindAllStringIndex(withoutSource(message), -1) {
		token := message[at[0]:at[1]]
		gap := part{}
		word := strings.Trim(token, ".:'")
		switch {
		case slices.Contains(naming, last):
		case token[0] == '"':
			gap = anyQuoted
		case token[0] == '=':
			gap = anyKey
		case word != "" && word == record || strings.ContainsAny(word, "0123456789@"):
			gap = anyWord
			at[0] += strings.Index(token, word)
			at[1] = at[0] + len(word)
		}
		last = token
		if gap != (part{}) {
			s = append(s, part{text: message[done:at[0]]}, gap)
			done = at[1]
		}
	}
	s = append(s, part{text: message[done:]})
	if long {
		s = append(s, anyText)
	}
	return s
}

// withoutSource leaves out the expression with which an error in evaluation ends, since that is the same for every record.
func withoutSource(message string) string {
	i := strings.LastIndex(message, ", in ")
	if i >= 0 && slices.ContainsFunc([]string{"${", "record.", "row."}, func(sign string) bool { return strings.Contains(message[i:], sign) }) {
		return message[:i]
	}
	return message
}

func (s shape) String() string {
	var b strings.Builder
	for _, p := range s {
		b.WriteString(p.text)
	}
	return b.String()
}

// pattern matches every error of that shape.
func (s shape) pattern() string {
	var b strings.Builder
	for _, p := range s {
		b.WriteString(cmp.Or(p.pattern, regexp.QuoteMeta(p.text)))
	}
	return `(?s)^` + b.String() + `$`
}

// A message is the text of a fail step, whose shape is known and need not be guessed.
type message struct {
	shape
	matches *regexp.Regexp
}

// messages has each flow's fail messages, the longest first.
type messages map[string][]message

func messagesOf(deployed *catalog.Deployed) messages {
	all := messages{}
	for _, lane := range deployed.Lanes {
		if lane.Program == nil {
			continue
		}
		for _, source := range lane.Program.FailMessages() {
			var s shape
			for _, text := range placeholders().Split(source, -1) {
				s = append(s, part{text: text}, anyText)
			}
			s = s[:len(s)-1]
			// A message that is all placeholders would match every error.
			if strings.Trim(s.String(), "… :") != "" && len(source) <= maxShapeBytes {
				all[lane.Flow] = append(all[lane.Flow], message{s, regexp.MustCompile(s.pattern())})
			}
		}
	}
	for _, some := range all {
		slices.SortFunc(some, func(a, b message) int {
			return cmp.Or(cmp.Compare(len(b.String()), len(a.String())), cmp.Compare(a.String(), b.String()))
		})
	}
	return all
}

func (all messages) shapeOf(flow, failure, record string) shape {
	for _, m := range all[flow] {
		if m.matches.MatchString(failure) {
			return m.shape
		}
	}
	return guessShape(failure, record)
}

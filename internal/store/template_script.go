package store

import (
	"regexp"
	"strings"
)

// A scriptStatement is one statement of a file of SQL, or one command for psql or sqlite3.
type scriptStatement struct {
	// line is where it begins, counting from 1.
	line int
	// text has neither the comments before it nor its semicolon.
	text string
	// rows are the lines that follow COPY … FROM stdin.
	rows string
}

const scriptWord = `[\w$\x{80}-\x{10FFFF}]+`

var (
	// These match the next token. One that is never closed runs to the end, for the database to refuse.
	postgresToken = regexp.MustCompile(`^(?s:\s+|--[^\n]*|[eE]'(?:[^'\\]|\\.|'')*'?|'[^']*'?|"[^"]*"?|` + scriptWord + `|.)`)
	sqliteToken   = regexp.MustCompile(`^(?s:\s+|--[^\n]*|/\*.*?(?:\*/|$)|'[^']*'?|"[^"]*"?|\[[^\]]*\]?|` + "`[^`]*`?|" + scriptWord + `|.)`)
	dollarQuote   = regexp.MustCompile(`^\$(?:[A-Za-z_\x{80}-\x{10FFFF}][\w\x{80}-\x{10FFFF}]*)?\$`)

	createsTrigger = regexp.MustCompile(`(?i)^CREATE\s+(TEMP\w*\s+)?TRIGGER\b`)
	copyFromStdin  = regexp.MustCompile(`(?is)^COPY\b.*\bFROM\s+stdin\b`)
	endOfRows      = regexp.MustCompile(`(?m)^\\\.\r?$`)
)

// A scriptReader splits a file of SQL into statements, as psql or sqlite3 does.
type scriptReader struct {
	rest     string
	line     int
	postgres bool
}

func splitScript(script string, postgres bool) (statements []scriptStatement) {
	r := scriptReader{rest: strings.TrimPrefix(script, "\uFEFF"), line: 1, postgres: postgres}
	for r.rest != "" {
		token := r.peek()
		switch {
		case isBlankToken(token) || token == ";":
			r.take(len(token))
		case token == `\` && postgres || token == "." && !postgres:
			command := scriptStatement{line: r.line}
			command.text = strings.TrimSpace(r.takeLine())
			statements = append(statements, command)
		default:
			statements = append(statements, r.statement())
		}
	}
	return statements
}

// statement reads up to the semicolon that is in no brackets, and in no body of a trigger or a function.
func (r *scriptReader) statement() scriptStatement {
	var (
		s        = scriptStatement{line: r.line}
		start    = r.rest
		length   int
		brackets int
		previous string
		inBody   = !r.postgres && createsTrigger.MatchString(start)
	)
	for r.rest != "" {
		token := r.take(len(r.peek()))
		if token == ";" && brackets <= 0 && !inBody {
			break
		}
		if isBlankToken(token) {
			continue
		}
		length = len(start) - len(r.rest)
		word := strings.ToUpper(token)
		switch {
		case word == "(":
			brackets++
		case word == ")":
			brackets--
		case word == "ATOMIC" && previous == "BEGIN":
			inBody = true
		case word == "END" && (previous == ";" || previous == "ATOMIC"):
			inBody = false
		}
		previous = word
	}
	s.text = start[:length]
	if r.postgres && copyFromStdin.MatchString(s.text) {
		r.takeLine()
		s.rows = r.takeRows()
	}
	return s
}

// peek returns the next token.
func (r *scriptReader) peek() string {
	if !r.postgres {
		return sqliteToken.FindString(r.rest)
	}
	if strings.HasPrefix(r.rest, "/*") {
		return nestedComment(r.rest)
	}
	tag := dollarQuote.FindString(r.rest)
	if tag == "" {
		return postgresToken.FindString(r.rest)
	}
	if end := strings.Index(r.rest[len(tag):], tag); end >= 0 {
		return r.rest[:end+2*len(tag)]
	}
	return r.rest
}

// nestedComment returns the comment with which text begins. PostgreSQL's can hold others.
func nestedComment(text string) string {
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return text
}

func isBlankToken(token string) bool {
	return strings.TrimSpace(token) == "" || strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*")
}

func (r *scriptReader) take(length int) string {
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	r.line += strings.Count(taken, "\n")
	return taken
}

func (r *scriptReader) takeLine() string {
	if end := strings.IndexByte(r.rest, '\n'); end >= 0 {
		return r.take(end + 1)
	}
	return r.take(len(r.rest))
}

func (r *scriptReader) takeRows() string {
	end := endOfRows.FindStringIndex(r.rest)
	if end == nil {
		return r.take(len(r.rest))
	}
	rows := r.take(end[0])
	r.takeLine()
	return rows
}

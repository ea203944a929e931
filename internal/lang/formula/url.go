package formula

import (
	"errors"
	"net/url"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// CompileURL compiles a template that gives a URL. A ${…} at its very start is
// taken as it is. Any other is escaped, so that it stays within its own segment
// of the path or value of the query.
func CompileURL(src string, scope Scope) (*Expr, error) {
	pieces, err := splitTemplate(src, scope)
	if err != nil {
		return nil, err
	}
	texts := make([]*Expr, len(pieces))
	for i, p := range pieces {
		if p.expr != nil {
			texts[i] = p.expr.AsText()
		} else {
			texts[i] = Constant(value.NewText(p.text))
		}
	}
	all := ListOf(texts)
	root := unary(textType, all.root, func(env *Env, v value.Value) (value.Value, error) {
		joined, err := joinURL(pieces, v.List())
		if err != nil {
			// The error quotes no value, so it need not be withheld for a secret's sake.
			return value.Value{}, &evalError{err, src}
		}
		return value.NewText(joined), env.spendBytes(len(joined))
	})
	return &Expr{src: src, root: root.folded(), urlPieces: pieces, usage: all.usage}, nil
}

var errSegment = errors.New(`a value makes a segment of the URL's path empty, "." or "..", which would lead somewhere else`)

// joinURL builds the URL from the text of each piece, escaping the placeholders' values.
func joinURL(pieces []piece, texts []value.Value) (string, error) {
	var out strings.Builder
	var inPath []int // The offsets of the values that lie in the path.
	for i, p := range pieces {
		text := texts[i].Text()
		if p.expr != nil && i > 0 {
			text = urlEscape(text)
			switch _, rest, _ := strings.Cut(out.String(), "://"); {
			case !strings.ContainsAny(rest, "/?#"):
				text = strings.ReplaceAll(text, "%3A", ":") // A host may bring its port.
			case !strings.ContainsAny(rest, "?#"):
				inPath = append(inPath, out.Len())
			}
		}
		out.WriteString(text)
	}
	joined := out.String()
	// Servers resolve these segments even if their dots are escaped.
	for _, at := range inPath {
		segment := joined[strings.LastIndexByte(joined[:at], '/')+1:]
		if end := strings.IndexAny(segment, "/?#"); end >= 0 {
			segment = segment[:end]
		}
		if segment == "" || segment == "." || segment == ".." {
			return "", errSegment
		}
	}
	return joined, nil
}

// urlEscape gives text that means the same in a path and in a query.
func urlEscape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }

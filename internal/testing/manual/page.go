package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Root returns the top of the repository: the nearest parent folder that has go.mod.
// It is no variable, because a test binary also starts as the morrow command, in a folder outside the repository.
func Root(t testing.TB) string {
	t.Helper()
	for _, dir := range []string{"..", "../..", "../../..", "../../../.."} {
		if _, err := os.Stat(dir + "/go.mod"); err == nil {
			return dir
		}
	}
	t.Fatal("no parent folder has go.mod")
	return ""
}

// A Page is one Markdown file.
type Page struct {
	// Name is its path from Root, with slashes.
	Name           string
	Blocks         []Block
	Spans          []string
	Links, Anchors []string
}

// A Block is fenced code.
type Block struct {
	Language, Text string
	// Marks are the KEY=VALUE words after the language.
	Marks map[string]string
	// Part is the heading of the second level that it stands under.
	Part string
	// Line is where Text begins in the page.
	Line int
}

// Pages reads the pages at the top of the repository, in its folders, and in each part of the manual.
func Pages(t testing.TB) []Page {
	t.Helper()
	var pages []Page
	for _, pattern := range []string{"*.md", "*/*.md", "docs/*/*.md"} {
		names, err := fs.Glob(os.DirFS(Root(t)), pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			pages = append(pages, Read(t, name))
		}
	}
	return pages
}

// Read reads the page of that name.
func Read(t testing.TB, name string) Page {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(Root(t), name))
	if err != nil {
		t.Fatal(err)
	}
	page, part := Page{Name: name}, ""
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	walk(tree, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Heading:
			page.addAnchor(textOf(n, source))
			if n.Level == 2 {
				part = textOf(n, source)
			}
		case *ast.Link:
			page.Links = append(page.Links, string(n.Destination))
		case *ast.Image:
			page.Links = append(page.Links, string(n.Destination))
		case *ast.CodeSpan:
			page.Spans = append(page.Spans, textOf(n, source))
		case *ast.FencedCodeBlock:
			if n.Info != nil && n.Lines().Len() > 0 {
				page.Blocks = append(page.Blocks, newBlock(n, source, part))
			}
		}
	})
	return page
}

func newBlock(n *ast.FencedCodeBlock, source []byte, part string) Block {
	info := strings.Fields(string(n.Info.Value(source)))
	b := Block{
		Language: info[0], Text: string(n.Lines().Value(source)), Marks: map[string]string{}, Part: part,
		Line: 1 + bytes.Count(source[:n.Lines().At(0).Start], []byte("\n")),
	}
	for _, mark := range info[1:] {
		key, value, _ := strings.Cut(mark, "=")
		b.Marks[key] = value
	}
	return b
}

// addAnchor names a heading as GitHub does.
func (p *Page) addAnchor(heading string) {
	base := strings.ReplaceAll(regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := base
	for n := 1; slices.Contains(p.Anchors, anchor); n++ {
		anchor = fmt.Sprintf("%s-%d", base, n)
	}
	p.Anchors = append(p.Anchors, anchor)
}

func textOf(n ast.Node, source []byte) string {
	var b strings.Builder
	walk(n, func(n ast.Node) {
		if t, ok := n.(*ast.Text); ok {
			b.Write(t.Value(source))
		}
	})
	return b.String()
}

func walk(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

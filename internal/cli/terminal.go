package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// printable escapes the characters that would move the cursor, recolour the terminal or reverse text.
func printable(text string) string {
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(strings.ReplaceAll(line, "\t", "    "))
	}
	return strings.Join(lines, "\n")
}

func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// isTerminal reports whether a reader or a writer is a terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// confirm asks the user to agree to something that cannot be undone.
func (a *app) confirm(question string) error {
	if !isTerminal(a.stdin) {
		return usageErrorf("this cannot be undone, so it needs --yes")
	}
	fmt.Fprintf(a.stderr, "%s This cannot be undone. [y/N] ", printable(question))
	line, _ := bufio.NewReader(a.stdin).ReadString('\n') // No answer is a no.
	if answer := strings.ToLower(strings.TrimSpace(line)); answer != "y" && answer != "yes" {
		return errors.New("nothing has changed")
	}
	return nil
}

// printText writes text unchanged, except that it escapes control characters on a terminal.
func (a *app) printText(text string) error {
	if isTerminal(a.stdout) {
		text = printableLines(text)
	}
	_, err := io.WriteString(a.stdout, text)
	return err
}

package mail

import (
	"errors"
	"fmt"
	"mime"
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

// The headers of one-click unsubscribing, from RFC 8058.
const (
	ListUnsubscribe     = "List-Unsubscribe"
	ListUnsubscribePost = "List-Unsubscribe-Post"
	OneClick            = "List-Unsubscribe=One-Click"
)

// longestWord leaves room for a header's name in the 998 bytes of a line, which can be folded only at a space.
const longestWord = 900

var (
	headerName  = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,75}$`)
	phraseAndID = regexp.MustCompile(`^(.*) (<[!-~]+>)$`)
	// reservedHeader matches those that say who a message is from and for, give its structure, or are a server's to add.
	reservedHeader = regexp.MustCompile(`(?i)^(from|sender|to|cc|bcc|reply-to|subject|date|message-id|mime-version|` +
		`content-(type|transfer-encoding|disposition|length|id)|resent-.*|return-path|received|dkim-signature|arc-.*|authentication-results)$`)
)

// CheckHeaderName says why a message may not be given a header.
func CheckHeaderName(name string) error {
	switch {
	case !headerName.MatchString(name):
		return fmt.Errorf("%q is not a header's name, which has up to 76 letters, digits and hyphens", name)
	case reservedHeader.MatchString(name):
		return fmt.Errorf("%s cannot be set as a header, since Morrow or the mail server writes it", name)
	default:
		return nil
	}
}

// CheckHeader says why a header cannot be written.
func CheckHeader(name, text string) error {
	_, err := encodeHeader(name, text)
	return err
}

// encodeHeader returns a header's text as it is sent. It folds only where it must, since
// some readers miss a header such as List-Unsubscribe if that begins on its second line.
func encodeHeader(name, text string) (string, error) {
	if err := CheckHeaderName(name); err != nil {
		return "", err
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("the header %s has a line break or another control character", name)
	}
	var folded strings.Builder
	length := 0
	for i, word := range strings.Split(encodeWords(strings.TrimSpace(text)), " ") {
		if len(word) > longestWord {
			return "", fmt.Errorf("the header %s has more than %d characters without a space", name, longestWord)
		}
		if i > 0 && length+len(word) >= longestWord {
			if word == "" {
				continue // A line of spaces alone could be taken for the end of the headers.
			}
			folded.WriteString("\r\n")
			length = 0
		}
		if i > 0 {
			folded.WriteByte(' ')
		}
		folded.WriteString(word)
		length += 1 + len(word)
	}
	return folded.String(), nil
}

// encodeWords encodes text that is not ASCII. An <id> at its end, as in List-Id, must stay as it is.
func encodeWords(text string) string {
	parts := phraseAndID.FindStringSubmatch(text)
	if parts == nil {
		return mime.QEncoding.Encode("UTF-8", text)
	}
	// A phrase may not have the punctuation that the Q encoding lets through.
	return mime.BEncoding.Encode("UTF-8", parts[1]) + " " + parts[2]
}

// UnsubscribeHeader returns the text of List-Unsubscribe for a URL that takes a one-click POST.
func UnsubscribeHeader(link string) (string, error) {
	unfit := func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' }
	if u, err := url.Parse(link); err != nil || u.Scheme != "https" || u.Host == "" || strings.ContainsFunc(link, unfit) {
		return "", errors.New("it must be an https:// URL, with any space, <, > or letter outside ASCII percent-encoded")
	}
	return "<" + link + ">", nil
}

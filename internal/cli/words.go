package cli

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// How times are written for people.
const (
	dayLayout  = "Mon 2006-01-02"
	hourLayout = dayLayout + " 15:04"
)

// layoutOf returns the time layout for the start of a period, which is a "day" or an "hour".
func layoutOf(period string) string {
	if period == "hour" {
		return hourLayout
	}
	return dayLayout
}

// count writes a number with its noun.
func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// nonZero formats each figure that is not 0 with its matching words, as in "3 moved".
func nonZero(figures []int, words ...string) (parts []string) {
	for i, n := range figures {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, words[i]))
		}
	}
	return parts
}

// roundSeconds turns seconds into a duration that is rounded for reading.
func roundSeconds(seconds float64) time.Duration {
	d := time.Duration(seconds * float64(time.Second))
	if d > 10*time.Second {
		return d.Round(time.Second)
	}
	return d.Round(time.Millisecond)
}

// shellQuote quotes text, such as a file's heading, so that it is safe to paste into a POSIX shell.
func shellQuote(s string) string {
	if regexp.MustCompile(`^[\w./,=-]+$`).MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

package cli

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The elements of a JUnit report. A suite is a file of tests.
type (
	junitReport struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTotals
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitTotals
		Cases []junitCase `xml:"testcase"`
	}
	junitTotals struct {
		Tests    int     `xml:"tests,attr"`
		Failures int     `xml:"failures,attr"`
		Errors   int     `xml:"errors,attr"`
		Time     seconds `xml:"time,attr"`
	}
	junitCase struct {
		Name  string  `xml:"name,attr"`
		Class string  `xml:"classname,attr"`
		File  string  `xml:"file,attr"`
		Line  int     `xml:"line,attr,omitempty"`
		Time  seconds `xml:"time,attr"`
		// Failure is for a test that failed, and Error for a project that did not load.
		Failure *junitFault `xml:"failure"`
		Error   *junitFault `xml:"error"`
	}
	junitFault struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

type seconds time.Duration

// MarshalText keeps to milliseconds, and never writes an exponent, as the format asks.
func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

func (t *junitTotals) add(c junitCase) {
	t.Tests++
	t.Time += c.Time
	if c.Failure != nil {
		t.Failures++
	}
	if c.Error != nil {
		t.Errors++
	}
}

func writeJUnit(path string, cases []*testCase) error {
	var report junitReport
	for _, t := range cases {
		c := t.junitCase()
		i := slices.IndexFunc(report.Suites, func(s *junitSuite) bool { return s.Name == c.File })
		if i < 0 {
			i = len(report.Suites)
			report.Suites = append(report.Suites, &junitSuite{Name: c.File})
		}
		report.Suites[i].Cases = append(report.Suites[i].Cases, c)
		report.Suites[i].add(c)
		report.add(c)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(nil, "%s%s\n", xml.Header, text), 0o666)
}

func (t *testCase) junitCase() junitCase {
	file := filepath.ToSlash(t.File)
	c := junitCase{Name: t.Name, Class: file, File: file, Time: seconds(t.took)}
	first, _, _ := strings.Cut(t.Error, "\n")
	fault := &junitFault{first, t.Error}
	if t.test == nil {
		c.Error = fault
		return c
	}
	c.Line = t.test.Pos.Line
	if !t.Passed {
		c.Failure = fault
	}
	return c
}

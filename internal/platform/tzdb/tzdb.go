// Package tzdb holds releases of the IANA time zone database, which is in the public domain.
// One is built in, and another can be read from a machine's zoneinfo folder.
package tzdb

import (
	"bufio"
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Release is one version of the database. It never changes.
type Release struct {
	// Version is a year and a letter, such as 2026f.
	Version string
	// Files has each zone's TZif file, by the zone's name.
	Files map[string][]byte
}

//go:embed zones.gz
var packed []byte

// BuiltIn returns the release that is in the program, which it unpacks on first use.
var BuiltIn = sync.OnceValue(func() *Release {
	release, _ := Unpack(packed) // A test unpacks it.
	return release
})

// BuiltInVersion is the version of BuiltIn, and needs nothing unpacked.
var BuiltInVersion = sync.OnceValue(func() string {
	r, _ := gzip.NewReader(bytes.NewReader(packed)) // A test unpacks it.
	return r.Comment
})

var versionPattern = regexp.MustCompile(`^\d{4}[a-z]{1,3}$`)

// Newer reports whether version a came after b. Text that is no version comes before them all.
func Newer(a, b string) bool {
	// After 2026z would come 2026za, so the order is that of text.
	return versionPattern.MatchString(a) && (a > b || !versionPattern.MatchString(b))
}

// Pack returns the release as a gzip file, whose comment is the version. For each distinct TZif
// file it has a line with the file's size and names, and then the file.
func (r *Release) Pack() []byte {
	sorted := slices.Sorted(maps.Keys(r.Files))
	namesOf := map[string][]string{}
	for _, name := range sorted {
		file := string(r.Files[name])
		namesOf[file] = append(namesOf[file], name)
	}
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Comment = r.Version
	for _, name := range sorted {
		file := string(r.Files[name])
		if names := namesOf[file]; names[0] == name {
			fmt.Fprintf(w, "%d %s\n%s", len(file), strings.Join(names, " "), file)
		}
	}
	w.Close() // Writing to memory cannot fail.
	return out.Bytes()
}

// maxFileSize is many times the size of any real TZif file.
const maxFileSize = 1 << 16

// Unpack reads what Pack wrote.
func Unpack(packed []byte) (*Release, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	release := &Release{Version: unzipped.Comment, Files: map[string][]byte{}}
	in := bufio.NewReader(unzipped)
	for {
		line, err := in.ReadString('\n')
		if errors.Is(err, io.EOF) && line == "" {
			return release, nil
		}
		if err != nil {
			return nil, err
		}
		digits, names, _ := strings.Cut(line, " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 0 || size > maxFileSize {
			return nil, fmt.Errorf("%q is not the size of a zone's file", digits)
		}
		file := make([]byte, size)
		if _, err := io.ReadFull(in, file); err != nil {
			return nil, err
		}
		for name := range strings.FieldsSeq(names) {
			release.Files[name] = file
		}
	}
}

package tzdb

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
	"unicode"
)

// NewerOnMachine returns the machine's release if that is newer than the built-in one and can
// be read, and otherwise nil. It looks in the folder that ZONEINFO names, or else in the usual one.
func NewerOnMachine() *Release {
	folder := os.DirFS(cmp.Or(os.Getenv("ZONEINFO"), "/usr/share/zoneinfo"))
	if !Newer(folderVersion(folder), BuiltInVersion()) {
		return nil
	}
	release, err := ReadFolder(folder)
	if err != nil {
		return nil
	}
	// Some systems leave out the older names, which must go on working.
	for name, file := range BuiltIn().Files {
		if release.Files[name] == nil {
			release.Files[name] = file
		}
	}
	return release
}

// ReadFolder reads a zoneinfo folder, as zic writes it. The folder must state its version.
func ReadFolder(folder fs.FS) (*Release, error) {
	release := &Release{Version: folderVersion(folder), Files: map[string][]byte{}}
	if !versionPattern.MatchString(release.Version) {
		return nil, errors.New("the folder has no tzdata.zi or +VERSION that gives its version")
	}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		// Each part of a zone's name starts with a capital, unlike localtime, right/UTC and zone.tab.
		switch {
		case err != nil || name == ".":
			return err
		case unicode.IsUpper(rune(entry.Name()[0])) && !entry.IsDir():
			return release.readFile(folder, name)
		case !unicode.IsUpper(rune(entry.Name()[0])) && entry.IsDir():
			return fs.SkipDir
		default:
			return nil
		}
	})
	if err != nil {
		return nil, err
	}
	if len(release.Files) == 0 {
		return nil, errors.New("the folder has no zones")
	}
	release.addLinks(folder)
	return release, nil
}

// readFile adds a file to the release, if it is a zone's.
func (r *Release) readFile(folder fs.FS, name string) error {
	file, err := fs.ReadFile(folder, name)
	if err != nil || !bytes.HasPrefix(file, []byte("TZif")) {
		return err
	}
	if _, err := time.LoadLocationFromTZData(name, file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	r.Files[name] = file
	return nil
}

// addLinks adds the second names that tzdata.zi lists and the folder lacks.
func (r *Release) addLinks(folder fs.FS) {
	source, _ := fs.ReadFile(folder, "tzdata.zi") // Not every system has it.
	for line := range strings.Lines(string(source)) {
		words := strings.Fields(line)
		if len(words) != 3 || words[0] != "L" {
			continue
		}
		if target, name := words[1], words[2]; r.Files[name] == nil && r.Files[target] != nil {
			r.Files[name] = r.Files[target]
		}
	}
}

// folderVersion returns the version that a folder states, or "". Linux has the first
// of these files, and macOS the second.
func folderVersion(folder fs.FS) string {
	return cmp.Or(strings.TrimPrefix(firstLine(folder, "tzdata.zi"), "# version "), firstLine(folder, "+VERSION"))
}

func firstLine(folder fs.FS, name string) string {
	file, err := folder.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Scan()
	return strings.TrimSpace(lines.Text())
}

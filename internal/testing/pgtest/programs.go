package pgtest

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// ErrNotInstalled reports that the programs of a PostgreSQL server were not found.
var ErrNotInstalled = errors.New("PostgreSQL is not installed")

// installPatterns are where packages put the programs that they keep off the PATH.
var installPatterns = []string{
	"/usr/lib/postgresql/[1-9][0-9]/bin",
	"/usr/pgsql-[1-9][0-9]/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	`C:\Program Files\PostgreSQL\*\bin`,
}

// findPrograms returns the folder of the PostgreSQL that the user has chosen, or
// else of the newest.
func findPrograms() (string, error) {
	var folders []string
	if path, err := exec.LookPath("initdb"); err == nil {
		folders = append(folders, filepath.Dir(path))
	}
	if output, err := exec.Command("pg_config", "--bindir").Output(); err == nil {
		folders = append(folders, strings.TrimSpace(string(output)))
	}
	for _, pattern := range installPatterns {
		matches, _ := filepath.Glob(pattern) // Fails only for a malformed pattern.
		slices.Reverse(matches)
		folders = append(folders, matches...)
	}
	if i := slices.IndexFunc(folders, holdsServer); i >= 0 {
		return folders[i], nil
	}
	return "", ErrNotInstalled
}

// holdsServer tells a server from a client package, which may have all but postgres itself.
func holdsServer(folder string) bool {
	for _, program := range []string{"initdb", "pg_ctl", "postgres"} {
		if _, err := exec.LookPath(filepath.Join(folder, program)); err != nil {
			return false
		}
	}
	return true
}

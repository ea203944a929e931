package pgtest

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Dump backs the database up with pg_dump, and returns the file.
func (d Database) Dump(t testing.TB) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "dump")
	runClient(t, "pg_dump", "--format=custom", "--no-sync", "--file="+file, d.URL)
	return file
}

// Restore fills an empty database from a file that Dump made.
func (d Database) Restore(t testing.TB, file string) {
	t.Helper()
	runClient(t, "pg_restore", "--single-transaction", "--dbname="+d.URL, file)
}

// Script returns the file that pg_dump writes for a user's URL, with some more arguments.
func Script(t testing.TB, url string, args ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "dump.sql")
	runClient(t, "pg_dump", append(args, "--no-sync", "--file="+file, url)...)
	return file
}

// RunScript has psql run a file, and fails the test at its first error.
func RunScript(t testing.TB, url, file string) {
	t.Helper()
	runClient(t, "psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--file="+file, url)
}

func runClient(t testing.TB, program string, args ...string) {
	t.Helper()
	folder, err := findPrograms()
	if err != nil {
		t.Fatal(err)
	}
	// The server's own is of the right version. The folder may have only a link to the server.
	if server, err := filepath.EvalSymlinks(filepath.Join(folder, "initdb")); err == nil {
		folder = filepath.Dir(server)
	}
	if path, err := exec.LookPath(filepath.Join(folder, program)); err == nil {
		program = path
	}
	if output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil { //nolint:gosec // These are PostgreSQL's own programs.
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

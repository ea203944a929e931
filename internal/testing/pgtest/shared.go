package pgtest

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
)

// shared is the server for all the tests of one binary.
var shared struct {
	once   sync.Once
	server *Server
	err    error
}

const skipNotice = "skipping the PostgreSQL tests: install PostgreSQL or set MORROW_TEST_POSTGRES to a server's URL, then run go test -count=1"

// URL returns the address of a running server, which the tests of a package share.
// That is the one named by MORROW_TEST_POSTGRES, or else one started on the first
// call. If PostgreSQL is not installed, it skips the test.
func URL(t testing.TB) string {
	t.Helper()
	if url := os.Getenv("MORROW_TEST_POSTGRES"); url != "" {
		return url
	}
	shared.once.Do(func() {
		shared.server, shared.err = Start(Options{})
		if errors.Is(shared.err, ErrNotInstalled) && !testing.Verbose() {
			tellTerminal(skipNotice)
		}
	})
	if errors.Is(shared.err, ErrNotInstalled) {
		t.Skip(skipNotice)
	}
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.server.URL
}

// Main is for TestMain. It runs the tests, stops the server if they started one,
// and exits.
func Main(m *testing.M) {
	code := m.Run()
	if shared.server != nil {
		if err := shared.server.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// tellTerminal goes around "go test ./...", which shows neither the skips nor the
// output of a package that passes.
func tellTerminal(message string) {
	terminal, err := os.OpenFile(terminalPath, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer terminal.Close()
	fmt.Fprintln(terminal, message)
}

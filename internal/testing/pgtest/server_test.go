package pgtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

const crashTestChild = "MORROW_PGTEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(crashTestChild) != "" {
		serveUntilKilled()
	}
	Main(m)
}

// serveUntilKilled starts a server, says where, and never stops it.
func serveUntilKilled() {
	s, err := Start(Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(s.URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
	panic(s.URL)
}

func start(t *testing.T, o Options) *Server {
	t.Helper()
	s, err := Start(o)
	if errors.Is(err, ErrNotInstalled) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(t.Context()) })
	return conn
}

func expectAnswers(t *testing.T, conn *pgx.Conn, answers map[string]string) {
	t.Helper()
	for query, want := range answers {
		var got string
		if err := conn.QueryRow(t.Context(), query).Scan(&got); err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", query, got, err, want)
		}
	}
}

func TestURLIsSharedAndCanBeOverridden(t *testing.T) {
	first := URL(t)
	expectAnswers(t, connect(t, first), map[string]string{"SELECT 'up'": "up"})
	if second := URL(t); second != first {
		t.Errorf("got %s, then %s", first, second)
	}
	t.Setenv("MORROW_TEST_POSTGRES", first+"&application_name=mine")
	if got := URL(t); !strings.HasSuffix(got, "=mine") {
		t.Errorf("got %s", got)
	}
}

func TestServerForTestsIsUnusual(t *testing.T) {
	t.Parallel()
	conn := connect(t, start(t, Options{}).URL)
	expectAnswers(t, conn, map[string]string{
		"SHOW fsync":            "off",
		"SHOW listen_addresses": "127.0.0.1",
		"SHOW server_encoding":  "UTF8",
		"SHOW timezone":         "Pacific/Chatham",
		`SELECT ('a' < 'B' OR NOT EXISTS (SELECT FROM pg_collation WHERE collname = 'en-US-x-icu')
			OR current_setting('server_version_num')::int < 150000)::text`: "true",
	})
}

func TestDurableServerRestartsAndStops(t *testing.T) {
	t.Parallel()
	s := start(t, Options{Durable: true})
	conn := connect(t, s.URL)
	if _, err := conn.Exec(t.Context(), "CREATE TABLE kept AS SELECT 'yes' AS answer"); err != nil {
		t.Fatal(err)
	}
	if err := s.Restart(); err != nil {
		t.Fatal(err)
	}
	if conn.Ping(t.Context()) == nil {
		t.Error("a connection outlived the restart")
	}
	conn = connect(t, s.URL)
	expectAnswers(t, conn, map[string]string{"TABLE kept": "yes", "SHOW fsync": "on", "SHOW synchronous_commit": "on"})

	if err := s.Stop(); err != nil {
		t.Fatal(err)
	}
	if conn.Ping(t.Context()) == nil {
		t.Error("a connection outlived the server")
	}
	if _, err := os.Stat(s.cluster.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder is still there: %v", err)
	}
}

func TestServerDiesWithItsOwner(t *testing.T) {
	t.Parallel()
	if _, err := findPrograms(); err != nil {
		t.Skip(err)
	}
	owner := exec.Command(os.Args[0])
	owner.Env = append(os.Environ(), crashTestChild+"=1")
	owner.Stderr = os.Stderr
	_, stdinErr := owner.StdinPipe()
	output, stdoutErr := owner.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr, owner.Start()); err != nil {
		t.Fatal(err)
	}
	url, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	conn := connect(t, strings.TrimSpace(url))
	if err := owner.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = owner.Wait() // It reports the kill.
	// The query ends early only if the server does.
	if _, err := conn.Exec(t.Context(), "SELECT pg_sleep(120)"); err == nil {
		t.Error("the server outlived its owner")
	}
}

func TestMissingProgramsAreReported(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	usual := installPatterns
	installPatterns = nil
	t.Cleanup(func() { installPatterns = usual })
	if _, err := Start(Options{}); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("got %v", err)
	}
}

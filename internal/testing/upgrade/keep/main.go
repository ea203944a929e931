// Keep has a morrow binary make a database of each engine, and adds them to the kept ones:
//
//	go run ./internal/testing/upgrade/keep [BINARY]
//
// Without a binary it builds this checkout's. It needs PostgreSQL, pg_dump and sqlite3.
package main

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // for the application's own SQL
	_ "modernc.org/sqlite"             // likewise

	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/upgrade"
)

const home = "internal/testing/upgrade"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if _, err := os.Stat(home); err != nil || len(args) > 1 {
		return errors.New("from the top of the checkout, call it as: go run ./" + home + "/keep [BINARY]")
	}
	folder, err := os.MkdirTemp("", "morrow-keep")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "morrow")
	if len(args) == 1 {
		binary = args[0]
	} else if _, err := output(exec.Command("go", "build", "-o", binary, "./cmd/morrow")); err != nil {
		return err
	}
	server, err := pgtest.Start(pgtest.Options{})
	if err != nil {
		return err
	}
	file := filepath.Join(folder, "morrow.db")
	return errors.Join(
		keep(binary, database{"sqlite", "sqlite", file, "morrow_migrations", exec.Command("sqlite3", file, ".dump")}),
		keep(binary, database{"postgres", "pgx", server.URL, "morrow.migrations", exec.Command("pg_dump", "--no-owner", "--inserts", server.URL)}),
		server.Stop())
}

type database struct {
	engine, driver, url, migrations string
	dump                            *exec.Cmd
}

// noise is what pg_dump writes that only psql, or only a later PostgreSQL, would take, and its headings.
var noise = regexp.MustCompile(`(?m)^(\\(un)?restrict .*|SET transaction_timeout .*|--\n-- .*\n--|-- Dumped .*)\n+`)

func keep(binary string, d database) error {
	application, err := sql.Open(d.driver, d.url)
	if err != nil {
		return err
	}
	defer application.Close()
	s := &story{binary: binary, url: d.url, application: application}
	token := s.tell()
	if s.err != nil {
		return s.err
	}
	var format int
	if err := application.QueryRow("SELECT max(version) FROM " + d.migrations).Scan(&format); err != nil {
		return err
	}
	dump, err := output(d.dump)
	if err != nil {
		return err
	}
	text := fmt.Appendf(nil, upgrade.Header, clock.System{}.Now().Format(time.RFC3339Nano), token)
	text = append(text, bytes.ReplaceAll(noise.ReplaceAll(dump, nil), []byte("\n\n\n"), []byte("\n\n"))...)
	path := filepath.Join(home, upgrade.File(format, d.engine))
	fmt.Println(path)
	return os.WriteFile(path, text, 0o644)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var messages bytes.Buffer
	cmd.Stderr = &messages
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &messages)
	}
	return printed, nil
}

//go:build unix

package manual

import (
	"bufio"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morrow-engine/morrow/internal/cli"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"morrow": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// written is the day that the tutorial's output is from.
var written = time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)

func TestTheTutorialRunsAsShown(t *testing.T) {
	parts := map[string][]Block{}
	for _, b := range Read(t, tutorial).Blocks {
		parts[b.Part] = append(parts[b.Part], b)
	}
	for part, blocks := range parts {
		t.Run(part, func(t *testing.T) {
			t.Parallel()
			r := &reader{T: t, dir: t.TempDir(), env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}}
			for _, b := range blocks {
				r.follow(b, movedToThisWeek(b.Text))
			}
		})
	}
}

// movedToThisWeek moves each date on by whole weeks, since the commands run on the real clock.
func movedToThisWeek(text string) string {
	weeks := int(clock.System{}.Now().Sub(written).Hours() / 24 / 7)
	for pattern, layout := range map[string]string{`\d{4}-\d\d-\d\d`: time.DateOnly, `\d\d\.\d\d\.\d{4}`: "02.01.2006"} {
		text = regexp.MustCompile(pattern).ReplaceAllStringFunc(text, func(s string) string {
			day, _ := time.Parse(layout, s) // What is no date comes out wrong, and fails the test.
			return day.AddDate(0, 0, 7*weeks).Format(layout)
		})
	}
	return text
}

// A reader follows the tutorial in a folder of their own.
type reader struct {
	*testing.T
	dir string
	env []string
}

func (r *reader) follow(b Block, text string) {
	switch {
	case b.Language == "sql":
		r.createDatabase(text)
	case b.Marks["title"] != "":
		if err := os.WriteFile(filepath.Join(r.dir, b.Marks["title"]), []byte(text), 0o600); err != nil {
			r.Fatal(err)
		}
	case b.Language == "console":
		for _, exchange := range regexp.MustCompile(`(?m)^\$ `).Split(text, -1)[1:] {
			command, shown, _ := strings.Cut(exchange, "\n")
			pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), "…", ".*")
			pattern = regexp.MustCompile(`(?m)^\.\*\n`).ReplaceAllLiteralString(pattern, `(.*\n)*`)
			if got := r.typeIn(command); !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
				r.Errorf("%s:%d: %s printed\n%s\nwhere the page has\n%s", tutorial, b.Line, command, got, shown)
			}
		}
	default:
		r.Fatalf("%s:%d: the block is neither typed nor saved", tutorial, b.Line)
	}
}

func (r *reader) typeIn(command string) string {
	switch {
	case strings.HasPrefix(command, "export MORROW_DB="):
		return "" // createDatabase has set it.
	case strings.HasPrefix(command, "morrow serve"):
		return r.serve(command + " --listen 127.0.0.1:0")
	default:
		return r.run(command)
	}
}

func (r *reader) shell(command string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), "sh", append([]string{"-c", command, "sh"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

func (r *reader) run(command string, args ...string) string {
	output, err := r.shell(command, args...).CombinedOutput()
	if err != nil {
		r.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// serve returns what a server prints until it listens, and leaves it running until the test ends.
func (r *reader) serve(command string) (printed string) {
	cmd := r.shell("exec " + command)
	output, err := cmd.StderrPipe()
	if cmd.Stdout = cmd.Stderr; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = cmd.Wait() })
	for lines := bufio.NewScanner(output); !strings.Contains(printed, "Listening on") && lines.Scan(); {
		printed += lines.Text() + "\n"
	}
	return printed
}

func (r *reader) createDatabase(schema string) {
	server, name := pgtest.URL(r), "tutorial_"+value.NewID()
	db, err := url.Parse(server)
	if err != nil {
		r.Fatal(err)
	}
	db.Path = name
	r.run(`psql "$1" -c "CREATE DATABASE $2" && psql "$3" -c "$4"`, server, name, db.String(), schema)
	r.env = append(r.env, "MORROW_DB="+db.String())
}

//go:build unix

package cli_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A process is a real morrow in a folder of its own, with project.yaml there.
type process struct {
	*testing.T
	*exec.Cmd
	messages *bufio.Scanner
}

func launch(t *testing.T, args ...string) *process {
	return prepare(t, project).launch(args...)
}

// prepare returns a folder and variables from which processes can be launched.
func prepare(t *testing.T, project string, variables ...string) *process {
	dir := t.TempDir()
	p := &process{T: t, Cmd: &exec.Cmd{Dir: dir, Env: append(variables, "TMPDIR="+dir, "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))}}
	p.must(os.WriteFile(filepath.Join(dir, "project.yaml"), []byte(project), 0o600))
	return p
}

// launch starts another process in the same place.
func (p *process) launch(args ...string) *process {
	p = &process{T: p.T, Cmd: p.command(args...)}
	output, err := p.StderrPipe()
	p.must(err)
	p.Stdout, p.messages = p.Stderr, bufio.NewScanner(output)
	p.must(p.Start())
	p.Cleanup(func() { _ = p.Wait() })
	return p
}

func (p *process) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.Context(), "morrow", args...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	return cmd
}

func (p *process) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// await returns the rest of the next line that has text.
func (p *process) await(text string) string {
	p.Helper()
	for p.messages.Scan() {
		if _, rest, ok := strings.Cut(p.messages.Text(), text); ok {
			return rest
		}
		p.Log(p.messages.Text())
	}
	p.Fatalf("it ended without saying %q", text)
	return ""
}

// run runs another command on the same database.
func (p *process) run(args ...string) string {
	p.Helper()
	var messages strings.Builder
	cmd := p.command(args...)
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err != nil {
		p.Fatalf("morrow %s: %v\n%s", args[0], err, &messages)
	}
	return strings.TrimSpace(string(output))
}

func (p *process) expectStatus(want int) {
	p.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != want {
		p.Errorf("got %v, want exit status %d", p.ProcessState, want)
	}
}

const file = "id\nc1\nc2\n"

// stopMidRequest signals a server while it waits for the file of an import.
func stopMidRequest(t *testing.T) (*process, net.Conn, *bufio.Reader) {
	p := launch(t, "serve", "project.yaml", "--listen", "127.0.0.1:0")
	conn, err := net.Dial("tcp", p.await("Listening on http://"))
	p.must(err)
	t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "POST /api/v1/production/import/contract HTTP/1.1\r\nHost: morrow\r\nAuthorization: Bearer %s\r\n"+
		"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", p.run("token", "create"), len(file))
	answers := bufio.NewReader(conn)
	p.expectAnswer(answers, http.StatusContinue)
	p.must(p.Process.Signal(syscall.SIGTERM))
	p.await("Stopping")
	return p, conn, answers
}

func (p *process) expectAnswer(answers *bufio.Reader, want int) {
	p.Helper()
	response, err := http.ReadResponse(answers, nil)
	p.must(err)
	if response.Body.Close(); response.StatusCode != want {
		p.Fatalf("got %s, want %d", response.Status, want)
	}
}

func TestASignalLetsTheRequestInHandFinish(t *testing.T) {
	p, conn, answers := stopMidRequest(t)
	fmt.Fprint(conn, file)
	p.expectAnswer(answers, http.StatusOK)
	p.expectStatus(0)
	if n := p.run("list", "contract", "--count"); n != "2" {
		t.Errorf("%s records were imported, want 2", n)
	}
}

func TestASecondSignalStopsAtOnce(t *testing.T) {
	p, _, _ := stopMidRequest(t)
	p.must(p.Process.Signal(syscall.SIGINT))
	p.expectStatus(1)
}

func TestTheDemoServesWithNoInputAndLeavesNothing(t *testing.T) {
	p := launch(t, "demo", "--listen", "127.0.0.1:0")
	server, token, _ := strings.Cut(p.await("MORROW_SERVER="), " MORROW_TOKEN=")
	request, err := http.NewRequest(http.MethodPost, server+"/api/v1/production/clock/advance", strings.NewReader(`{"by": "2 years"}`))
	p.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	p.must(err)
	response.Body.Close()
	if n := p.run("list", "morrow.pending", "--count", "--server", server, "--token", token); n != "0" {
		t.Errorf("%s reminders are left after %s", n, response.Status)
	}
	p.must(p.Process.Signal(syscall.SIGINT))
	p.expectStatus(0)
	if left, _ := os.ReadDir(p.Dir); len(left) != 1 {
		t.Errorf("its folder has %v, want only the project", left)
	}
}

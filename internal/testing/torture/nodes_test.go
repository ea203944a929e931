//go:build unix

package torture

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/morrow-engine/morrow/internal/cli"
)

// asMorrow is set for a copy of the test's program that is to be the morrow command.
const asMorrow = "MORROW_TORTURE_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(asMorrow) == "" {
		os.Exit(m.Run())
	}
	go obey(os.Stdin)
	os.Exit(cli.Main(os.Args[1:], strings.NewReader(""), os.Stdout, os.Stderr))
}

// obey takes each line as the size past which this process can write to no file,
// and any other as lifting that. The lines end when the test does, however it ends.
func obey(orders io.Reader) {
	var usual syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual)
	for lines := bufio.NewScanner(orders); err == nil && lines.Scan(); {
		limit := usual
		_, _ = fmt.Sscan(lines.Text(), &limit.Cur)
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)
	}
	fmt.Fprintln(os.Stderr, "no more orders:", err)
	os.Exit(1)
}

// A process is a running morrow command.
type process struct {
	*exec.Cmd
	name   string
	orders io.Writer
	exited chan struct{}

	mu     sync.Mutex
	output strings.Builder
}

// launch starts a command, whose sessions PostgreSQL will know by name.
func (w *world) launch(name string, args ...string) *process {
	self, err := os.Executable()
	must(w.T, err)
	p := &process{Cmd: exec.CommandContext(w.Context(), self, args...), name: name, exited: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = w.dir, p, p
	p.Env = []string{
		asMorrow + "=1", "MORROW_DB=" + w.url, "PGAPPNAME=" + name, "HOME=" + w.dir, "TMPDIR=" + w.dir, "MORROW_ALLOW_HTTP=loopback",
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}
	p.orders, err = p.StdinPipe()
	must(w.T, err)
	must(w.T, p.Start())
	go func() {
		_ = p.Wait() // ProcessState says how it went.
		close(p.exited)
	}()
	w.Cleanup(func() { <-p.exited })
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// run runs a command to its end.
func (w *world) run(args ...string) {
	p := w.launch("command", args...)
	if <-p.exited; !p.ProcessState.Success() {
		w.Fatalf("morrow %s: %v\n%s", strings.Join(args, " "), p.ProcessState, p.said())
	}
}

// startNode puts a new process in a place among the nodes. The first also serves the API.
func (w *world) startNode(i int) {
	args, ready := []string{"work"}, "Working"
	if i == 0 {
		args, ready = []string{"serve", "--listen", "127.0.0.1:0"}, "Listening"
	}
	node := w.launchNode(fmt.Sprint("node", i), args...)
	w.nodes[i] = node
	w.await("a node to start", func() bool { return strings.Contains(node.said(), ready) })
}

// end signals a node, which must have come through all else, and waits for it to exit.
func (w *world) end(node *process, signal syscall.Signal) {
	err := node.Process.Signal(signal)
	<-node.exited
	if err != nil || signal == syscall.SIGTERM && !node.ProcessState.Success() || strings.Contains(node.said(), "panic") {
		w.Errorf("%s ended badly, with %v:\n%s", node.name, node.ProcessState, node.said())
	}
}

package pgtest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// A reaper is a second copy of this program that waits for its standard input to
// close and then destroys a cluster. The system closes that pipe when this process
// dies, so a panic, a time-out and a kill all clean up in the same way as Stop.
type reaper struct {
	// release lets the reaper go ahead, and waits for it to finish.
	release func() error
}

const (
	reaperBin = "MORROW_PGTEST_REAPER_BIN"
	reaperDir = "MORROW_PGTEST_REAPER_DIR"
)

// The copy turns into a reaper here, before the program's own main can run.
func init() {
	c := cluster{bin: os.Getenv(reaperBin), dir: os.Getenv(reaperDir)}
	if c.bin == "" || c.dir == "" {
		return
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // An error means the same as the end.
	if err := c.destroy(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func startReaper(c cluster) (*reaper, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	// The race detector would otherwise linger for a second on exit.
	cmd.Env = append(os.Environ(), reaperBin+"="+c.bin, reaperDir+"="+c.dir, "GORACE=atexit_sleep_ms=0")
	cmd.SysProcAttr = ownProcessGroup()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &reaper{release: sync.OnceValue(func() error {
		stdin.Close()
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("stopping PostgreSQL: %w: %s", err, &stderr)
		}
		return nil
	})}, nil
}

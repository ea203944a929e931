package pgtest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// A keeper is a second copy of this program that waits for its standard input to
// close and then destroys a cluster. The system closes that pipe when this process
// dies, so a panic, a time-out and a kill all clean up in the same way as Stop.
type keeper struct {
	// release lets the keeper go ahead, and waits for it to finish.
	release func() error
}

const (
	keeperBin = "MORROW_PGTEST_KEEPER_BIN"
	keeperDir = "MORROW_PGTEST_KEEPER_DIR"
)

// The copy turns into a keeper here, before the program's own main can run.
func init() {
	c := cluster{bin: os.Getenv(keeperBin), dir: os.Getenv(keeperDir)}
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

func startKeeper(c cluster) (*keeper, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	// The race detector would otherwise linger for a second on exit.
	cmd.Env = append(os.Environ(), keeperBin+"="+c.bin, keeperDir+"="+c.dir, "GORACE=atexit_sleep_ms=0")
	cmd.SysProcAttr = ownProcessGroup()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &keeper{release: sync.OnceValue(func() error {
		lifeline.Close()
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("stopping PostgreSQL: %w: %s", err, &complaints)
		}
		return nil
	})}, nil
}

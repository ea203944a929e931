package pgtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A cluster is PostgreSQL's programs, in bin, and the folder that they work on.
type cluster struct{ bin, dir string }

func (c cluster) data() string { return filepath.Join(c.dir, "data") }

// control runs pg_ctl and waits for the result. A failure comes with the server's log.
func (c cluster) control(args ...string) error {
	logPath := filepath.Join(c.dir, "log")
	err := c.run("pg_ctl", append([]string{"--wait", "--silent", "--log=" + logPath}, args...)...)
	if err != nil {
		log, _ := os.ReadFile(logPath) // There is none if the server never started.
		return fmt.Errorf("%w%s", err, log)
	}
	return nil
}

func (c cluster) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(c.bin, program), args...)
	cmd.Dir = c.dir
	// PGPORT and its like describe the user's own server, and would override our settings.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PG") })
	cmd.Env = append(cmd.Env, "PGDATA="+c.data())
	if program == "pg_ctl" {
		// On macOS the server refuses to start without a valid locale in its environment.
		cmd.Env = append(cmd.Env, "LC_ALL=C")
	}
	// On Windows the server inherits the output pipe, and never closes it.
	cmd.WaitDelay = time.Second
	if err := dropPrivileges(cmd); err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// destroy stops the server, if it runs, and deletes its folder.
func (c cluster) destroy() error {
	var stopErr error
	if _, err := os.Stat(filepath.Join(c.data(), "postmaster.pid")); err == nil {
		stopErr = c.control("stop", "--mode=immediate")
	}
	return errors.Join(stopErr, os.RemoveAll(c.dir))
}

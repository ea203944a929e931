package pgtest

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Pooled returns the URL of a PgBouncer in transaction mode in front of a server,
// with fewer sessions than its clients will want. It skips the test if PgBouncer
// is not installed.
func Pooled(t *testing.T, server string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			t.Skip("skipping the test through PgBouncer, which is not installed")
		}
	}
	u, err := url.Parse(server)
	must(err)
	port, err := freePort()
	must(err)
	// The folders above one from t.TempDir are closed to the user that it runs as.
	dir, err := os.MkdirTemp("", "morrow-pgbouncer-") //nolint:usetesting // See above.
	must(err)
	t.Cleanup(func() { must(os.RemoveAll(dir)) })
	must(chownToServerUser(dir))
	target := fmt.Sprintf("host=%s port=%s user=%s", u.Hostname(), cmp.Or(u.Port(), "5432"), u.User.Username())
	if password, ok := u.User.Password(); ok {
		target += " password=" + password
	}
	settings := filepath.Join(dir, "pgbouncer.ini")
	must(os.WriteFile(settings, fmt.Appendf(nil, "[databases]\n* = %s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n"+
		"unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 8\nserver_round_robin = 1\n"+
		"log_connections = 0\nlog_disconnections = 0\n", target, port), 0o644))

	cmd := exec.CommandContext(context.WithoutCancel(t.Context()), program, settings)
	must(dropPrivileges(cmd))
	log, err := cmd.StderrPipe()
	must(err)
	must(cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	var output strings.Builder
	lines := bufio.NewScanner(log)
	for !strings.Contains(output.String(), "process up") {
		if !lines.Scan() {
			t.Fatalf("PgBouncer did not start:\n%s", &output)
		}
		output.WriteString(lines.Text() + "\n")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	u.Host = fmt.Sprintf("127.0.0.1:%d", port)
	return u.String()
}

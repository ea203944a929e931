//go:build unix

package pgtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

const terminalPath = "/dev/tty"

// ownProcessGroup keeps a process clear of the signals sent to ours, such as Ctrl-C.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// chownToServerUser gives dir to the user whom the server will run as.
func chownToServerUser(dir string) error {
	owner, err := serverUser()
	if owner == nil {
		return err
	}
	return os.Chown(dir, int(owner.Uid), int(owner.Gid))
}

// dropPrivileges makes cmd run as the server's user.
func dropPrivileges(cmd *exec.Cmd) error {
	owner, err := serverUser()
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: owner}
	return err
}

// serverUser returns nil, for the current user, unless that is root, whom PostgreSQL refuses.
func serverUser() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return nil, fmt.Errorf("PostgreSQL cannot run as root, and there is no user postgres or nobody: %w", err)
	}
	// They are read as signed because macOS numbers nobody -2.
	uid, uidErr := strconv.ParseInt(account.Uid, 10, 64)
	gid, gidErr := strconv.ParseInt(account.Gid, 10, 64)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, nil
}

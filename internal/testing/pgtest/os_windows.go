package pgtest

import (
	"os/exec"
	"syscall"
)

const terminalPath = "CONOUT$"

// ownProcessGroup keeps a process clear of the Ctrl-C sent to ours.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// On Windows PostgreSQL gives up an administrator's rights by itself, and stays the same user.

func chownToServerUser(string) error { return nil }

func dropPrivileges(*exec.Cmd) error { return nil }

package store

import (
	"errors"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitRetransmission applies silenceLimit to data that has been sent. Keep-alive probes
// cover only a connection with nothing in flight, and Linux otherwise resends for 15 minutes.
func limitRetransmission(network, _ string, socket syscall.RawConn) error {
	if !strings.HasPrefix(network, "tcp") {
		return nil
	}
	var refused error
	err := socket.Control(func(fd uintptr) {
		refused = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(silenceLimit.Milliseconds()))
	})
	if errors.Is(refused, unix.ENOPROTOOPT) {
		return err // Some sandboxes lack the option.
	}
	return errors.Join(err, refused)
}

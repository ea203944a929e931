package outbound

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
	"time"
)

// connectTimeout ends an attempt to connect that outlives its call. net/http lets such an
// attempt go on, in the hope that the next call can use the connection.
const connectTimeout = time.Minute

// dial checks each address as its socket is about to connect. Looking the name up
// beforehand would let it give one answer for the check and another for the call.
func (a Allowed) dial(ctx context.Context, network, hostPort string) (net.Conn, error) {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	var tried atomic.Bool
	dialer := net.Dialer{Timeout: connectTimeout, Control: func(_, resolved string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(resolved)
		if err == nil {
			err = a.check(host, target.Addr())
		}
		if err == nil {
			tried.Store(true)
		}
		return err
	}}
	conn, err := dialer.DialContext(ctx, network, hostPort)
	// The library reports only the first address. If that was refused and another is merely down, a retry can help.
	if Permanent(err) && tried.Load() {
		return nil, &net.OpError{Op: "dial", Net: network, Err: errors.New("none of its allowed addresses took the connection")}
	}
	if err != nil {
		return nil, err
	}
	return &watchedConn{Conn: conn}, nil
}

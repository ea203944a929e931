//go:build !linux

package store

import "syscall"

// limitRetransmission does nothing, since other systems stop resending after a minute or two.
func limitRetransmission(string, string, syscall.RawConn) error { return nil }

package cli

import (
	"net"
	"net/netip"
	"testing"
)

func TestALinkNamesAHostThatABrowserTakes(t *testing.T) {
	for address, want := range map[string]string{"[::]:7070": "localhost:7070", "0.0.0.0:80": "localhost:80", "[::1]:7070": "[::1]:7070", "127.0.0.1:1": "127.0.0.1:1"} {
		if got := browsable(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))); got != want {
			t.Errorf("%s is shown as %s, want %s", address, got, want)
		}
	}
}

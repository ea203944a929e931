package outbound

import (
	"net/netip"
	"strings"
	"testing"
)

// The addresses in this file are only ever values: nothing here opens a socket.

func TestClassify(t *testing.T) {
	for want, addresses := range map[class]string{
		public: "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 " +
			"2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::1.1.1.1 2002:101:101::1",
		loopback:  "127.0.0.1 127.255.255.254 ::1 ::1%lo ::ffff:127.0.0.1 64:ff9b::127.0.0.1 2002:7f00:1::",
		private:   "10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 fc00::1 fd12::1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:c0a8:101::1",
		linkLocal: "169.254.0.1 169.254.170.2 fe80::1 fe80::1%eth0",
		metadata: "169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::254 fd20:ce::254 " +
			"::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::",
		special: "0.0.0.0 0.1.2.3 100.64.0.1 192.0.0.1 192.0.2.1 198.19.0.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 " +
			":: ::127.0.0.1 ::ffff:0:7f00:1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 fec0::1 ff02::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := classify(netip.MustParseAddr(address)); got != want {
				t.Errorf("%s is %s; want %s", address, got, want)
			}
		}
	}
}

func TestAllowed(t *testing.T) {
	for _, c := range []struct{ allow, host, reached, refused string }{
		{"", "example.com", "1.1.1.1", "127.0.0.1 10.0.0.1 0.0.0.0 fe80::1%eth0"},
		{"loopback", "localhost", "127.0.0.1 ::1", "10.0.0.1 0.0.0.0"},
		{"Private", "db", "10.0.0.1 fd12::1", "127.0.0.1 100.64.0.1 169.254.0.1 169.254.169.254 fd00:ec2::254"},
		{"10.0.0.5, [fd12::1]", "db", "10.0.0.5 ::ffff:10.0.0.5 64:ff9b::10.0.0.5 fd12::1", "10.0.0.6 fd12::2"},
		{"10.1.2.3/16,::ffff:192.168.0.0/120", "db", "10.1.255.1 192.168.0.9", "10.2.0.1 192.168.1.9"},
		{"API.internal", "api.Internal.", "10.0.0.1 127.0.0.1 100.64.0.1", "169.254.169.254 fe80::1 100.100.100.200"},
		{"api.internal", "x.api.internal", "", "10.0.0.1"},
		{"169.254.169.254,fe80::/10", "any", "169.254.169.254 fe80::1%eth0", "169.254.169.253"},
	} {
		allowed := must(ParseAllowed(strings.Split(c.allow, ",")))
		for address := range strings.FieldsSeq(c.reached) {
			if err := allowed.check(c.host, netip.MustParseAddr(address)); err != nil {
				t.Errorf("allowing %q: %v", c.allow, err)
			}
		}
		for address := range strings.FieldsSeq(c.refused) {
			addr := netip.MustParseAddr(address)
			err := allowed.check(c.host, addr)
			if !Permanent(err) {
				t.Fatalf("allowing %q, %s gives %v", c.allow, address, err)
			}
			_, advice, _ := strings.Cut(err.Error(), "--allow-http ")
			if err := must(ParseAllowed(strings.Fields(advice)[:1])).check(c.host, addr); err != nil {
				t.Errorf("the advice does not help: %v", err)
			}
		}
	}
}

func TestParseAllowedRefuses(t *testing.T) {
	for _, item := range []string{"10.0.0", "10.0.0.256", "10.0.0.0/33", "http://db", "db:8080", "10.0.0.1:80", "*", "*.internal", "a b"} {
		if _, err := ParseAllowed([]string{item}); err == nil || !strings.Contains(err.Error(), item) {
			t.Errorf("%q: got %v", item, err)
		}
	}
}

package outbound

import (
	"net/netip"
	"slices"
)

// A class is what an address is for, in the words of an error.
type class string

const (
	public    class = "public"
	loopback  class = "loopback"
	private   class = "private"
	linkLocal class = "link-local"
	metadata  class = "cloud metadata"
	special   class = "special-purpose"
)

// classes is searched in order, since several ranges lie inside later ones.
var classes = []struct {
	class  class
	ranges []netip.Prefix
}{
	{metadata, prefixes(
		"169.254.169.254/32",             // most clouds
		"100.100.100.200/32",             // Alibaba
		"168.63.129.16/32",               // Azure
		"192.0.0.192/32", "fd00:c1::/32", // Oracle
		"fd00:ec2::/32",    // Amazon
		"fd20:ce::254/128", // Google
	)},
	{linkLocal, prefixes("169.254.0.0/16", "fe80::/10")},
	{loopback, prefixes("127.0.0.0/8", "::1/128")},
	{private, prefixes("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")},
	{special, prefixes(
		"0.0.0.0/8",                 // unspecified, which reaches this machine
		"100.64.0.0/10",             // carrier-grade NAT
		"192.0.0.0/24", "2001::/23", // protocol assignments, Teredo among them
		"192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20", // documentation
		"192.88.99.0/24", // 6to4 relays
		"198.18.0.0/15",  // benchmarking
		"224.0.0.0/3",    // multicast, reserved and broadcast
	)},
	// Only an eighth of IPv6 is given out for public use.
	{public, prefixes("0.0.0.0/0", "2000::/3")},
}

var (
	nat64     = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour = netip.MustParsePrefix("2002::/16")
)

func classify(addr netip.Addr) class {
	addr = destination(addr)
	for _, c := range classes {
		if inRanges(c.ranges, addr) {
			return c.class
		}
	}
	return special
}

// destination returns the IPv4 address that an IPv6 one stands for, if it does. It
// drops any zone, because no range contains an address that has one.
func destination(addr netip.Addr) netip.Addr {
	addr = addr.WithZone("")
	switch bytes := addr.As16(); {
	case nat64.Contains(addr):
		return netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(addr):
		return netip.AddrFrom4([4]byte(bytes[2:6]))
	default:
		return addr.Unmap()
	}
}

func inRanges(ranges []netip.Prefix, addr netip.Addr) bool {
	return slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Contains(addr) })
}

func prefixes(texts ...string) []netip.Prefix {
	list := make([]netip.Prefix, len(texts))
	for i, text := range texts {
		list[i] = netip.MustParsePrefix(text)
	}
	return list
}

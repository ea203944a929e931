package outbound

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// Allowed is what calls may reach besides public addresses. The zero value adds nothing.
type Allowed struct {
	ranges  []netip.Prefix
	hosts   []string
	classes []class
}

// A name's last part starts with a letter, so that a mistyped address is not taken for one.
var hostPattern = regexp.MustCompile(`^([\w-]+\.)*[a-z][\w-]*$`)

// ParseAllowed reads addresses, CIDR ranges, host names, and the words "loopback" and
// "private". Only an address or a range can allow a link-local or cloud metadata
// address: those hand out credentials, and whoever owns a name can point it at them.
func ParseAllowed(items []string) (Allowed, error) {
	var a Allowed
	for _, item := range items {
		text := hostName(strings.TrimSpace(item))
		addr, addrErr := netip.ParseAddr(strings.Trim(text, "[]"))
		prefix, prefixErr := netip.ParsePrefix(text)
		switch {
		case text == "":
		case class(text) == loopback || class(text) == private:
			a.classes = append(a.classes, class(text))
		case addrErr == nil:
			a.ranges = append(a.ranges, unmapped(netip.PrefixFrom(addr, addr.BitLen())))
		case prefixErr == nil:
			a.ranges = append(a.ranges, unmapped(prefix))
		case hostPattern.MatchString(text):
			a.hosts = append(a.hosts, text)
		default:
			return Allowed{}, fmt.Errorf(`%q cannot be allowed; write an address (10.0.0.5), a range (10.0.0.0/8), `+
				`a host name with no scheme or port, "loopback" or "private"`, item)
		}
	}
	return a, nil
}

func hostName(text string) string { return strings.TrimSuffix(strings.ToLower(text), ".") }

// unmapped respells a range of IPv4-mapped addresses as IPv4, which is how they are compared.
func unmapped(p netip.Prefix) netip.Prefix {
	const mappedBits = 96
	if p.Addr().Is4In6() && p.Bits() >= mappedBits {
		return netip.PrefixFrom(p.Addr().Unmap(), p.Bits()-mappedBits)
	}
	return p
}

// check refuses addr, which is what host resolved to, unless a call may reach it.
func (a Allowed) check(host string, addr netip.Addr) error {
	addr = addr.WithZone("").Unmap()
	class := classify(addr)
	byName := class != linkLocal && class != metadata && slices.Contains(a.hosts, hostName(host))
	byClass := class == public || slices.Contains(a.classes, class)
	byRange := inRanges(a.ranges, addr) || inRanges(a.ranges, destination(addr))
	if byName || byClass || byRange {
		return nil
	}
	return permanentError{fmt.Errorf("%s is a %s address, which flows may not call; to allow it, pass --allow-http %[1]s (or set MORROW_ALLOW_HTTP)", addr, class)}
}

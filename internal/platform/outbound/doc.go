// Package outbound makes one HTTP call to an address that a flow chose. It keeps no
// state but idle connections: queueing and retrying are the caller's.
//
// A call reaches only public addresses and those that the operator allowed. The address
// is checked at the moment of connecting, and there is no redirect or proxy to go round
// that. A call is bounded in time and its answer in size. An error may name the host,
// but never holds the rest of the URL, a header's value or a body, where secrets go.
package outbound

// Package api is Morrow's REST API. The commands are clients of it like any other.
//
// It keeps these rules:
//   - Everything under /api/v1 needs a token or a login, which is checked before routing.
//   - No route can be added without naming the permission that it needs.
//   - A webhook writes nothing without a valid signature.
//   - Every error is an RFC 9457 problem. A server error does not reveal its cause to the network.
//   - Numbers never pass through a float.
//   - No client can hold a transaction open by stalling, or delay a shutdown by waiting for a run.
package api

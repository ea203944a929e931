// Package api is Morrow's REST API, and the only way in: the commands are its
// clients like any other.
//
// Nothing under /api/v1 is reached without a token or a login, because that check
// comes before routing, and no route can be added without naming the permission
// that it needs. A webhook writes nothing without its signature. Every error
// is an RFC 9457 problem, and one that is not the caller's fault tells the network
// nothing of its cause. Numbers never pass through a float. No client can hold a
// transaction open by stalling, or a shutdown up by waiting for a run.
package api

// Package outbox delivers the emails, and makes the HTTP calls, that runs have committed.
//
// No transaction is open during a call or a delivery. A process holds a lease
// instead, on an email or on all the calls to a host. If the process dies, another
// takes over and sends again, under the same Message-ID or Idempotency-Key. So
// delivery is at least once, and the reply to a call is applied exactly once.
package outbox

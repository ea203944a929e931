// Package outbox delivers the emails, and makes the HTTP calls, that runs have committed.
//
// No transaction is open during a call or a delivery. A row is leased
// instead, by putting its due time ahead; if the process dies, it comes due
// again and goes out again, under the same Message-ID or Idempotency-Key. So
// delivery is at least once, and the reply to a call is applied exactly once.
package outbox

// Package mail hands messages to an SMTP server. It keeps no state: queueing and
// retrying are the caller's.
//
// Every message gets a result of its own, and one that is refused never holds up
// another. Nothing in a message's text can become a header or a command. A password
// never appears in an error, and leaves the machine only over verified TLS.
package mail

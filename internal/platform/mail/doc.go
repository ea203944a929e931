// Package mail hands messages to an SMTP server. It keeps only connections and an access
// token: queueing and retrying are the caller's.
//
// A failure says whose it is. One that lies with the server, the login, the quota or the sender
// is a *ServerError, and says nothing of the message. Nothing in a message's text can become a
// header or a command. A password or a token never appears in an error, and leaves the machine
// only over verified TLS.
package mail

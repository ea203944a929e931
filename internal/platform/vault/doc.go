// Package vault encrypts secrets with a key that is kept outside the database.
//
// A sealed secret opens only with the key and in the context that sealed it, so one
// copied to another name or environment is useless there. A vault may have several keys, of
// which one seals and all open. A key file is only ever added to, appears whole, and is never
// made by reading: a lost key is reported as lost.
// No error holds a key or a secret.
package vault

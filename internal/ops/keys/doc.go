// Package keys changes the key that seals secrets and calls, and says what each key seals.
//
// The database names the key that seals, so a node can be given a new key long before that is
// used. A rotation changes that name together with the secrets, in one transaction, and then
// reseals the calls a page at a time. At every moment, the old key and the new open everything.
package keys

// Package access decides who is calling and what they may do. It also manages the
// users, roles and tokens on which that depends.
//
// Each request carries a Session, which every transaction of the request checks.
// The caller's permissions are cached until the database's count of access changes
// moves, so a change applies at once on every node and a check costs no statement.
// An audit entry is written in the same transaction as the action that it records.
// Only hashes of tokens and passwords are stored, so a copy of the database lets no one in.
package access

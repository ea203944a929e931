// Package store holds all of Morrow's SQL.
//
// Every statement is written once. A dialect supplies only what SQLite and
// PostgreSQL truly spell differently: types, sets of rows, locks and triggers.
// Values are bound, identifiers are quoted, and nothing relies on the state of
// a session, so a transaction may land on any connection.
//
// Methods take and return whole sets, so that the number of statements does not
// grow with the number of rows.
package store

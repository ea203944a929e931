// Package pgtest gives tests and benchmarks a throwaway PostgreSQL server.
//
// A server listens on loopback only and never outlives the process that started
// it, however that process ends. Unless it is asked to be durable, it sorts text
// by a language's rules and lives in an odd time zone, so that code which leans
// on the server's defaults fails here first.
package pgtest

// Package access says who is calling and what they may do, and keeps the users,
// roles and tokens that decide it.
//
// A request carries a Pass, which every transaction of that request asks. The
// answer comes from memory for as long as the database's count of changes to
// access stands still, so a change holds at once on every node and a check costs
// no statement. A deed is recorded in the transaction that does it. Only hashes
// of tokens and passwords are stored, so a copy of the database lets no one in.
package access

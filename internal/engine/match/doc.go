// Package match keeps due work in line with the records.
//
// What a change does to a lane (start, arm, move or cancel) is decided by pure
// functions of the definitions and the record before and after; a Writer collects
// those decisions and writes them in bulk. The same functions serve the change
// log, imports, deploys and the last check before a timer runs, so none of
// these can disagree with another.
//
// One transaction at a time matches an object, and only it adds work for that
// object's records. That is what keeps a record to one timer for each path.
// Objects whose records follow each other's through refs are matched together.
package match

// Package brake pauses a flow when one transaction pulls too many of its timers into the past.
//
// A transaction's changes may take many pages to match, so no one page can tell. Three parts
// see to it that none of those timers runs meanwhile.
//
//   - The matcher counts the timers that each transaction pulls (worklog/pulls.go), and marks
//     each with the last change that the log then has. A transaction's changes appear all at
//     once, so none of them comes after that one.
//   - A batch leaves a marked timer due until the log has been matched that far, and after that
//     for as long as its flow's brake is tripped (batch/brake.go).
//   - Apply pauses the flows whose brake has tripped. It takes the lock that a deploy does, so
//     every batch sees either the tripped brake or the pause.
package brake

// Package tabular reads records from CSV, JSON and JSON Lines files, and from workbooks,
// and infers the object that a file would load into.
// What it keeps true:
//
//   - A file as people save it gives the same records as a clean one.
//   - A value that can be read in two ways is settled by an option or by the
//     rest of its column, or else refused. It is never guessed.
//   - Memory is bounded, whatever the file holds.
//   - What a query.CSVWriter writes reads back the same, except that empty text
//     is null.
//
// It only normalizes text: into the form that value.Parse reads, or unchanged if
// the spelling is unknown. So value.Parse alone decides what a field accepts.
package tabular

// Package query reads the records of an object or a view inside a transaction
// that its caller holds: lists, counts, walks by key, saved queries and their CSV.
// What it keeps true:
//
//   - A condition selects the same records on every database, whether the
//     database answers it or it is tested here.
//   - Memory does not grow with the number of records. It grows with the number
//     of groups, which is at most MaxGroups.
//   - Sums are exact, and the order of rows is total.
//   - No text in a CSV file is taken for a formula by a spreadsheet.
package query

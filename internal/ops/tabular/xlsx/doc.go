// Package xlsx reads the cells of an Excel workbook, a row at a time.
// What it keeps true:
//
//   - A cell gives what it holds, and not what its format rounds that to.
//   - A damaged workbook is an error, never a shorter sheet.
//   - Memory and time are bounded, whatever the archive unpacks to.
//
// It stands in for excelize, whose row iterator ends without an error at broken
// XML and does not say whether a cell is a date, a number or text. To ask that
// loads the whole sheet.
package xlsx

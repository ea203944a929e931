// Package spec turns a project's YAML into checked definitions. Apart from
// reading the files it is pure.
//
// Parse splits files into documents, each of which stands alone. Check resolves
// the names in them and compiles their expressions. What it keeps true:
//
//   - A definition in a Project has no dangling name and no type error, and
//     neither has anything that it depends on. The one exception is a schedule
//     with a Problem, which must still come due.
//   - No flow calls itself, directly or through others.
//   - Every problem is found in one pass and has a position. A mistake is
//     reported where it was made, and not again wherever its result is used.
//   - A scalar is read from its text, by the type that is expected of it. The
//     guesses that YAML makes about types are never used.
//   - Parsing a Document's Source gives the same Digest.
//   - Size, nesting and the expansion of aliases are bounded.
//
// The keys of each mapping are listed in a form. Each kind of step has a file with
// its type, its form, its reader and its help for editors, and a row in stepKinds.
package spec

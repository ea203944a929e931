// Package cost works out what each flow costs the database, from its definition alone.
//
// A cost is an upper bound on what morrow.batches records for a batch whose runs
// neither fail nor affect each other, whatever the records hold and however many
// runs there are.
package cost

// Package why explains one record: what each flow and schedule has done about it,
// what is still to come, and why nothing is where nothing is.
//
// It decides nothing itself. The past is the stories that work and runs carry, and
// the present is what the engine's own judge makes of the record, so an explanation
// cannot disagree with what then happens. Every read goes by an index on the
// record, inside one snapshot.
package why

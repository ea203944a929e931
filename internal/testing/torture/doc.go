// Package torture has only tests. They run real nodes under an application that
// writes plain SQL, do them all the harm that a bad day might, and then look for
// a run that was lost, doubled, early or stale.
//
// The evidence is a journal that the database keeps, by triggers of the test's
// own. The checker replays it against the documented rules, and shares no code
// with the engine.
//
// A seed fixes the faults and the application's choices, but not how the
// processes interleave. For a long run:
//
//	go test ./internal/testing/torture -run PostgreSQL -v -timeout 1h -faults 100 -timers 1000000 -long-freezes 1 -seed 7
package torture

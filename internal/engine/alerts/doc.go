// Package alerts raises alerts: for a limit that is nearly reached, a firing that
// was skipped or errored, a backlog that grows, a day unlike a flow's others, and an
// attached table that Morrow cannot see or use as it must.
//
// One transaction at a time looks at an environment, and stores an alert together
// with its event and its email, so each is raised once however many nodes there
// are. It stays open, and is not raised again, until its cause has been gone for
// long enough to trust. No alert holds a record's values.
package alerts

package spec

// ActOnRuns retries or cancels a flow's runs, as `morrow runs` does.
type ActOnRuns struct {
	// Verb is retry or cancel.
	Verb string
	Flow string
	// Record is an id, or "" for the runs of every record.
	Record string
	// Restart has a retry begin again from the first step, under the deployed version.
	Restart bool

	flow *node
}

// ActOnTimer runs or cancels a flow's timers, as `morrow timers` does.
type ActOnTimer struct {
	// Verb is run_timer or cancel_timer.
	Verb string
	Flow string
	// Path is "" for the timers of every path.
	Path string
	// Record is an id, or "" for the timers of every record.
	Record string

	flow *node
}

func (*ActOnRuns) testAction()  {}
func (*ActOnTimer) testAction() {}

func actOnRuns(verb string, optional ...string) actionKind {
	return actionKind{actionForm([]string{verb}, optional...), func(r *reader, m mapping) TestAction {
		a := &ActOnRuns{Verb: verb, flow: m[verb]}
		a.Flow, _ = r.text(m[verb])
		a.Record, _ = r.text(m["record"])
		a.Restart = r.boolean(m["restart"], false)
		return a
	}}
}

func actOnTimer(verb string) actionKind {
	return actionKind{actionForm([]string{verb}, "path", "record"), func(r *reader, m mapping) TestAction {
		a := &ActOnTimer{Verb: verb, flow: m[verb]}
		a.Flow, _ = r.text(m[verb])
		a.Path, _ = r.text(m["path"])
		a.Record, _ = r.text(m["record"])
		return a
	}}
}

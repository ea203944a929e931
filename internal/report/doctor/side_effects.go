package doctor

// sideEffects looks for what Morrow's presence breaks for the application, as far as the database shows it.
func (e *examination) sideEffects() error {
	for _, o := range e.deployed.Attached() {
		effects, err := e.tx.SideEffects(o, e.deployed.Watch(o))
		if err != nil {
			return err
		}
		for _, effect := range effects {
			if !effect.Lasting {
				e.add(Finding{Status: Warning, Check: "triggers", Subject: o.Name, Detail: effect.Detail, Remedy: effect.Remedy})
			}
		}
	}
	return nil
}

package batch

// runInWaves gives each item an outcome, unless the batch is full first. The
// planner decides what goes in each wave, and this does the database's part.
func (b *batch) runInWaves(items []*item) error {
	planner := newWavePlanner(items)
	savepoint := b.tx.Savepoint("wave")
	usedAtSavepoint := b.used
	for !planner.done(b.isSpent()) {
		if planner.needsSavepoint() {
			savepoint.Release()
			savepoint = b.tx.Savepoint("wave")
			usedAtSavepoint = b.used
			planner.noteSavepoint()
		}
		result, err := b.runWave(planner.nextWave())
		if err != nil {
			return err
		}
		if !result.mustRollBack {
			b.used = b.used.Plus(result.used)
			planner.keep(result)
			continue
		}
		if err := savepoint.Undo(); err != nil {
			return err
		}
		// The cache shows writes that are now undone.
		b.cache = b.tx.NewCache(b.lane.Access.Locks)
		b.used = usedAtSavepoint
		planner.rollBack(result)
	}
	// An open savepoint would slow the batch's remaining writes: SQLite would copy each page
	// before changing it, and PostgreSQL would record two transactions on each removed row of work.
	savepoint.Release()
	return nil
}

package records

// Waiting counts the saves that are in no group yet.
func (qs *Queues) Waiting() (n int) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	for _, q := range qs.queues {
		n += len(q.waiting)
	}
	return n
}

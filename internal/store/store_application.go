package store

import "context"

// applicationSuffix ends the name of the schema that holds a scratch store's application on PostgreSQL.
const applicationSuffix = "_app"

// createApplication makes the tables of Options.Application.
func (s *Store) createApplication(ctx context.Context, statements []string) error {
	return s.transact(ctx, Write, func(tx *Tx) error {
		if err := tx.alter(tx.setUpApplication()...); err != nil {
			return err
		}
		for _, statement := range statements {
			if err := tx.alter(raw(statement)); err != nil {
				return err
			}
		}
		return nil
	})
}

package store

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/value"
)

// Production is the environment that commands work in unless told otherwise.
const Production = "production"

// Environments returns the name of every environment, in order.
func (tx *Tx) Environments() ([]string, error) {
	return tx.texts(tx.sql(`SELECT name FROM @environments ORDER BY name`))
}

func (tx *Tx) noEnvironment(env string) error {
	names, err := tx.Environments()
	if err != nil {
		return err
	}
	return Mark(fmt.Errorf("there is no environment %q%s", env, value.Suggest(env, names)), ErrNotFound)
}

// Captures reports whether the environment keeps its email and sends none.
func (tx *Tx) Captures() (bool, error) {
	row, err := tx.one(tx.sql(`SELECT captures FROM @environments WHERE name = %s`, tx.text(tx.Env)), value.Boolean)
	return err == nil && row[0].True(), err
}

// SetCaptures switches the capturing of the environment's email on or off.
func (tx *Tx) SetCaptures(on bool) {
	tx.later(tx.sql(`UPDATE @environments SET captures = %s WHERE name = %s`,
		tx.param(value.NewBoolean(on), value.Boolean), tx.text(tx.Env)))
	tx.NextGeneration()
}

// NextGeneration has every node load the environment's definitions again.
func (tx *Tx) NextGeneration() {
	tx.later(tx.sql(`UPDATE @environments SET generation = generation + 1 WHERE name = %s`, tx.text(tx.Env)))
}

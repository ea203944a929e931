package store

import (
	"cmp"
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/value"
)

// Production is the environment that commands work in unless told otherwise.
const Production = "production"

func (tx *Tx) noEnvironment(env string) error {
	names, err := tx.texts(tx.sql(`SELECT name FROM @environments ORDER BY name`))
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
	tx.nextGeneration()
}

// A Version is a published definition. It never changes.
type Version struct {
	Kind, Name     string
	Number         int
	Source, Digest string
	Author         string
	PublishedAt    time.Time
}

// A Deployment is the version of a definition that an environment has, or last had.
type Deployment struct {
	Version
	Live bool
}

// HoldVersions keeps others from publishing until the transaction ends.
func (tx *Tx) HoldVersions() {
	if tx.mode != Read {
		tx.later(tx.lock("versions", true))
	}
}

// Versions returns every version of a definition, oldest first.
func (tx *Tx) Versions(kind, name string) ([]Version, error) {
	return tx.versionsWhere(compose(`kind = %s AND name = %s`, tx.text(kind), tx.text(name)))
}

// Version returns one version of a definition, which must exist.
func (tx *Tx) Version(kind, name string, number int) (Version, error) {
	found, err := tx.versionsWhere(compose(`kind = %s AND name = %s AND version = %s`, tx.text(kind), tx.text(name), tx.integer(int64(number))))
	if err != nil || len(found) == 0 {
		return Version{}, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

// Latest returns the newest version of every definition, by kind and name.
func (tx *Tx) Latest() ([]Version, error) {
	return tx.versionsWhere(tx.sql(`version = (SELECT max(version) FROM @versions WHERE kind = v.kind AND name = v.name)`))
}

func (tx *Tx) versionsWhere(test sql) ([]Version, error) {
	found, err := tx.selectVersions(tx.sql(`false FROM @versions AS v WHERE %s ORDER BY kind, name, version`, test))
	versions := make([]Version, len(found))
	for i, d := range found {
		versions[i] = d.Version
	}
	return versions, err
}

// Deployments returns what the environment has, by kind and name.
func (tx *Tx) Deployments() ([]Deployment, error) {
	return tx.selectVersions(tx.sql(`d.live FROM @deployments AS d JOIN @versions AS v USING (kind, name, version)
		WHERE d.env = %s ORDER BY v.kind, v.name`, tx.text(tx.Env)))
}

func (tx *Tx) selectVersions(rest sql) (found []Deployment, err error) {
	q := compose(`SELECT v.kind, v.name, v.version, v.source, v.digest, v.author, v.published_at, %s`, rest)
	kinds := []value.Kind{value.Text, value.Text, value.Integer, value.Text, value.Text, value.Text, value.Datetime, value.Boolean}
	err = tx.each(q, kinds, func(row []value.Value) {
		found = append(found, Deployment{Version{
			Kind: row[0].Text(), Name: row[1].Text(), Number: int(row[2].Integer()), Source: row[3].Text(),
			Digest: row[4].Text(), Author: row[5].Text(), PublishedAt: row[6].Datetime(),
		}, row[7].True()})
	})
	return found, err
}

// AddVersion publishes a version.
func (tx *Tx) AddVersion(v Version) {
	tx.later(tx.sql(`INSERT INTO @versions (kind, name, version, source, digest, author, published_at) VALUES (%s)`, join(", ", []sql{
		tx.text(v.Kind), tx.text(v.Name), tx.integer(int64(v.Number)), tx.text(v.Source), tx.text(v.Digest),
		tx.param(value.NewTextOrNull(v.Author), value.Text), tx.instant(tx.Now),
	})))
}

// SetDeployment makes a version the environment's, live or not, and records who did.
func (tx *Tx) SetDeployment(d Deployment, user string) {
	action := "undeployed"
	if d.Live {
		action = "deployed"
	}
	which := join(", ", []sql{tx.text(tx.Env), tx.text(d.Kind), tx.text(d.Name), tx.integer(int64(d.Number))})
	tx.later(tx.sql(`INSERT INTO @deployments (env, kind, name, version, live) VALUES (%s, %s)
		ON CONFLICT (env, kind, name) DO UPDATE SET version = excluded.version, live = excluded.live`,
		which, tx.param(value.NewBoolean(d.Live), value.Boolean)))
	tx.later(tx.sql(`INSERT INTO @deploys (env, kind, name, version, id, action, "user", at) VALUES (%s, %s, %s, %s, %s)`,
		which, tx.text(value.NewID()), tx.text(action), tx.param(value.NewTextOrNull(user), value.Text), tx.instant(tx.Now)))
	tx.nextGeneration()
}

// nextGeneration has every node load the environment's definitions again.
func (tx *Tx) nextGeneration() {
	tx.later(tx.sql(`UPDATE @environments SET generation = generation + 1 WHERE name = %s`, tx.text(tx.Env)))
}

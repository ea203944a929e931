package store

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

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
	// A flow or a schedule that is Live may be Paused.
	Live, Paused bool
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
	found, err := tx.selectVersions(tx.sql(`false, false FROM @versions AS v WHERE %s ORDER BY kind, name, version`, test))
	versions := make([]Version, len(found))
	for i, d := range found {
		versions[i] = d.Version
	}
	return versions, err
}

// Deployments returns what the environment has, by kind and name.
func (tx *Tx) Deployments() ([]Deployment, error) {
	return tx.selectVersions(tx.sql(`d.live, d.paused FROM @deployments AS d JOIN @versions AS v USING (kind, name, version)
		WHERE d.env = %s ORDER BY v.kind, v.name`, tx.text(tx.Env)))
}

func (tx *Tx) selectVersions(rest sql) (found []Deployment, err error) {
	q := compose(`SELECT v.kind, v.name, v.version, v.source, v.digest, v.author, v.published_at, %s`, rest)
	kinds := []value.Kind{value.Text, value.Text, value.Integer, value.Text, value.Text, value.Text, value.Datetime, value.Boolean, value.Boolean}
	err = tx.each(q, kinds, func(row []value.Value) {
		found = append(found, Deployment{Version{
			Kind: row[0].Text(), Name: row[1].Text(), Number: int(row[2].Integer()), Source: row[3].Text(),
			Digest: row[4].Text(), Author: row[5].Text(), PublishedAt: row[6].Datetime(),
		}, row[7].True(), row[8].True()})
	})
	return found, err
}

// AddVersion publishes a version.
func (tx *Tx) AddVersion(v Version) {
	tx.later(tx.sql(`INSERT INTO @versions (kind, name, version, source, digest, author, published_at) VALUES (%s)`, join(", ", []sql{
		tx.text(v.Kind), tx.text(v.Name), tx.integer(int64(v.Number)), tx.text(v.Source), tx.text(v.Digest),
		tx.textOrNull(v.Author), tx.instant(tx.Now),
	})))
}

// SetDeployment makes a version the environment's, and records who did what.
func (tx *Tx) SetDeployment(d Deployment, action, user string) {
	tx.later(tx.sql(`INSERT INTO @deployments (env, kind, name, version, live, paused) VALUES (%s, %s, %s)
		ON CONFLICT (env, kind, name) DO UPDATE SET version = excluded.version, live = excluded.live, paused = excluded.paused`,
		tx.identify(d.Version), tx.boolean(d.Live), tx.boolean(d.Paused)))
	tx.logDeploy(d.Version, action, user)
}

// RemoveDeployment has the environment forget a definition, other than in its history.
func (tx *Tx) RemoveDeployment(v Version, action, user string) {
	which := compose(`env = %s AND name = %s`, tx.text(tx.Env), tx.text(v.Name))
	tx.later(tx.sql(`DELETE FROM @deployments WHERE %s AND kind = %s`, which, tx.text(v.Kind)))
	if v.Kind == spec.KindFlow || v.Kind == spec.KindSchedule {
		tx.later(tx.sql(`DELETE FROM @schedules WHERE %s`, which))
	}
	tx.logDeploy(v, action, user)
}

func (tx *Tx) identify(v Version) sql {
	return join(", ", []sql{tx.text(tx.Env), tx.text(v.Kind), tx.text(v.Name), tx.integer(int64(v.Number))})
}

func (tx *Tx) logDeploy(v Version, action, user string) {
	tx.later(tx.sql(`INSERT INTO @deploys (env, kind, name, version, id, action, "user", at) VALUES (%s, %s, %s, %s, %s)`,
		tx.identify(v), tx.text(value.NewID()), tx.text(action), tx.textOrNull(user), tx.instant(tx.Now)))
}

// RemoveVersions deletes every version of a definition.
func (tx *Tx) RemoveVersions(kind, name string) {
	tx.later(tx.sql(`DELETE FROM @versions WHERE kind = %s AND name = %s`, tx.text(kind), tx.text(name)))
	tx.SetInactive(kind, name, false)
}

// DeletedNumbers returns, by kind and name, the last version that each deleted
// definition had deployed. A new one of that name goes on from there, so that
// history never means two things by one number.
func (tx *Tx) DeletedNumbers() (map[[2]string]int, error) {
	numbers := map[[2]string]int{}
	q := tx.sql(`SELECT kind, name, max(version) FROM @deploys
		WHERE name IN (SELECT name FROM @deploys WHERE action = 'deleted') GROUP BY kind, name`)
	return numbers, tx.each(q, []value.Kind{value.Text, value.Text, value.Integer}, func(row []value.Value) {
		numbers[[2]string{row[0].Text(), row[1].Text()}] = int(row[2].Integer())
	})
}

// Inactive returns, by kind and name, the definitions that may not be deployed anywhere.
func (tx *Tx) Inactive() (map[[2]string]bool, error) {
	inactive := map[[2]string]bool{}
	return inactive, tx.each(tx.sql(`SELECT kind, name FROM @inactive`), []value.Kind{value.Text, value.Text}, func(row []value.Value) {
		inactive[[2]string{row[0].Text(), row[1].Text()}] = true
	})
}

// SetInactive forbids deploying a definition, or allows it again.
func (tx *Tx) SetInactive(kind, name string, inactive bool) {
	statement := `DELETE FROM @inactive WHERE kind = %s AND name = %s`
	if inactive {
		statement = `INSERT INTO @inactive (kind, name) VALUES (%s, %s) ON CONFLICT DO NOTHING`
	}
	tx.later(tx.sql(statement, tx.text(kind), tx.text(name)))
}

// Predecessor returns the number of the last version other than v that the environment deployed, or 0.
func (tx *Tx) Predecessor(v Version) (number int, err error) {
	// Versions that have been deleted are still in history.
	q := tx.sql(`SELECT version FROM @deploys JOIN @versions USING (kind, name, version)
		WHERE env = %s AND kind = %s AND name = %s AND version <> %s AND action = 'deployed' ORDER BY at DESC, id DESC LIMIT 1`,
		tx.text(tx.Env), tx.text(v.Kind), tx.text(v.Name), tx.integer(int64(v.Number)))
	err = tx.each(q, []value.Kind{value.Integer}, func(row []value.Value) { number = int(row[0].Integer()) })
	return number, err
}

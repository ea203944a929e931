package store

import "github.com/morrow-engine/morrow/internal/value"

// Roles returns the permissions of each custom role.
func (tx *Tx) Roles() (map[string][]string, error) {
	roles := map[string][]string{}
	return roles, tx.each(tx.sql(`SELECT name, %s FROM @roles`, tx.output(raw("permissions"), value.List)), []value.Kind{value.Text, value.List}, func(row []value.Value) {
		for _, permission := range row[1].List() {
			roles[row[0].Text()] = append(roles[row[0].Text()], permission.Text())
		}
	})
}

// SetRole stores a custom role, or with no permissions removes it.
func (tx *Tx) SetRole(name string, permissions []string) {
	tx.later(tx.sql(`DELETE FROM @roles WHERE name = %s`, tx.text(name)))
	if len(permissions) > 0 {
		tx.later(tx.sql(`INSERT INTO @roles (name, permissions) VALUES (%s, %s)`, tx.text(name), tx.bind(value.NewTextList(permissions), value.List)))
	}
}

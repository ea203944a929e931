package deploy

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Attachment is what it takes to attach an object to a table.
type Attachment struct {
	Table      string   `json:"table"`
	Object     string   `json:"object" doc:"The object, as YAML."`
	Grants     []string `json:"grants" doc:"The rights that Morrow's database user needs."`
	Statements []string `json:"statements" doc:"All that a deploy puts on the table. Until an object is deployed, they watch every column."`
}

// Describe says how to attach to a table, and changes nothing. deployed is nil where
// Morrow has not been set up.
func Describe(tx *store.Tx, deployed *catalog.Deployed, table string) (Attachment, error) {
	t, err := tx.Inspect(table)
	if err != nil {
		return Attachment{}, err
	}
	if deployed == nil {
		deployed = &catalog.Deployed{}
	}
	a := Attachment{Table: t.TableName().String(), Object: spec.ObjectFor(t, deployed.Tables)}
	for _, o := range deployed.Attached() {
		if o.Table.TableName() == t.TableName() {
			a.Grants, a.Statements, err = tx.Installation(o, deployed.Watch(o))
			return a, err
		}
	}
	// The other objects are left out of this check, and so are the refs to them.
	documents, err := spec.Parse([]spec.File{{Name: a.Table, Text: spec.ObjectFor(t, nil)}})
	if err != nil {
		return a, err
	}
	name := documents[0].Name
	project, err := spec.CheckAttached(documents, spec.Tables{name: t})
	if err != nil {
		return a, err
	}
	everything := store.Watch{Creates: true, Deletes: true, Fields: []string{value.UpdatedAtField}}
	a.Grants, a.Statements, err = tx.Installation(project.Objects[name], everything)
	return a, err
}

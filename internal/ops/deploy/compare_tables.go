package deploy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// sampleRows is how many rows of a table a deploy tries to read.
const sampleRows = 1000

// compareTables holds the definitions against the attached tables. It refuses what is new and
// cannot work, and warns of what makes tests go otherwise than the table would.
func (p *Plan) compareTables(tx *store.Tx, caller *access.Principal) error {
	if err := p.checkMisfits(tx); err != nil {
		return err
	}
	for _, d := range p.wanted {
		o := p.after.Objects[d.Name]
		if d.Kind != spec.KindObject || !d.Live || o == nil || o.Table == nil {
			continue
		}
		err := p.compareTable(tx, o)
		if err == nil && caller.May(p.Env, access.Admin) {
			err = p.sampleTable(tx, o)
		}
		if err != nil {
			return fmt.Errorf("the object %s: %w", o.Name, err)
		}
	}
	return nil
}

func (p *Plan) compareTable(tx *store.Tx, o *value.Object) error {
	for _, f := range o.Fields {
		if err := tx.CheckZone(f); err != nil {
			return err
		}
	}
	if err := tx.InspectRules(o.Table); err != nil {
		return err
	}
	if differences := spec.Differences(o, o.Table); differences != nil {
		p.warn(`the tests of %s go by its fields, but in the table %s; "morrow attach" prints the fields that match`, o.Name, strings.Join(differences, ", "))
	}
	return nil
}

// sampleTable warns of values that cannot be read, and quotes them.
func (p *Plan) sampleTable(tx *store.Tx, o *value.Object) error {
	var unreadable []store.Unreadable
	err := tx.Attempt(func() (err error) {
		unreadable, err = tx.UnreadableAmongFirst(o, sampleRows)
		return err
	})
	for _, u := range unreadable {
		if !u.Endless {
			p.warn("in %s %s, %s; %s", o.Name, u.ID, u.Problem(), u.Remedy())
		}
	}
	if errors.Is(err, store.ErrRejected) {
		return nil // A missing grant is reported where it is needed.
	}
	return err
}

// checkMisfits only warns of a definition that stays as it is deployed, so that it holds up no other.
func (p *Plan) checkMisfits(tx *store.Tx) error {
	var problems spec.Problems
	for _, m := range p.after.Misfits {
		d := p.definitionAt(m.Pos)
		if d == nil || !d.Live {
			continue
		}
		action := p.change(d.Kind, d.Name).Action
		refuse := action == Created || action == Updated
		if refuse && m.UnlessFilled != nil {
			mayBeFilled, err := tx.HasLogic(m.UnlessFilled)
			if err != nil {
				return err
			}
			if mayBeFilled {
				m.Message += ", unless a trigger fills that in"
				refuse = false
			}
		}
		if refuse {
			problems = append(problems, m.Problem)
		} else {
			p.warn("%s", m.Problem)
		}
	}
	if problems != nil {
		return problems
	}
	return nil
}

// definitionAt returns the definition whose document has a position.
func (p *Plan) definitionAt(at spec.Pos) (found *catalog.Definition) {
	for i, d := range p.definitions {
		begins := d.Document.Pos
		if begins.File == at.File && begins.Line <= at.Line && (found == nil || begins.Line > found.Document.Pos.Line) {
			found = &p.definitions[i]
		}
	}
	return found
}

func (p *Plan) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

package access

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// AdminRole is the built-in role that has every permission.
const AdminRole = "admin"

// A roleSet has the permissions of each role.
type roleSet map[string]Permission

// fixed are the built-in roles that cannot be changed.
var fixed = roleSet{
	AdminRole:   all,
	"developer": all &^ (SchedulesView | SchedulesEdit | Admin),
	"analyst":   RecordsView | QueriesView | FlowsView | RunsView,
}

const viewing = RecordsView | QueriesView | SchedulesView | FlowsView | RunsView

// replaceable are the built-in roles that give way to a custom role of the same name.
var replaceable = roleSet{
	"viewer":   viewing,
	"operator": viewing | RunsManage,
}

var roleName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// A Role is a named set of permissions.
type Role struct {
	Name        string   `json:"name"`
	Permissions []string `json:"permissions" nullable:"false"`
	BuiltIn     bool     `json:"built_in"`
}

// readRoles returns the built-in and the custom roles.
func readRoles(tx *store.Tx) (roleSet, error) {
	custom, err := tx.Roles()
	roles := maps.Clone(fixed)
	maps.Copy(roles, replaceable)
	for name, list := range custom {
		// A permission that only a newer node knows is ignored.
		roles[name], _ = parsePermissions(list)
	}
	return roles, err
}

func (r roleSet) names() []string { return slices.Sorted(maps.Keys(r)) }

// Roles returns every role, by name.
func (g *Gate) Roles(ctx context.Context) (list []Role, err error) {
	err = g.store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		roles, err := readRoles(tx)
		if err != nil {
			return err
		}
		custom, err := tx.Roles()
		for _, name := range roles.names() {
			list = append(list, Role{Name: name, Permissions: roles[name].Names(), BuiltIn: custom[name] == nil})
		}
		return err
	})
	return list, err
}

// SetRole makes a custom role, or replaces its permissions.
func (g *Gate) SetRole(ctx context.Context, name string, permissions []string) (Role, error) {
	set, err := parsePermissions(permissions)
	switch {
	case err != nil:
		return Role{}, err
	case fixed[name] != 0:
		return Role{}, store.Conflictf("the role %s is built in, and cannot be changed", name)
	case !roleName.MatchString(name):
		return Role{}, store.Rejectedf("the name of a role is a lower-case letter and then up to 39 letters, digits and _")
	case set == 0:
		return Role{}, store.Rejectedf("a role needs at least one permission")
	}
	role := Role{Name: name, Permissions: set.Names()}
	return role, g.change(ctx, func(tx *store.Tx) error {
		tx.SetRole(name, role.Permissions)
		audit(ctx, tx, "set role", name, strings.Join(role.Permissions, ", "))
		return nil
	})
}

// DeleteRole removes a custom role that nobody has.
func (g *Gate) DeleteRole(ctx context.Context, name string) error {
	return g.change(ctx, func(tx *store.Tx) error {
		custom, err := tx.Roles()
		switch {
		case err != nil:
			return err
		case custom[name] == nil && fixed[name]|replaceable[name] != 0:
			return store.Conflictf("the role %s is built in, and cannot be deleted", name)
		case custom[name] == nil:
			return store.NotFoundf("there is no role %q%s", name, value.Suggest(name, slices.Sorted(maps.Keys(custom))))
		}
		users, err := tx.Users()
		for _, u := range users {
			if slices.ContainsFunc(u.Grants, func(g store.Grant) bool { return g.Role == name }) {
				return store.Conflictf("%s has the role %s; revoke it first", u.Email, name)
			}
		}
		tx.SetRole(name, nil)
		audit(ctx, tx, "deleted role", name, "")
		return err
	})
}

// change runs fn, which changes users or roles, and rolls it back if that would leave no active admin.
func (g *Gate) change(ctx context.Context, fn func(*store.Tx) error) error {
	return g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		before, err := admins(tx)
		if err != nil {
			return err
		}
		if err := fn(tx); err != nil {
			return err
		}
		after, err := admins(tx)
		if err == nil && len(before) > 0 && len(after) == 0 {
			return store.Conflictf("that would remove the last active admin; make someone other than %s an admin first", before[0].Email)
		}
		return err
	})
}

// admins returns the active users who can manage users.
func admins(tx *store.Tx) ([]store.User, error) {
	roles, err := readRoles(tx)
	if err != nil {
		return nil, err
	}
	users, err := tx.Users()
	return slices.DeleteFunc(users, func(u store.User) bool { return !principalOf(u, roles).May("", AdminEverywhere) }), err
}

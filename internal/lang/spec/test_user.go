package spec

import "cmp"

// AddUser adds a user who has a role in every environment.
type AddUser struct{ Email, Role string }

// DeactivateUser ends a user's access.
type DeactivateUser struct{ Email string }

func (*AddUser) testAction()        {}
func (*DeactivateUser) testAction() {}

func (r *reader) addUser(m mapping) TestAction {
	email, _ := r.address(m["add_user"])
	return &AddUser{Email: email, Role: cmp.Or(r.optionalText(m["role"]), "admin")}
}

func (r *reader) deactivateUser(m mapping) TestAction {
	email, _ := r.address(m["deactivate_user"])
	return &DeactivateUser{Email: email}
}

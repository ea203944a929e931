package store

import (
	"cmp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A User is someone who can be let in. Users are never removed, since history names them.
type User struct {
	// Email is in lower case.
	Email  string
	Active bool
	// Password is a hash, or "" until one is chosen.
	Password  string
	CreatedAt time.Time
	Grants    []Grant
	// Account is zero until they first log in through an identity provider.
	Account Account
}

// An Account is who someone is at an identity provider.
type Account struct {
	Issuer  string `json:"issuer"`
	Subject string `json:"subject"`
}

// A Grant gives a role in one environment, or with no Env in all.
type Grant struct {
	Role string `json:"role"`
	Env  string `json:"env,omitempty" doc:"Without one, the role holds in every environment."`
}

var usersTable = newTable("users",
	textField("email", func(u *User) *string { return &u.Email }).key(),
	booleanField("active", func(u *User) *bool { return &u.Active }),
	textField("password", func(u *User) *string { return &u.Password }),
	timeField("created_at", func(u *User) *time.Time { return &u.CreatedAt }),
	textField("issuer", func(u *User) *string { return &u.Account.Issuer }),
	textField("subject", func(u *User) *string { return &u.Account.Subject }),
)

// Users returns every user, by email.
func (tx *Tx) Users() ([]User, error) { return tx.usersWhere(raw("true")) }

// User returns the user with an address in any case, or ErrNotFound.
func (tx *Tx) User(email string) (User, error) {
	return tx.userWhere(compose(`email = %s`, tx.text(Storable(strings.ToLower(email)))))
}

// UserWithAccount returns the user who is bound to an account, or ErrNotFound.
func (tx *Tx) UserWithAccount(a Account) (User, error) {
	return tx.userWhere(compose(`issuer = %s AND subject = %s`, tx.text(a.Issuer), tx.text(a.Subject)))
}

func (tx *Tx) userWhere(test sql) (User, error) {
	users, err := tx.usersWhere(test)
	if err != nil || len(users) == 0 {
		return User{}, cmp.Or(err, ErrNotFound)
	}
	return users[0], nil
}

func (tx *Tx) usersWhere(test sql) (users []User, err error) {
	q := tx.sql(`SELECT %s, role, env FROM @users LEFT JOIN @grants USING (email) WHERE %s ORDER BY email, env, role`, usersTable.selectList(tx), test)
	var grant Grant
	// A user has a row for each grant, or one row with no role.
	err = usersTable.scanEach(tx, q, func(u User) {
		if len(users) == 0 || users[len(users)-1].Email != u.Email {
			users = append(users, u)
		}
		if grant.Role != "" {
			last := &users[len(users)-1]
			last.Grants = append(last.Grants, grant)
		}
	}, into(&grant.Role), into(&grant.Env))
	return users, err
}

// SetUser adds a user, or replaces all that is kept of one.
func (tx *Tx) SetUser(u User) {
	u.CreatedAt = tx.Now
	usersTable.upsert(tx, []*User{&u}, `(email) DO UPDATE SET active = excluded.active, password = excluded.password,
		issuer = excluded.issuer, subject = excluded.subject`)
	tx.later(tx.sql(`DELETE FROM @grants WHERE email = %s`, tx.text(u.Email)))
	for _, g := range u.Grants {
		tx.later(tx.sql(`INSERT INTO @grants (email, role, env) VALUES (%s, %s, %s)`, tx.text(u.Email), tx.text(g.Role), tx.text(g.Env)))
	}
}

// InactiveUsers reports which of the addresses, spelled as given, are those of
// deactivated users. One that was never added is not inactive.
func (tx *Tx) InactiveUsers(emails []string) (map[string]bool, error) {
	inactive, spellings := map[string]bool{}, map[string][]string{}
	var lower []string
	for _, email := range emails {
		key := strings.ToLower(email)
		if spellings[key] == nil {
			lower = append(lower, key)
		}
		spellings[key] = append(spellings[key], email)
	}
	if len(lower) == 0 {
		return inactive, nil
	}
	found, err := tx.texts(tx.sql(`SELECT email FROM @users WHERE NOT active AND %s`, tx.inTexts("email", lower)))
	for _, key := range found {
		for _, email := range spellings[key] {
			inactive[email] = true
		}
	}
	return inactive, err
}

// Roles returns the permissions of each custom role.
func (tx *Tx) Roles() (map[string][]string, error) {
	roles := map[string][]string{}
	var (
		name        string
		permissions []string
	)
	q := tx.sql(`SELECT name, %s FROM @roles`, tx.output(raw("permissions"), value.List))
	err := tx.scanEach(q, func() { roles[name] = permissions }, into(&name), into(&permissions))
	return roles, err
}

// SetRole stores a custom role, or with no permissions removes it.
func (tx *Tx) SetRole(name string, permissions []string) {
	tx.later(tx.sql(`DELETE FROM @roles WHERE name = %s`, tx.text(name)))
	if len(permissions) > 0 {
		tx.later(tx.sql(`INSERT INTO @roles (name, permissions) VALUES (%s, %s)`, tx.text(name), tx.bind(value.NewTextList(permissions), value.List)))
	}
}

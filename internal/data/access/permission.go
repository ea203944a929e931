package access

import (
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Permission is one permission, or a set of them. Where a set is needed, any one of it will do.
type Permission uint16

// The permissions that a role can have, and then those that follow from them.
const (
	RecordsView Permission = 1 << iota
	RecordsEdit
	QueriesView
	QueriesEdit
	SchedulesView
	SchedulesEdit
	FlowsView
	FlowsEdit
	FlowsPublish
	RunsView
	RunsManage
	Admin

	// AdminEverywhere is Admin from a role that is granted for every environment.
	// What belongs to no one environment needs it.
	AdminEverywhere
	// LoggedIn is what every active user has.
	LoggedIn

	// Browsing lets someone ask for definitions, each kind of which has its own permission.
	Browsing = QueriesView | SchedulesView | FlowsView
	// Deploying lets someone ask for a deploy, which then checks each of its changes.
	Deploying = QueriesEdit | SchedulesEdit | FlowsEdit | FlowsPublish

	all = AdminEverywhere - 1
)

var names = [...]string{
	"records.view", "records.edit", "queries.view", "queries.edit", "schedules.view", "schedules.edit",
	"flows.view", "flows.edit", "flows.publish", "runs.view", "runs.manage", "admin",
}

// Names returns the name of each permission that a role can have.
func Names() []string { return all.Names() }

// Names returns the names of the permissions in a set.
func (p Permission) Names() []string {
	list := []string{}
	for i, name := range names {
		if p&(1<<i) != 0 {
			list = append(list, name)
		}
	}
	return list
}

func (p Permission) String() string {
	switch p {
	case AdminEverywhere:
		return "admin in every environment"
	case LoggedIn:
		return "none"
	default:
		return strings.Join(p.Names(), " or ")
	}
}

func parsePermissions(list []string) (set Permission, err error) {
	known := map[string]Permission{}
	for i, name := range names {
		known[name] = 1 << i
	}
	for _, name := range list {
		if set |= known[name]; known[name] == 0 {
			err = store.Rejectedf("there is no permission %q%s", name, value.Suggest(name, names[:]))
		}
		// The answer to a change shows what was changed, so nobody could be kept from viewing it.
		kind, _, _ := strings.Cut(name, ".")
		set |= known[kind+".view"]
	}
	return set, err
}

// ToRead returns what it takes to read the object or the view that has a name.
func ToRead(source string) Permission {
	switch {
	case !strings.HasPrefix(source, "morrow."):
		return RecordsView
	case source == view.Audit.Name:
		return AdminEverywhere
	case source == view.Firings.Name:
		return SchedulesView
	case source == view.Deploys.Name:
		return FlowsView
	default:
		return RunsView
	}
}

// ToSee returns what it takes to read a kind of definition.
func ToSee(kind string) Permission {
	switch kind {
	case spec.KindSchedule:
		return SchedulesView
	case spec.KindQuery:
		return QueriesView
	default:
		return FlowsView
	}
}

// ToRun returns what it takes to see the results of a query, which may be nil.
func ToRun(q *spec.Query) []Permission {
	if q == nil {
		return []Permission{QueriesView}
	}
	return ToSeeResults(q.Object.Name)
}

// ToSeeResults returns what it takes to see what a query has read of an object or a view. A saved query is
// a way to share some records with those who may not browse them, but not a way around a view's permission.
func ToSeeResults(source string) []Permission {
	if need := ToRead(source); need != RecordsView {
		return []Permission{QueriesView, need}
	}
	return []Permission{QueriesView}
}

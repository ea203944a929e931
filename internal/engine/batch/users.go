package batch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
)

// errUserInactive is not retried: only a person can say whose run it is to be.
var errUserInactive = errors.New("user_inactive")

// checkUsers deals with the work of users who have left since they caused it. A
// paused run fails, and any other falls to the default user.
func (b *batch) checkUsers(tasks []*task) error {
	if b.lane.Def.RunAs != "" {
		return nil
	}
	var users []string
	for _, t := range tasks {
		if t.User != "" && !strings.EqualFold(t.User, b.deployed.Settings.DefaultUser) {
			users = append(users, strings.ToLower(t.User))
		}
	}
	if len(users) == 0 {
		return nil
	}
	inactive, err := b.tx.InactiveUsers(slices.Compact(slices.Sorted(slices.Values(users))))
	for _, t := range tasks {
		switch {
		case !inactive[strings.ToLower(t.User)]:
		case b.lane.Kind == catalog.Paused:
			t.refusal = fmt.Errorf("%w: %s, who started the run, is inactive; retry it as another user", errUserInactive, t.User)
		default:
			t.User = ""
		}
	}
	return err
}

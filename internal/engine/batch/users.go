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
func (b *batch) checkUsers(items []*item) error {
	if b.lane.Def.RunAs != "" {
		return nil
	}
	var users []string
	for _, it := range items {
		if it.User != "" && !strings.EqualFold(it.User, b.deployed.Settings.DefaultUser) {
			users = append(users, strings.ToLower(it.User))
		}
	}
	if len(users) == 0 {
		return nil
	}
	inactive, err := b.tx.InactiveUsers(slices.Compact(slices.Sorted(slices.Values(users))))
	for _, it := range items {
		switch {
		case !inactive[strings.ToLower(it.User)]:
		case b.lane.Kind == catalog.Paused:
			it.refusal = fmt.Errorf("%w: %s, who started the run, is inactive; retry it as another user", errUserInactive, it.User)
		default:
			it.User = ""
		}
	}
	return err
}

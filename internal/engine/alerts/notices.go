package alerts

import (
	"strings"

	"github.com/morrow-engine/morrow/internal/store"
)

// Upgrade is the kind of alert that says what an upgrade has changed for a definition.
const Upgrade = "upgrade"

func (l *look) reportNotices() error {
	notices, err := l.tx.TakeNotices()
	messages := map[string]string{}
	for _, n := range notices {
		messages[n.Subject] = strings.TrimSpace(messages[n.Subject] + " " + n.Message)
	}
	l.resolve(Upgrade, func(a *store.Alert) bool { return messages[a.Subject] != "" || l.tx.Now.Sub(a.SeenAt) > aWeek })
	for _, n := range notices {
		l.raise(Upgrade, n.Subject, "", "%s", messages[n.Subject])
	}
	return err
}

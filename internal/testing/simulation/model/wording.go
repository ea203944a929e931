package model

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The manual does not spell out errors, but a fault path can write error.message into a
// record or an email. So the model words the failures of steps as the engine does.

// namingStep puts before an error what kind of step failed, and on what.
func namingStep(step *spec.Step, err error) error {
	var name string
	switch action := step.Action.(type) {
	case *spec.Create:
		name = "create " + action.Object.Name
	case *spec.Update:
		name = "update " + action.Object.Name
	case *spec.Delete:
		name = "delete " + action.Object.Name
	case *spec.Call:
		name = "call " + action.Flow
	case *spec.Start:
		name = "start " + action.Flow
	case *spec.Publish:
		name = "publish " + action.Event.Name
	case *spec.Perform:
		name = "action " + action.Signature.Name
	case *spec.Email, *spec.HTTP, *spec.Wait, *spec.Tally:
		name = step.Keyword
	default:
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// refusedCall is the error of a request that was answered with a status that it does not accept.
func refusedCall(req *request, status int) error {
	host := redacted
	if address, err := url.Parse(req.url); err == nil && address.Host != "" {
		host = address.Host + ":443"
	}
	return fmt.Errorf("%s %s answered %d %s", req.method, host, status, http.StatusText(status))
}

// alreadyTaken is the error of a write that gives a field the value that another record holds.
func alreadyTaken(field *value.Field, holder *record) error {
	held := value.Describe(holder.row.Get(field))
	return fmt.Errorf("%s: %s is already taken by %s %s", field.Name, held, holder.object(), holder.id())
}

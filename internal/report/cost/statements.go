package cost

import (
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// statements returns the cost of a step, without the steps inside it.
func statements(action spec.Action, refs refs) (queries, writes int) {
	switch a := action.(type) {
	case *spec.Set:
		var values []*formula.Expr
		for _, v := range a.Variables {
			values = append(values, v.Value)
		}
		return refs.followed(nil, values...), 0
	case *spec.Branch:
		for _, arm := range a.Cases {
			queries += refs.followed(nil, arm.If)
		}
		return queries, 0
	case *spec.ForEach:
		return refs.followed(nil, a.List), 0
	case *spec.Get:
		return 1 + refs.followed(nil, a.Where, a.Limit), 0
	case *spec.Create:
		return refs.followed(nil, assigned(a.Fields)...), 1
	case *spec.Update:
		return search(a.Target, refs) + refs.followed(a.Records, assigned(a.Fields)...), 1
	case *spec.Delete:
		return search(a.Target, refs) + refs.followed(a.Records), 1
	case *spec.Email:
		return refs.followed(nil, a.To, a.Cc, a.Bcc, a.From, a.ReplyTo, a.Subject, a.Body, a.HTML), 0
	case *spec.Fail:
		return refs.followed(nil, a.Message), 0
	case *spec.Wait:
		for _, arm := range a.Arms {
			queries += refs.followed(nil, arm.If, arm.Match, arm.Becomes) + timing(arm.Moment, refs)
		}
		return queries, 0
	case *spec.Publish:
		return refs.followed(nil, a.Data), 0
	case *spec.Call:
		return refs.followed(a.Record, a.With), 0
	case *spec.Start:
		return refs.followed(nil, a.Record, a.With) + timing(a.Moment, refs), 0
	case *spec.HTTP:
		return refs.followed(nil, a.Method, a.URL, a.Query, a.Headers, a.Form, a.Body), 0
	case *spec.Perform:
		return refs.followed(nil, a.With), 0
	case *spec.Tally:
		return refs.followed(nil, a.Amounts()...), 0
	default:
		// Switching a schedule, like a tally's own sums, is bookkeeping that no limit counts.
		return 0, 0
	}
}

// search returns the queries that find the records of a step with a where.
func search(t spec.Target, refs refs) int {
	if t.Records != nil {
		return 0
	}
	return 1 + refs.followed(nil, t.Where)
}

func assigned(fields []spec.Assignment) (values []*formula.Expr) {
	for _, f := range fields {
		values = append(values, f.Value)
	}
	return values
}

// timing returns the queries that find when a moment is, which may be nil.
func timing(m *spec.StepMoment, refs refs) int {
	if m == nil {
		return 0
	}
	// The field may itself be behind refs.
	return refs.followed(m.Of, m.Date, m.Amount, m.Time, m.Zone) + strings.Count(m.Field, ".")
}

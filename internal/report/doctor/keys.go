package doctor

import (
	"context"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/keys"
)

// Keys has a finding for each key. It looks at all environments, since they share the keys.
func Keys(ctx context.Context, c *catalog.Catalog) (findings []Finding, err error) {
	if _, err := c.Vault.Keys(); err != nil {
		return []Finding{{Status: Problem, Check: "keys", Detail: err.Error()}}, nil //nolint:nilerr // The error is the finding.
	}
	all, err := keys.Inspect(ctx, c)
	for _, k := range all {
		findings = append(findings, keyFinding(k, keys.Source(c)))
	}
	if findings == nil {
		findings = []Finding{{Status: OK, Check: "keys", Detail: "none has been needed yet"}}
	}
	return findings, err
}

func keyFinding(k keys.Key, source string) Finding {
	f := Finding{Status: OK, Check: "keys", Subject: k.ID}
	sealed := fmt.Sprintf("secrets: %d, calls: %d", k.Secrets, k.Calls)
	switch {
	case k.Role == keys.Current:
		f.Detail = "the present key; " + sealed
	case k.Role == keys.Missing:
		f.Status = Problem
		f.Detail = fmt.Sprintf("this key is missing from %s, and is needed for %s", source, sealed)
		f.Remedy = "put it there; if it is lost, set the secrets again"
	case k.Role == keys.New:
		f.Status = Warning
		f.Detail = "a new key, which does not seal yet"
		f.Remedy = "morrow key rotate"
	case k.InUse():
		f.Status = Warning
		f.Detail = "an old key, which is still needed for " + sealed
		f.Remedy = "morrow key rotate"
	default:
		f.Detail = "an old key, which nothing here needs; it can go from " + source
	}
	return f
}

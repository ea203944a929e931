package doctor

import (
	"maps"
	"slices"
	"strings"
)

func (e *examination) grants() error {
	missing, err := e.deployed.MissingGrants(e.tx)
	for _, flow := range slices.Sorted(maps.Keys(missing)) {
		e.add(Finding{
			Status:  Problem,
			Check:   "grants",
			Subject: flow,
			Detail:  "Morrow's database user lacks a privilege that it needs",
			Remedy:  strings.Join(missing[flow], "; "),
		})
	}
	e.addOKIfNoFinding("grants", "Morrow has every privilege that the flows need")
	return err
}

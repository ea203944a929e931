package doctor

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// scanning says how a table that has no trigger is scanned, and whether that keeps up.
func (e *examination) scanning(o *value.Object) error {
	s, err := e.tx.ScanOf(o)
	if err != nil {
		return err
	}
	table := o.Table.TableName().String()
	finding := Finding{Status: OK, Check: "triggers", Subject: o.Name, Detail: table + " is scanned, so it needs none"}
	if s != nil && s.IsBehind(e.tx.Now) {
		finding.Status = Problem
		finding.Detail = table + " was last scanned at " + s.ScannedAt.Format(time.RFC3339)
		finding.Remedy = "start a worker; if one is running, its log has the error"
	}
	e.add(finding)
	return nil
}

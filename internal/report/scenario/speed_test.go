package scenario_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/scenario"
)

func BenchmarkYear(b *testing.B) {
	for _, every := range []string{"year", "week", "day"} {
		b.Run(every, func(b *testing.B) {
			documents, err := spec.Parse([]spec.File{{Name: "project.yaml", Text: `
kind: object
name: item
fields: {n: integer}
---
kind: flow
name: count
object: item
schedule: {every: ` + every + `, where: "true"}
steps:
  - {update: "${record}", fields: {n: "${record.n + 1}"}}
---
kind: test
name: a year passes
steps:
  - {create: item, fields: {n: 0}}
  - advance: 1 year
  - {expect: item, where: row.n > 0, count: 1}
`}})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if err := scenario.Run(b.Context(), documents, documents[2], ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package engine_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// The two runs share a transaction, which must not make one update of their writes.
func TestARunsDeleteAndTheNextRunsCreateStayApart(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE seats (id text PRIMARY KEY, holder text); INSERT INTO seats VALUES ('s1', 'ann')`, `
{kind: object, name: seat, table: APP.seats}
---
{kind: object, name: request, fields: {holder: text}}
---
{kind: object, name: seen, fields: {what: text}}
---
kind: flow
name: book
object: request
trigger: {change: created}
steps:
  - if: record.holder == null
    then: [{delete: seat, where: row.id == "s1"}]
    else: [{create: seat, fields: {id: s1, holder: "${record.holder}"}}]
---
{kind: flow, name: on_create, object: seat, trigger: {change: created}, steps: [{create: seen, fields: {what: "created ${record.holder}"}}]}
---
{kind: flow, name: on_update, object: seat, trigger: {change: updated}, steps: [{create: seen, fields: {what: "updated ${record.holder}"}}]}
---
{kind: flow, name: on_delete, object: seat, trigger: {change: deleted}, steps: [{create: seen, fields: {what: "deleted ${record.holder}"}}]}
`)
		r.Save("request", `{"id": "r1"}`, `{"id": "r2", "holder": "bob"}`)
		r.Drain()
		r.Expect("seen", "what", "deleted ann", "created bob")
	})
}

package cost_test

import (
	"fmt"
	"testing"
)

func TestOneRunTakesItsDearestBranch(t *testing.T) {
	c := costs(t, project(`
- if: record.amount > 1
  then: [{create: task}, {create: task}]
  else: [{create: task}, {get: line, limit: 50, as: lines}]
---
{kind: settings, limits: {preset: salesforce, rows_read: 5000}}`))[0]
	got := fmt.Sprintln(c.Queries, c.Writes, c.RunQueries, c.RunWrites, c.RunRowsRead, c.RunRowsWritten, c.Limits.Writes, c.SafeBatch, c.Loops)
	if want := "1 3 1 2 50 2 150 100 []\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLoopsAndTurnsAreNamed(t *testing.T) {
	c := costs(t, project(`
- for_each: ${record.tags}
  as: tag
  do:
    - {get: task, where: row.subject == tag, first: true, as: found}
    - set: {n: 1}
    - {create: task, fields: {subject: "${tag}"}}
---
{kind: settings, limits: {preset: salesforce}}`))[0]
	got := fmt.Sprintf("%d %q", c.SafeBatch, c.Serial)
	for _, loop := range c.Loops {
		got += "; " + loop.Address + " " + loop.Message
	}
	want := `15 ["each record's runs start in order" "it reads task, which a flow writes"]` +
		"; /steps/0/do/0 get task is repeated by a loop: queries 1 per item; /steps/0/do/2 create task is repeated by a loop: writes 1 per item"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASafeBatchIsNotSplit(t *testing.T) {
	const limited = `
- {create: task}
- {create: task}
batch: %d
---
{kind: settings, limits: {rows_written: 7}}`
	safe := costs(t, project(fmt.Sprintf(limited, 200)))[0].SafeBatch
	started(t, project(fmt.Sprintf(limited, safe))).Expect("morrow.batches", "size rows_written", "3 6", "3 6")
}

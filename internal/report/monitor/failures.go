package monitor

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// maxCauses bounds the causes that are told apart.
const maxCauses = 500

// Failures are the runs that are failed or retrying, by cause.
type Failures struct {
	Causes    []*Cause `json:"causes" nullable:"false" doc:"The largest first."`
	Truncated bool     `json:"truncated" doc:"Set if there are 100,000 runs or 500 causes, or more. A where then takes runs that were not counted."`
}

// A Cause is the runs of one path that failed in the same way.
type Cause struct {
	Flow     string    `json:"flow"`
	Path     string    `json:"path,omitempty"`
	Cause    string    `json:"cause" example:"create invoice: the code … is taken" doc:"The error, with … for what differs from record to record."`
	Count    int       `json:"count"`
	Failed   int       `json:"failed"`
	Retrying int       `json:"retrying"`
	First    time.Time `json:"first" doc:"When the first failed for good, or began if it is still retrying."`
	Last     time.Time `json:"last"`
	Run      string    `json:"run" doc:"The last of the runs, as an example."`
	Record   string    `json:"record,omitempty" doc:"That run's record."`
	Error    string    `json:"error" doc:"That run's error, in full."`
	Where    string    `json:"where" doc:"A condition on morrow.runs that lists, retries or cancels these runs."`

	pattern string
}

// ReadFailures groups an environment's failures, or with a flow's name only that flow's.
func ReadFailures(ctx context.Context, c *catalog.Catalog, env, flow string) (f Failures, err error) {
	type key struct{ flow, path, pattern string }
	causes := map[key]*Cause{}
	read := 0
	f.Causes = []*Cause{}
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		var lanes []int64
		for id, lane := range deployed.Lanes {
			if flow == "" || lane.Flow == flow {
				lanes = append(lanes, id)
			}
		}
		if flow != "" && len(lanes) == 0 {
			return deployed.NoSuchFlow(flow)
		}
		written := messagesOf(deployed)
		return tx.EachFailure(lanes, MostCounted, func(run *store.Run) {
			read++
			lane := deployed.Lanes[run.Lane]
			s := written.shapeOf(lane.Flow, run.Error, run.Record)
			k := key{lane.Flow, lane.Path, s.pattern()}
			if causes[k] == nil && len(causes) == maxCauses {
				f.Truncated = true
				return
			} else if causes[k] == nil {
				causes[k] = &Cause{Flow: lane.Flow, Path: lane.Path, Cause: s.String(), pattern: k.pattern}
				f.Causes = append(f.Causes, causes[k])
			}
			causes[k].add(causeOf(run))
		})
	})
	f.Causes = mergeCauses(f.Causes)
	f.Truncated = f.Truncated || read >= MostCounted
	for _, c := range f.Causes {
		c.Where = c.where()
	}
	slices.SortFunc(f.Causes, func(a, b *Cause) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), b.Last.Compare(a.Last), cmp.Compare(a.Where, b.Where))
	})
	return f, err
}

// causeOf returns a Cause that has just one run.
func causeOf(run *store.Run) *Cause {
	at := cmp.Or(run.FinishedAt, run.StartedAt)
	c := &Cause{Count: 1, Failed: 1, First: at, Last: at, Run: run.ID, Record: run.Record, Error: run.Error}
	if run.Status == store.Retrying {
		c.Failed, c.Retrying = 0, 1
	}
	return c
}

func (c *Cause) add(more *Cause) {
	if c.Count == 0 || more.First.Before(c.First) {
		c.First = more.First
	}
	if cmp.Or(more.Last.Compare(c.Last), cmp.Compare(more.Run, c.Run)) > 0 {
		c.Last = more.Last
		c.Run = more.Run
		c.Record = more.Record
		c.Error = more.Error
	}
	c.Count += more.Count
	c.Failed += more.Failed
	c.Retrying += more.Retrying
}

// mergeCauses merges each cause into any wider one whose where would take its runs too.
func mergeCauses(causes []*Cause) []*Cause {
	for _, wide := range causes {
		takes := regexp.MustCompile(wide.pattern)
		for _, c := range causes {
			if c != wide && wide.Count > 0 && c.Count > 0 && c.Flow == wide.Flow && c.Path == wide.Path && takes.MatchString(c.Cause) {
				wide.add(c)
				c.Count = 0
			}
		}
	}
	return slices.DeleteFunc(causes, func(c *Cause) bool { return c.Count == 0 })
}

func (c *Cause) where() string {
	path := "null"
	if c.Path != "" {
		path = strconv.Quote(c.Path)
	}
	return `row.flow == ` + strconv.Quote(c.Flow) + ` and row.path == ` + path +
		` and row.status in ["failed", "retrying"] and row.error matches ` + strconv.Quote(c.pattern)
}

package simulation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// mostListed is the most rows that an expectation lists. With more, it only counts them.
const mostListed = 30

// Test returns the case as a project with a test, which expects what the model did
// where the engine did otherwise. A comment at the top shows the difference.
func (c Case) Test(result Result) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Setup: %s\n", c.Setup)
	for line := range strings.Lines(strings.TrimSpace(result.Detail) + "\n") {
		b.WriteString("# " + line)
	}
	o, err := outlineOf(c.History)
	if err != nil || result.Verdict == Invalid {
		return b.String() + c.History
	}
	o.dropExpectations()
	o.setBatch(c.Setup.Batch)
	o.addExpectations(result)
	return b.String() + o.text()
}

func (o outline) addExpectations(result Result) {
	actions := o.actions()
	failing := result.failingAction()
	for i, seen := range result.seen[:failing] {
		expectRefusal(actions.Children[i], seen.refusal)
	}
	r := result.closest
	if r == nil {
		return
	}
	actions.Children = actions.Children[:failing+1]
	if r.refusalDiffers {
		expectRefusal(actions.Children[failing], r.refusal)
	} else {
		expectRefusal(actions.Children[failing], result.seen[failing].refusal)
	}
	for _, d := range r.differences {
		rows := comparedFields(d.source, r.model.Rows(d.source), result.seen[failing].rows[d.source])
		actions.Children = append(actions.Children, expectation(d, rows))
	}
}

// expectRefusal quotes only the end of the error, since its start may give a position in the file.
func expectRefusal(action *spec.Tree, refusal error) {
	if refusal == nil {
		return
	}
	firstLine, _, _ := strings.Cut(refusal.Error(), "\n")
	parts := strings.Split(firstLine, ": ")
	text, _, _ := strings.Cut(withoutIDs(parts[len(parts)-1]), anyID)
	action.Set("fails", quoted(text))
}

// tellingFields are those of the views that tell their rows apart.
var tellingFields = []string{"flow", "path", "arm", "record", "status", "reason", "due", "subject", "url", "name", "schedule"}

func expectation(d difference, rows []row) *spec.Tree {
	expect := &spec.Tree{Kind: spec.MappingTree}
	expect.Set("expect", plain(d.source))
	if len(rows) == 0 || len(rows) > mostListed && len(d.missing) != len(d.extra) {
		expect.Set("count", plain(fmt.Sprint(len(rows))))
		return expect
	}
	differing := d.differingFields()
	isView := slices.Contains(comparedViews, d.source)
	list := &spec.Tree{Kind: spec.ListTree}
	for _, r := range rows {
		item := &spec.Tree{Kind: spec.MappingTree}
		for _, name := range fieldsOf(r) {
			telling := !r[name].IsNull() && (!isView || slices.Contains(tellingFields, name))
			if (telling || slices.Contains(differing, name)) && !strings.Contains(spell(r[name]), anyID) {
				item.Set(name, literal(r[name]))
			}
		}
		list.Children = append(list.Children, item)
	}
	expect.Set("rows", list)
	return expect
}

func literal(v value.Value) *spec.Tree {
	switch v.Kind() {
	case value.Null:
		return plain("null")
	case value.Text, value.Ref:
		return quoted(v.Text())
	case value.Datetime:
		return quoted(v.Datetime().UTC().Format(time.RFC3339Nano))
	case value.List:
		list := &spec.Tree{Kind: spec.ListTree}
		for _, item := range v.List() {
			list.Children = append(list.Children, literal(item))
		}
		return list
	case value.Map:
		mapping := &spec.Tree{Kind: spec.MappingTree}
		for _, key := range fieldsOf(v.Map()) {
			mapping.Set(key, literal(v.Map()[key]))
		}
		return mapping
	default:
		return plain(v.String())
	}
}

package simulation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

// mostShown is how many rows of each side a difference shows.
const mostShown = 6

// particulars are the parts of an error that vary within one kind of it.
var particulars = regexp.MustCompile(`"[^"]*"|\d+`)

// brokenDown is the result of an error on one side.
func brokenDown(verdict Verdict, side string, err error, seen []observation) Result {
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	kind := fmt.Sprintf("%s: %.100s", side, particulars.ReplaceAllString(withoutIDs(firstLine), "…"))
	return Result{Verdict: verdict, Kind: kind, Detail: side + ": " + err.Error(), seen: seen}
}

// describe says how a replay disagrees with the engine over a step.
func describe(r *replay, step *spec.TestStep, o observation) (kind, detail string) {
	lines := []string{fmt.Sprintf("After action %d (%s), - is the model and + is the engine:", r.agreed+1, step.Keyword)}
	switch {
	case r.refusalDiffers && r.refusal != nil:
		kind = "refusal: only the model refuses " + step.Keyword
		lines = append(lines, "- refused: "+r.refusal.Error())
	case r.refusalDiffers:
		kind = "refusal: only the engine refuses " + step.Keyword
		lines = append(lines, "+ refused: "+o.refusal.Error())
	default:
		kind = mostTelling(r.differences).kind()
	}
	for _, d := range r.differences {
		lines = append(lines, d.source)
		lines = append(lines, showRows("-", d.missing, nil)...)
		lines = append(lines, showRows("+", d.extra, d.differingFields())...)
	}
	return kind, strings.Join(lines, "\n")
}

// mostTelling picks the difference that is likeliest to be the cause of the others.
func mostTelling(differences []difference) difference {
	for _, source := range comparedViews {
		if i := slices.IndexFunc(differences, func(d difference) bool { return d.source == source }); i >= 0 {
			return differences[i]
		}
	}
	return differences[0]
}

func (d difference) kind() string {
	if !slices.Contains(comparedViews, d.source) {
		return "records: they differ"
	}
	switch {
	case len(d.extra) == 0:
		return d.source + ": the engine lacks a row" + d.outcomeOf(d.missing[0])
	case len(d.missing) == 0:
		return d.source + ": the model lacks a row" + d.outcomeOf(d.extra[0])
	default:
		return d.source + ": other " + strings.Join(d.differingFields(), ", ")
	}
}

// outcomeOf says how a run ended, if the row is one.
func (d difference) outcomeOf(r row) string {
	if d.source != view.Runs.Name {
		return ""
	}
	return ", " + strings.TrimSpace(r["status"].Text()+" "+r["reason"].Text())
}

// differingFields returns those in which the first missing row differs from the extra row that is most like it.
func (d difference) differingFields() (fewest []string) {
	if len(d.missing) == 0 {
		return nil
	}
	for _, extra := range d.extra {
		fields := slices.DeleteFunc(fieldsOf(d.missing[0]), func(name string) bool { return spell(d.missing[0][name]) == spell(extra[name]) })
		if fewest == nil || len(fields) < len(fewest) {
			fewest = fields
		}
	}
	return fewest
}

// showRows leaves out the fields that are empty or only an id, other than those named.
func showRows(sign string, rows []row, named []string) (lines []string) {
	for _, r := range rows {
		fields := slices.DeleteFunc(fieldsOf(r), func(name string) bool {
			return (r[name].IsNull() || spell(r[name]) == `"`+anyID+`"`) && !slices.Contains(named, name)
		})
		lines = append(lines, "  "+sign+" {"+spellRow(r, fields)+"}")
	}
	slices.Sort(lines)
	if len(lines) > mostShown {
		return append(lines[:mostShown], fmt.Sprintf("  %s and %d more", sign, len(lines)-mostShown))
	}
	return lines
}

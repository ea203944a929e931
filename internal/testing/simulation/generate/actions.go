package generate

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The Go actions of a project. They differ only in that the second is external.
const (
	scoreAction  = "score"
	reportAction = "report"
)

// Actions holds the code of the actions that projects declare, by name.
// Each is a pure function of one run's inputs, and its error fails that run's step.
var Actions = map[string]func(inputs map[string]value.Value) (map[string]value.Value, error){
	scoreAction:  score,
	reportAction: score,
}

func score(inputs map[string]value.Value) (map[string]value.Value, error) {
	amount := inputs["amount"].Integer()
	if amount < 0 {
		return nil, errors.New("the amount is negative")
	}
	return map[string]value.Value{"points": value.NewInteger(amount*10 + 1), "extra": inputs["extra"]}, nil
}

func (g *generator) actionDocuments() []*mapping {
	if !g.has(GoActions) {
		return nil
	}
	shape := nest("inputs", pairs("amount", "integer", "extra", g.extra.fieldType))
	shape.put("outputs", pairs("points", "integer", "extra", g.extra.fieldType))
	return []*mapping{
		pairs("kind", "action", "name", scoreAction).merge(shape),
		pairs("kind", "action", "name", reportAction, "external", "true").merge(shape),
	}
}

func (b *body) goAction() list {
	name := b.oneOf(scoreAction, reportAction)
	amount := b.amount()
	if b.sometimes(Failures, 40) {
		amount = b.unlucky() + " ? -1 : " + amount
	}
	result := b.name("result")
	step := pairs("action", name, "as", result).put("with", pairs("amount", "${"+amount+"}").put("extra", b.extra.value))
	if name == reportAction && b.chance(60) {
		step.put("retry", b.retrySpans())
	}
	b.mayFail(step)
	b.show(result+".points", result+".extra")
	return list{step}
}

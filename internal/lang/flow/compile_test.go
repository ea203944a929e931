package flow_test

import (
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// newStep stands for a kind of step that the language has gained, and the compiler has not.
type newStep struct{ spec.Action }

func TestAnUnknownKindOfStepDoesNotCompile(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it compiled to nothing")
		}
	}()
	f := &spec.Flow{Body: spec.Body{Steps: []*spec.Step{{Action: newStep{}}}}}
	flow.Compile(&spec.Project{}, f, 1, nil)
}

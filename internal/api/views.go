package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/lang/view"
)

// A View is a system view, which reads like an object.
type View struct {
	Name   string  `json:"name" example:"morrow.runs"`
	Fields []Field `json:"fields" nullable:"false"`
}

func listViews(context.Context, *EnvPath) (*body[[]View], error) {
	all := make([]View, len(view.All))
	for i, v := range view.All {
		all[i] = View{v.Name, fieldsOf(v.Fields)}
	}
	return respond(all, nil)
}

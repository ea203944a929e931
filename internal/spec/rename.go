package spec

import (
	"fmt"
	"strings"
)

// Renamed returns the document under another name, with its comments and layout as they were.
func (d *Document) Renamed(name string) (*Document, error) {
	n := d.root.get("name")
	if n == nil {
		return nil, fmt.Errorf("the %s cannot have another name", d.Kind)
	}
	at := len(d.Source) - len(n.rest)
	docs, err := Parse([]File{{Name: name, Text: d.Source[:at] + strings.Replace(d.Source[at:], d.Name, name, 1)}})
	if err != nil || len(docs) != 1 || docs[0].Name != name {
		return nil, fmt.Errorf("%q cannot be the name of a %s", name, d.Kind)
	}
	return docs[0], nil
}

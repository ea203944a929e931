package formula

import "cmp"

// UnknownLabel returns an error if the expression compares a field with a label that the enum
// of its column lacks. That is no error of compiling, since an application can change its
// enum, and what is deployed must still load.
func (e *Expr) UnknownLabel() error {
	if e == nil {
		return nil
	}
	return e.root.unknownLabel()
}

func (n *node) unknownLabel() (err error) {
	if n.form == comparisonForm && (n.comparator.op == Equal || n.comparator.op == In) {
		err = cmp.Or(checkLabels(n.args[0], n.args[1]), checkLabels(n.args[1], n.args[0]))
	}
	for _, arg := range n.args {
		if err == nil {
			err = arg.unknownLabel()
		}
	}
	return err
}

// checkLabels checks a constant, or those in a list, that a field is compared with.
func checkLabels(field, labels *node) (err error) {
	switch {
	case field.form != fieldForm:
	case labels.form == listForm:
		for _, label := range labels.args {
			err = cmp.Or(err, checkLabels(field, label))
		}
	case labels.constant:
		err = field.field.CheckLabel(labels.value)
	}
	return err
}

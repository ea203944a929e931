package spec

import "strconv"

// addressSteps gives each of a flow's steps its Address. It goes by the steps and not
// by the nodes that they were read from, since an alias puts one node in many places.
func (c *flowChecker) addressSteps() {
	addressAll(c.flow.Body.Steps, "/steps")
	addressAll(c.flow.Body.OnError, "/on_error")
	for i, p := range c.flow.Paths {
		at := "/paths/" + strconv.Itoa(i)
		if addressAll(p.Body.Steps, at+"/steps"); inheritsFaultPath(c.keys["paths"].items[i]) {
			at = ""
		}
		addressAll(p.Body.OnError, at+"/on_error")
	}
}

func addressAll(steps []*Step, list string) {
	for i, s := range steps {
		s.Address = list + "/" + strconv.Itoa(i)
		switch a := s.Action.(type) {
		case *Branch:
			part := func(n int) string {
				if s.Keyword == "if" {
					return s.Address
				}
				return s.Address + "/switch/" + strconv.Itoa(n)
			}
			for n, arm := range a.Cases {
				addressAll(arm.Then, part(n)+"/then")
			}
			addressAll(a.Else, part(len(a.Cases))+"/else")
		case *ForEach:
			addressAll(a.Do, s.Address+"/do")
		case *Wait:
			for n, arm := range a.Arms {
				addressAll(arm.Then, s.Address+"/wait/"+strconv.Itoa(n)+"/then")
			}
		}
		addressAll(s.OnError, s.Address+"/on_error")
	}
}

// traced reads which of a flow's runs keep a trace.
func (c *flowChecker) traced(n *node) bool {
	all := c.oneOf(n, "trace", allOrFailures) == "all"
	if all && c.flow.OnlyFailures {
		c.problem(n.pos, "a trace belongs to a run in history, so trace: all cannot go with history: failures")
	}
	return all
}

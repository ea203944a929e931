package spec

import "strconv"

// addressSteps gives each of a flow's steps its Address. It goes by the steps and not
// by the nodes that they were read from, since an alias puts one node in many places.
func (c *flowChecker) addressSteps() {
	addressAll(c.flow.Body.Steps, "/steps")
	addressAll(c.flow.Body.OnError, "/on_error")
	for i, p := range c.flow.Paths {
		at := "/paths/" + strconv.Itoa(i)
		addressAll(p.Body.Steps, at+"/steps")
		if inheritsFaultPath(c.keys["paths"].items[i]) {
			at = ""
		}
		addressAll(p.Body.OnError, at+"/on_error")
	}
}

func addressAll(steps []*Step, list string) {
	for i, s := range steps {
		s.Address = list + "/" + strconv.Itoa(i)
		for _, block := range s.Blocks {
			addressAll(block.Steps, s.Address+block.pointer)
		}
		addressAll(s.OnError, s.Address+"/on_error")
	}
}

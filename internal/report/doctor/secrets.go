package doctor

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// secrets reports the calls that will be refused their secrets, and the secrets that can go anywhere.
func (e *examination) secrets() error {
	for _, d := range e.deployed.Definitions {
		f := e.deployed.Flows[d.Name]
		if d.Kind != spec.KindFlow || !d.Live || f == nil {
			continue
		}
		for _, use := range f.SecretUses(e.deployed.Variables()) {
			e.secretUse(d.Name, use)
		}
	}
	e.addOKIfNoFinding("secrets", "each goes only to hosts that are allowed for it")
	return nil
}

func (e *examination) secretUse(flow string, use spec.SecretUse) {
	f := Finding{Status: Problem, Check: "secrets", Subject: flow}
	anywhere := spec.AnyHostOf(flow)
	switch {
	case e.deployed.HasHost(use.Secret, anywhere):
		f.Status = Warning
		f.Detail = fmt.Sprintf("it may send the secret %s to any host", use.Secret)
		f.Remedy = fmt.Sprintf("morrow secret allow %s HOST, and then morrow secret disallow %[1]s %s", use.Secret, anywhere)
	case e.deployed.Refuses(use):
		f.Detail = fmt.Sprintf("it sends the secret %s to %s, which is not allowed", use.Secret, use.Host)
		f.Remedy = fmt.Sprintf("morrow secret allow %s '%s'", use.Secret, use.Host)
	case use.Host == "" && len(e.deployed.HostsOf(use.Secret)) == 0 && !e.deployed.Captures:
		f.Status = Warning
		f.Detail = fmt.Sprintf("it chooses a host for the secret %s as it runs, and none is allowed", use.Secret)
		f.Remedy = fmt.Sprintf("morrow secret allow %s HOST", use.Secret)
	default:
		return
	}
	e.add(f)
}

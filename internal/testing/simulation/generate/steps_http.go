package generate

const (
	api = "https://api.example.com"
	// meteredHost has a rate in the settings, behind which calls queue.
	meteredHost = "metered.example.com"
)

// http calls a URL of this step and record, so that no other run takes the answers set for it.
func (b *body) http() list {
	b.pauses++
	path := "/" + b.name("call")
	host, base := api, api
	var before list
	metered := b.sometimes(HostRates, 70)
	if metered {
		host = "https://" + meteredHost
		base = host
		// The manual does not say when in its wait a timer's call is checked, so this has the run be no timer by then.
		before = b.report()
	} else if b.sometimes(Vars, 50) {
		base = "${vars.api}"
	}
	request := pairs("url", base+path+"/"+b.recordID())
	// How calls fall into batches is left open, and a rate counts the batches.
	if !metered && b.chance(20) {
		request.put("body", pairs("seen", b.evidence())).set("batch", b.number(1, 3))
	} else {
		b.fillRequest(request)
	}
	answer := b.name("answer")
	step := nest("http", request).set("as", answer)
	if b.chance(60) {
		step.put("retry", b.retrySpans())
	}

	if b.sometimes(RefusedCalls, 15) {
		// The URL is wrong for every record, until a deploy fixes it.
		request.set("url", base+path)
		b.setup = append(b.setup, pairs("respond", host+path, "status", b.oneOf("404", "404", "503", "500"), "times", "10000"))
		b.flow.fixWith(func() { request.set("url", base+path+"/fixed") })
	} else {
		b.planAnswers(host+path+"/", b.flow.object)
	}
	b.mayFail(step, "error.status")
	b.show(answer+".status", answer+".body.n", answer+`.headers["x-n"]`)
	return append(before, step)
}

func (b *body) fillRequest(request *mapping) {
	switch b.between(1, 8) {
	case 1:
		request.set("method", b.oneOf("GET", "HEAD", "DELETE", "OPTIONS"))
	case 2:
		request.put("form", pairs("seen", b.evidence()))
	case 3:
		request.put("query", pairs("amount", "${"+b.amount()+"}"))
	case 4:
		request.set("method", b.oneOf("POST", "PUT", "PATCH")).set("body", b.evidence())
	default:
		request.put("body", pairs("seen", b.evidence()))
	}
	if b.chance(15) {
		request.put("headers", pairs("X-Attempt", "${run.attempt}")).set("timeout", "10 seconds")
	}
	if b.chance(15) {
		request.put("accept", scalars("404", "409"))
	}
}

// planAnswers sets the answers to some records' calls, before the history and during it.
func (g *generator) planAnswers(prefix, object string) {
	respond := func() *mapping {
		id := "none"
		if object != "" {
			id = g.someRecord(object)
		}
		return g.answer(prefix + id)
	}
	// The history does not know the ids of tasks.
	if object == task {
		return
	}
	for range g.between(1, 2) {
		g.setup = append(g.setup, respond())
	}
	g.cue(1, func() list { return list{respond()} })
}

func (g *generator) answer(url string) *mapping {
	action := pairs("respond", url)
	if !g.sometimes(RefusedCalls, 80) {
		return action.put("body", pairs("n", g.number(1, 9))).put("headers", pairs("X-N", g.number(1, 9)))
	}
	status := g.oneOf("503", "503", "503", "504", "500", "500", "429", "425", "408", "404", "402", "409", "409")
	action.set("status", status).set("times", g.number(1, 3))
	if g.chance(20) {
		action.put("headers", pairs("Retry-After", g.oneOf("60", "7200", "86400")))
	}
	return action
}

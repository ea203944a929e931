package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// A feature is one thing that a user does, by a command or by requests.
type feature struct {
	name string
	// grows is set if ten times the size is ten times the work.
	grows bool
	// reads is set if it changes nothing, and so can be repeated.
	reads bool
	// In command, FILE stands for a file that holds the bodies.
	command []string
	// route is sent each of the bodies, or once with none.
	route  string
	bodies []string
	// says is part of the answer, as compact JSON.
	says string
	// The feature has finished once the rows of view that meet where have grown by adds.
	view, where string
	adds        int
}

// features are done in this order, so that the later ones meet the timers and history of the
// earlier. Each is done once through each interface, and round tells those apart.
func features(customers []customer, round int) []feature {
	n := len(customers)
	someone := customers[len(customers)/3].id
	byScore := func(a, b customer) int { return cmp.Compare(a.score, b.score) }
	byBalance := func(a, b customer) int { return cmp.Compare(a.cents, b.cents) }
	byTier := func(a, b customer) int { return cmp.Compare(a.tier, b.tier) }
	scored := func(c customer) bool { return c.score > 0 }
	all := func(customer) bool { return true }
	list := func(where, order string, keep func(customer) bool, compare func(a, b customer) int) feature {
		kept := slices.DeleteFunc(slices.Clone(customers), func(c customer) bool { return !keep(c) })
		sign := 1
		if strings.HasSuffix(order, " desc") {
			sign = -1
		}
		first := slices.MinFunc(kept, func(a, b customer) int { return cmp.Or(sign*compare(a, b), cmp.Compare(a.id, b.id)) })
		return feature{
			name: strings.TrimSuffix("a page by "+order+", where "+where, ", where true"), reads: true, says: `[{"id":"` + first.id,
			command: []string{"list", "customer", "--where", where, "--order-by", order, "--limit", "100"},
			route:   "GET records/customer?" + url.Values{"where": {where}, "order_by": {order}}.Encode(),
		}
	}
	fire := func(name, schedule, view, where string, adds int) feature {
		return feature{name: name, grows: true, command: []string{"fire", schedule}, route: "POST schedules/" + schedule + "/fire", view: view, where: where, adds: adds}
	}
	look := func(name string, grows bool, route, says string, command ...string) feature {
		return feature{name: name, grows: grows, reads: true, command: command, route: "GET " + route, says: says}
	}
	renewal := fmt.Sprintf("kind: flow\nname: renewal%d\nobject: customer\ntrigger: {change: [created, updated]}\n"+
		"paths: [{name: remind, at: 7 days before renews_on, steps: [{stop: true}]}]\n", round)
	flows := n/100 + 1
	return []feature{
		deployment("deploy a path over N records", round, renewal, fmt.Sprintf(`"armed":%d`, n)),
		list("true", "score", scored, byScore),
		list("true", "score desc", scored, byScore),
		list("true", "balance desc", all, byBalance),
		list("true", "tier", all, byTier),
		list("true", "tier desc", all, byTier),
		list("row.score > 500", "score", func(c customer) bool { return c.score > 500 }, byScore),
		list(`row.tier == "gold"`, "score desc", func(c customer) bool { return scored(c) && c.tier == "gold" }, byScore),
		look("export N records", true, "export/customer", `"id":"`+customers[n-1].id, "list", "customer"),
		fire("fan out over N records", "review", "morrow.firings", fmt.Sprintf(`row.schedule == "review" and row.completed == %d`, n), 1),
		{
			name: "publish N events, and run them", grows: true, command: []string{"publish", "visit", "--file", "FILE"},
			route: "POST events/visit", bodies: visits(customers, round), view: "note", where: `row.topic == "visit"`, adds: n,
		},
		fire("send N ÷ 10 emails", "write", "morrow.emails", `row.status == "sent"`, sampled(n)),
		fire("make N ÷ 10 HTTP calls", "call", "morrow.firings", fmt.Sprintf(`row.schedule == "call" and row.completed == %d`, sampled(n)), 1),
		look("why, for one record", false, "why/customer/"+someone, `"flow":"visited"`, "why", "customer", someone),
		look("forecast of 2 N timers", true, "forecast?days=366", `"flow":"renewal1"`, "forecast", "--days", "366"),
		look("status", false, "status", fmt.Sprintf(`"completed":%d`, 2*n), "status"),
		deployment("deploy N ÷ 100 flows", round, manyFlows(flows, round), fmt.Sprintf(`"name":"flow%d_%d"`, round, flows-1)),
		{
			name: "among those, from a write to its run", command: []string{"create", "ticket0", "queue=0"},
			route: "POST records/ticket0", bodies: []string{`{"queue":0}`}, view: "ticket0", where: "row.seen", adds: 1,
		},
		look("among those, why", false, "why/customer/"+someone, `"flow":"visited"`, "why", "customer", someone),
		look("among those, status", true, "status", `"flow":"flow0_0"`, "status"),
	}
}

// deployment returns the feature that applies a project. The API takes the project as JSON.
func deployment(name string, round int, project, says string) feature {
	if round == throughAPI {
		text, _ := json.Marshal(project) // Any string can be.
		project = fmt.Sprintf(`{"files":[{"name":"project.yaml","text":%s}]}`, text)
	}
	return feature{name: name, grows: true, command: []string{"apply", "FILE"}, route: "POST definitions", bodies: []string{project}, says: says}
}

// manyFlows returns a project of n flows, with an object for every ten.
func manyFlows(n, round int) string {
	var text []byte
	for i := range n {
		object := fmt.Sprint("ticket", round*n+i/10)
		if i%10 == 0 {
			text = fmt.Appendf(text, "---\nkind: object\nname: %s\nfields: {queue: integer, seen: boolean, due: date}\n", object)
		}
		text = fmt.Appendf(text, "---\nkind: flow\nname: flow%d_%d\nobject: %s\ntrigger: {change: [created, updated], becomes: record.queue == %d}\n"+
			"steps: [{update: '${record}', fields: {seen: true}}]\npaths: [{name: chase, at: due, steps: [{stop: true}]}]\n", round, i, object, i%10)
	}
	return string(text)
}

// visits has an event for each customer: in JSON Lines, or in the longest arrays that the API takes.
func visits(customers []customer, round int) (bodies []string) {
	events := make([]string, len(customers))
	for i, c := range customers {
		events[i] = fmt.Sprintf(`{"$id":"%s.%d","customer":"%[1]s"}`, c.id, round)
	}
	if round != throughAPI {
		return []string{strings.Join(events, "\n")}
	}
	for some := range slices.Chunk(events, 10_000) {
		bodies = append(bodies, "["+strings.Join(some, ",")+"]")
	}
	return bodies
}

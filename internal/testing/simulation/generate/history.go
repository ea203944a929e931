package generate

import (
	"fmt"
	"time"
)

// users are those who act in a history, besides the built-in admin.
var users = []string{"ann@example.com", "bob@example.com"}

// A cue makes actions that would affect some part of the project. It makes none if it does not apply just now.
type cue struct {
	weight int
	// write is set if its actions can also happen during an outage.
	write   bool
	actions func() list
}

func (g *generator) cue(weight int, actions func() list) {
	g.cues = append(g.cues, cue{weight: weight, actions: actions})
}

// cueWrite is cue for one action that needs no engine. That returns nil if it does not apply.
func (g *generator) cueWrite(weight int, write func() *mapping) {
	actions := func() list {
		action := write()
		if action == nil {
			return nil
		}
		return list{g.bySomeone(action)}
	}
	g.cues = append(g.cues, cue{weight: weight, write: true, actions: actions})
}

func (g *generator) bySomeone(action *mapping) *mapping {
	if len(g.world.users) > 0 && g.sometimes(Users, 65) {
		action.set("user", pick(g, g.world.users))
	}
	return action
}

// drawCue returns the actions of one cue. There is always one that writes.
func (g *generator) drawCue(onlyWrites bool) list {
	var choices []choice[func() list]
	for _, c := range g.cues {
		choices = append(choices, choice[func() list]{c.weight, c.write || !onlyWrites, c.actions})
	}
	return choose(g, choices)()
}

// test returns the history: the first records, cues and time by turns, and then time for what is pending.
func (g *generator) test(seed uint64) *mapping {
	g.started = true
	g.addCommonCues()
	actions := g.addUsers()
	actions = append(actions, g.firstRecords()...)
	actions = append(actions, g.takeSetup()...)
	actions = append(actions, g.bySomeone(g.createInvoices("a", len(g.world.records[invoice]))))
	actions = append(actions, g.deployLateFlows()...)
	for range g.between(4, 7) {
		for range pick(g, []int{0, 1, 1, 2, 2, 3}) {
			cued := g.drawCue(false)
			actions = append(actions, g.takeSetup()...)
			actions = append(actions, cued...)
		}
		if g.sometimes(Outages, 25) {
			actions = append(actions, g.outage(1, 4)...)
		} else {
			actions = append(actions, g.advance(1, 2))
		}
		actions = append(actions, g.switchBackOn(45)...)
	}
	actions = append(actions, g.switchBackOn(90)...)
	actions = append(actions, g.advance(3, 5))
	return pairs("kind", "test", "name", fmt.Sprint("seed ", seed), "start", g.start.Format(time.RFC3339)).put("steps", actions)
}

// takeSetup returns the actions, such as answers to calls, that must come before the flows written so far can run.
func (g *generator) takeSetup() list {
	setup := g.setup
	g.setup = nil
	return setup
}

// addCommonCues adds what may happen to any project. Their weights grow with those of the project's own cues.
func (g *generator) addCommonCues() {
	g.cueChanges(statusField, dueField)
	total := 0
	for _, c := range g.cues {
		total += c.weight
	}
	share := 1 + total/8
	g.cueWrite(share, g.createMoreInvoices)
	if g.has(Deletes) {
		g.cueWrite(share, func() *mapping { return g.deleteRecord(invoice) })
		g.cueWrite(share, g.restoreFavourite)
	}
	if g.has(Deletes) && g.has(Refs) {
		g.cueWrite(share, func() *mapping { return g.deleteRecord(account) })
	}
	if g.has(Deploys) {
		g.cue(3*share, g.deployChange)
		for _, f := range g.flows {
			g.cue(3*share*min(len(f.fixes), 1), func() list { return g.deployFix(f) })
		}
	}
	if g.sometimes(Constraints, 30) {
		g.cue(1, g.writeRefusedValue)
	}
	if g.has(Outages) && g.has(Refs) {
		g.cue(share, g.rearrangeAccounts)
	}
	if g.has(Pauses) {
		g.cue(2*share, func() list { return g.switchOff("pause") })
	}
	if g.has(Undeploys) {
		g.cue(2*share, func() list { return g.switchOff(g.oneOf("undeploy", "undeploy", "deactivate")) })
	}
	if g.has(Operators) {
		g.cue(3*share, g.intervene)
	}
	if g.has(Users) {
		g.cue(share, g.dismissUser)
	}
}

// pass moves the clock by so many ticks, and returns that as a span or an instant.
func (g *generator) pass(least, most int) string {
	passed := time.Duration(g.between(least, most)) * g.tempo.tick
	if g.chance(25) {
		passed -= g.tempo.tick / 2
	}
	g.now = g.now.Add(passed)
	switch {
	case g.chance(20):
		return g.now.Format(time.RFC3339)
	case passed%day == 0 && !g.has(Zones):
		return fmt.Sprintf("%d days", passed/day)
	case passed%time.Hour == 0:
		return fmt.Sprintf("%d hours", passed/time.Hour)
	default:
		return fmt.Sprintf("%d minutes", passed/time.Minute)
	}
}

func (g *generator) advance(least, most int) *mapping { return pairs("advance", g.pass(least, most)) }

func (g *generator) outage(least, most int) list {
	var during list
	for range pick(g, []int{0, 1, 2, 3, 4}) {
		during = append(during, g.drawCue(true)...)
	}
	return g.outageWith(during, least, most)
}

func (g *generator) outageWith(during list, least, most int) list {
	action := pairs("outage", g.pass(least, most))
	if len(during) > 0 {
		action.put("during", during)
	}
	return list{action}
}

// rearrangeAccounts changes records all along a chain of refs during an outage.
// Each change must then be matched against the records as they were at the time.
func (g *generator) rearrangeAccounts() list {
	var during list
	for range g.between(3, 5) {
		write := g.updateRecord(pick(g, []field{tierField, tierField, renewsField, parentField, accountField, statusField}))
		during = append(during, write)
	}
	if g.sometimes(Deletes, 70) {
		if deletion := g.deleteRecord(g.oneOf(account, account, invoice)); deletion != nil {
			during = append(during, deletion)
		}
	}
	if g.chance(40) {
		during = append(during, g.createMoreInvoices())
	}
	return g.outageWith(during, 1, 2)
}

func (g *generator) addUsers() list {
	if !g.has(Users) {
		return nil
	}
	return list{pairs("add_user", users[0]), pairs("add_user", users[1], "role", "admin")}
}

// dismissUser deactivates a user, whose timers and paused runs stay behind.
func (g *generator) dismissUser() list {
	if len(g.world.users) == 0 {
		return nil
	}
	user := g.world.users[0]
	g.world.users = g.world.users[1:]
	return list{pairs("deactivate_user", user)}
}

package flow

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Each call, email, event and start of a run has a key, which must be the same if the run
// is made again after a restore. So a key takes nothing from the clock or from chance. It is a
// digest of the run's seed, and of the place where the run stands: the step, the subflow
// calls and the loops' items that led there, and how often the run has gone back.
//
// A count of the calls would not do. The second time, the run may take another branch or find
// other records, and its third call would then be another's.

// A Seeder gives a new run its seed. It is asked only if the run needs one, which most do not.
type Seeder interface{ Seed() string }

// Digest returns a key that differs for any other list of texts.
func Digest(parts ...string) string {
	b := make([]byte, 0, 256)
	for _, part := range parts {
		b = binary.AppendUvarint(b, uint64(len(part)))
		b = append(b, part...)
	}
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:16])
}

// SeedOf returns the seed in a paused run's state, or "" if a release that had none saved it.
func SeedOf(state string) string { return gjson.Get(state, "seed").Str }

// ownSeed returns the run's seed. Without a Seeder, its id serves.
func (r *Run) ownSeed() string {
	if r.seed == "" && r.start.Seeder != nil && !r.numbersCalls {
		r.seed = r.start.Seeder.Seed()
	}
	if r.seed == "" {
		r.seed = r.start.ID
	}
	return r.seed
}

// key returns the key of what the present step does. It also depends on any details that are given.
func (r *Run) key(details ...string) string {
	parts := append(make([]string, 0, 8), r.ownSeed(), strconv.Itoa(r.jumpsBack))
	for i := range r.callers {
		parts = r.callers[i].appendPlace(parts)
	}
	parts = r.appendPlace(parts)
	return Digest(append(parts, details...)...)
}

// appendPlace adds the frame's flow, its step, and the item of each loop around that.
func (f *frame) appendPlace(parts []string) []string {
	in := &f.program.code[f.at]
	parts = append(parts, f.program.Flow.Name, inBody(in.step.Address))
	for _, slot := range in.items {
		parts = append(parts, f.vars[slot].Text())
	}
	return parts
}

// savedItem ends the name under which a loop saves the name of its present item.
const savedItem = " item"

// byValue begins the name of an item whose list has no two alike.
const byValue = "="

// nameItem tells the first of a loop's remaining items from all its others, given the name of the one before.
// It goes by the item alone if it can, so that the name is the same in a list that has gained or lost others.
func nameItem(items []value.Value, previous string) string {
	name := Digest(identity(items[0]))
	if strings.HasPrefix(previous, byValue) || previous == "" && allDiffer(items) {
		return byValue + name
	}
	return strconv.Itoa(len(items)) + " " + name
}

func identity(item value.Value) string {
	if item.Kind() == value.Ref {
		return item.Text()
	}
	return item.JSON()
}

func allDiffer(items []value.Value) bool {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		seen[identity(item)] = true
	}
	return len(seen) == len(items)
}

// needsKey notes that the step being compiled may need a key, so that the loops around it name their items.
func (c *compiler) needsKey() {
	for _, loop := range c.openLoops {
		loop.namesItems = true
	}
}

// itemSlots returns the slots that name the items of the loops around the step being compiled.
func (c *compiler) itemSlots() (slots []formula.Slot) {
	for _, loop := range c.openLoops {
		slots = append(slots, loop.name)
	}
	return slots
}

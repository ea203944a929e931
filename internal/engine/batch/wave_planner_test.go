package batch

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/store"
)

// itemsFor makes an item for each word, which is its record and, after a slash, its overlap key.
func itemsFor(words string) (items []*item) {
	for word := range strings.FieldsSeq(words) {
		record, key, _ := strings.Cut(word, "/")
		items = append(items, &item{Entry: &worklog.Entry{Work: store.Work{WorkKey: store.WorkKey{Record: record}}}, id: word, key: key})
	}
	return items
}

func idsOf(items []*item) string {
	var ids []string
	for _, t := range items {
		ids = append(ids, t.id)
	}
	return strings.Join(ids, " ")
}

// A script plays the database's part. The items that it does not name complete.
type script struct {
	// outcomes are of items that write first if they are listed in spoils.
	outcomes map[string]outcome
	spoils   []string
	// refused fails any statement that it shares, and is to blame only once it is alone.
	refused string
	// fits is how many items the batch has room for, or 0 for all.
	fits int
}

// play returns the waves, with a mark on those that were rolled back, and the items whose writes stand.
func (s script) play(items []*item) (waves []string, written []*item) {
	p := newWavePlanner(slices.Clone(items))
	saved := 0
	for !p.done(false) {
		if p.needsSavepoint() {
			saved = len(written)
			p.noteSavepoint()
		}
		result := s.run(p.nextWave(), len(written))
		if result.mustRollBack {
			waves = append(waves, idsOf(result.items)+" undone")
			written = written[:saved]
			p.rollBack(result)
		} else {
			waves = append(waves, idsOf(result.items))
			written = append(written, result.with(completed)...)
			p.keep(result)
		}
	}
	return waves, written
}

func (s script) run(wave []*item, alreadyWritten int) waveResult {
	result := waveResult{items: wave}
	switch {
	case s.fits > 0 && alreadyWritten+len(wave) > s.fits:
		result.mustRollBack, result.abort = true, errSplit
		if alreadyWritten > 0 {
			result.abort = errFull
		}
		return result
	case slices.ContainsFunc(wave, func(t *item) bool { return t.id == s.refused }):
		result.mustRollBack, result.abort = true, store.ErrRejected
		if len(wave) == 1 {
			wave[0].outcome = failed
		}
		return result
	}
	for _, t := range wave {
		t.outcome = completed
		if outcome, named := s.outcomes[t.id]; named {
			t.outcome = outcome
		}
		if slices.Contains(s.spoils, t.id) {
			result.mustRollBack = true
		}
	}
	return result
}

func TestThePlannerChoosesTheWaves(t *testing.T) {
	for _, c := range []struct {
		name, items string
		script      script
		waves       []string
		written     string
	}{
		{name: "strangers share a wave", items: "a b c", waves: []string{"a b c"}, written: "a b c"},
		{name: "a record's runs take turns", items: "a b a/2", waves: []string{"a b", "a/2"}, written: "a b a/2"},
		{name: "so do those of a key", items: "a/k b/k c/b", waves: []string{"a/k c/b", "b/k"}, written: "a/k c/b b/k"},
		{
			name: "a failure before any write needs no rollback", items: "a b c",
			script: script{outcomes: map[string]outcome{"b": failed}},
			waves:  []string{"a b c"}, written: "a c",
		},
		{
			name: "a failure after a write has the others run again", items: "a b c",
			script: script{outcomes: map[string]outcome{"b": failed}, spoils: []string{"b"}},
			waves:  []string{"a b c undone", "a c"}, written: "a c",
		},
		{
			name: "a refused statement is halved down to its run", items: "a b c d",
			script: script{refused: "c"},
			waves:  []string{"a b c d undone", "a b", "c d undone", "c undone", "d"}, written: "a b d",
		},
		{
			name: "nothing overtakes a held run of its record", items: "a b a/2",
			script: script{outcomes: map[string]outcome{"a": held}},
			waves:  []string{"a b", ""}, written: "b",
		},
		{
			name: "a full batch leaves the rest", items: "a b c d",
			script: script{fits: 2},
			waves:  []string{"a b c d undone", "a b", "c d undone"}, written: "a b",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			waves, written := c.script.play(itemsFor(c.items))
			if !slices.Equal(waves, c.waves) || idsOf(written) != c.written {
				t.Errorf("the waves were %q and wrote %q; want %q and %q", waves, idsOf(written), c.waves, c.written)
			}
		})
	}
}

func TestABatchOverItsBudgetStillSettlesAndReplays(t *testing.T) {
	items := itemsFor("a b")
	p := newWavePlanner(slices.Clone(items))
	if p.done(true) {
		t.Fatal("it stopped before settling anything")
	}
	failing := script{outcomes: map[string]outcome{"b": failed}, spoils: []string{"b"}}
	p.rollBack(failing.run(p.nextWave(), 0))
	if p.done(true) {
		t.Fatal("it stopped before replaying what it had undone")
	}
}

// This goes well past freeSavepoints, where one rollback undoes many waves.
func TestAnItemIsCompletedJustWhenItsWritesStandOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var words []string
		s := script{outcomes: map[string]outcome{}, fits: rapid.SampledFrom([]int{0, 5, 70}).Draw(t, "fits")}
		for i := range rapid.IntRange(1, 120).Draw(t, "items") {
			word := fmt.Sprintf("r%d/%d", rapid.IntRange(0, 1).Draw(t, "record"), i)
			words = append(words, word)
			switch rapid.IntRange(0, 15).Draw(t, "fate") {
			case 0:
				s.outcomes[word] = failed
				s.spoils = append(s.spoils, word)
			case 1:
				s.refused = word
			}
		}
		items := itemsFor(strings.Join(words, " "))
		_, written := s.play(items)

		times := map[*item]int{}
		for _, item := range written {
			times[item]++
		}
		for _, item := range items {
			if times[item] > 1 || (times[item] == 1) != (item.outcome == completed) {
				t.Fatalf("%s has the outcome %d, and its writes stand %d times", item.id, item.outcome, times[item])
			}
			if s.fits == 0 && item.outcome == undecided {
				t.Fatalf("%s was left out", item.id)
			}
		}
	})
}

package store

import (
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/platform/vault"
)

// A KeyState says, by their ids, which key seals and which is proposed in its place. Either may be "".
type KeyState struct {
	Sealing, Proposed string
	// LackingNode names a node that lacks the proposed key, if one has said so.
	LackingNode string
}

// KeyState returns the state of the database's keys.
func (tx *Tx) KeyState() (s KeyState, err error) {
	err = tx.scanOne(tx.sql(`SELECT sealing_key, proposed_key, lacking_node FROM @installation`), into(&s.Sealing), into(&s.Proposed), into(&s.LackingNode))
	return s, err
}

// ProposeKey asks the nodes whether they have a key.
func (tx *Tx) ProposeKey(id string) {
	tx.later(tx.sql(`UPDATE @installation SET proposed_key = %s, lacking_node = NULL`, tx.text(id)))
}

// ReportLackingKey answers ProposeKey for a node that lacks the key.
func (tx *Tx) ReportLackingKey(id, node string) {
	tx.later(tx.sql(`UPDATE @installation SET lacking_node = %s WHERE proposed_key = %s`, tx.text(node), tx.text(id)))
}

// SetSealingKey names the key that seals. Each environment needs a NextGeneration in the same transaction.
func (tx *Tx) SetSealingKey(id string) {
	tx.later(tx.sql(`UPDATE @installation SET sealing_key = %s, proposed_key = NULL, lacking_node = NULL`, tx.text(id)))
}

// ResealSecret stores the same secret under another key.
func (tx *Tx) ResealSecret(name, sealed string) {
	tx.later(tx.sql(`UPDATE @secrets SET sealed = %s WHERE %s AND name = %s`, tx.text(sealed), tx.inOwnEnvironment(), tx.text(name)))
}

// A callPlace is a column in which sealed calls are kept.
type callPlace struct {
	table, column string
	// id is the indexed column that finds one row.
	id string
	// inState is set if the column holds a State, and not the payload itself.
	inState bool
	// among lets an index leave out rows that never have one.
	among string
}

// callPlaces are the queue, and the runs that remember a failed attempt.
var callPlaces = []*callPlace{
	{table: "calls", column: "payload", id: "seq", among: "true"},
	{table: "work", column: "state", id: "run", inState: true, among: "run IS NOT NULL"},
	{table: "runs", column: "state", id: "id", inState: true, among: "status <> 'completed'"},
}

// A SealedCall says where one is kept.
type SealedCall struct {
	// Key is the id of the key that sealed it, and Size that of its column.
	Key  string
	Size int

	place *callPlace
	id    string
}

// EachSealedCall calls each for all of the environment's.
func (tx *Tx) EachSealedCall(each func(SealedCall)) error {
	defer tx.planByCost()()
	for _, p := range callPlaces {
		head := p.column
		if !p.inState {
			head = "substr(" + p.column + ", 1, " + strconv.Itoa(vault.HeadLength) + ")"
		}
		q := tx.sql(`SELECT CAST(`+p.id+` AS text), `+head+`, length(`+p.column+`) FROM @`+p.table+` WHERE `+p.among+` AND %s AND %s`, tx.inOwnLane(), p.isSealed(tx))
		call := SealedCall{place: p}
		var stored string
		err := scan(tx.ctx, tx.conn.stream, q, func() error {
			call.Key = strings.Clone(vault.KeyOf(p.payload(stored)))
			if call.Key != "" {
				each(call)
			}
			return nil
		}, into(&call.id), into(&stored), into(&call.Size))
		if err != nil {
			return err
		}
	}
	return nil
}

// ResealCalls replaces the payloads of those of some calls that are still in their places with what reseal
// makes of each. It needs the mode Deploy, so that no one else is changing their rows.
func (tx *Tx) ResealCalls(calls []SealedCall, reseal func(c SealedCall, payload string) string) error {
	for _, p := range callPlaces {
		byID := map[string]SealedCall{}
		var ids []string
		for _, c := range calls {
			if c.place == p {
				byID[c.id] = c
				ids = append(ids, c.id)
			}
		}
		if ids == nil {
			continue
		}
		var id, stored string
		var updates []sql
		q := tx.sql(`SELECT CAST(`+p.id+` AS text), `+p.column+` FROM @`+p.table+` WHERE %s AND %s`, p.withIDs(tx, ids...), p.isSealed(tx))
		err := tx.scanEach(q, func() {
			payload := p.payload(stored)
			// A sealed payload is spelled the same inside JSON.
			if changed := strings.Replace(stored, payload, reseal(byID[id], payload), 1); changed != stored {
				updates = append(updates, tx.sql(`UPDATE @`+p.table+` SET `+p.column+` = %s WHERE %s AND `+p.column+` = %s`, tx.text(changed), p.withIDs(tx, id), tx.text(stored)))
			}
		}, into(&id), into(&stored))
		if err != nil {
			return err
		}
		tx.later(updates...)
	}
	return nil
}

func (p *callPlace) isSealed(tx *Tx) sql {
	pattern := "v1.%"
	if p.inState {
		pattern = `%"sent":"v1.%`
	}
	return compose(p.column+` LIKE %s`, tx.text(pattern))
}

func (p *callPlace) withIDs(tx *Tx, ids ...string) sql {
	if p.inState {
		return tx.inTexts(p.id, ids)
	}
	seqs := make([]int64, len(ids))
	for i, id := range ids {
		seqs[i], _ = strconv.ParseInt(id, 10, 64) // The database made it of a number.
	}
	return tx.inIntegers(p.id, seqs)
}

// payload returns the call's payload from what the column holds.
func (p *callPlace) payload(stored string) string {
	if !p.inState {
		return stored
	}
	var state State
	state.decode(stored)
	payload, _ := state.LastSent()
	return payload
}

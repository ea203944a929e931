package forecast

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/data/query"
)

// mostRecounted is how many records may be tested again for later firings, in all. A count costs at least perCount.
const mostRecounted, perCount = 200_000, 200

// count finds how many records a firing would take now. A where that fails takes none.
func (m *model) count(s *series) error {
	matches, err := query.Selection{Object: s.line.Def.Object, Where: s.where, Now: m.now, Zone: s.Zone}.Count(m.tx, m.deployed)
	if errors.Is(err, query.ErrBad) {
		matches, err = 0, nil
	}
	s.size = int(matches)
	return err
}

// date has each firing counted at its own time, if the where reads the clock and
// that can be afforded. If it cannot, the present matches stand for them all.
func (m *model) date(s *series, firings int) error {
	if firings == 0 || !s.where.UsesClock() {
		return nil
	}
	each := (mostRecounted-m.recounted)/firings - perCount
	if each > 0 {
		records, err := query.CountUpTo(m.tx, m.deployed, s.line.Def.Object, nil, int64(each))
		if err != nil {
			return err
		}
		if s.dated = int(records) < each; s.dated {
			m.recounted += firings * (int(records) + perCount)
			return nil
		}
	}
	m.chart.total(s.line.Flow).Estimated = true
	return nil
}

package store

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Scanning first finds, with no lock and no write, the records that differ from their images.
// Nearly always there are none. Notice then compares those again, and logs them.

const (
	// ScanOverlap is how far each look goes back before the last began, for the clocks of an application's machines.
	ScanOverlap = 5 * time.Second
	// scanPage is how many records are compared together.
	scanPage = 2000
)

// A ScanMark says which rows a look must read, by their changed_at.
type ScanMark struct {
	// Since is by the database's clock. Above is the highest value that needs no
	// second reading, which serves where the application's clock is behind that, or ahead.
	Since time.Time `json:"since"`
	Above time.Time `json:"above"`
}

// A PassCursor is a place in a pass, which goes through the rows and then, to find deletions, through the images.
type PassCursor struct {
	InImages bool   `json:"in_images,omitempty"`
	After    string `json:"after,omitempty"`
}

// A Look is what reading the recent rows has found.
type Look struct {
	// Differing has the records that differ from their images, in order of their changed_at.
	Differing []string
	// Highest is the highest changed_at that was read.
	Highest time.Time
}

// Look reads the rows from a mark on, and lists up to limit of those that differ. It needs a ChangedAt.
func (tx *Tx) Look(s *Scan, from ScanMark, limit int) (look Look, err error) {
	defer tx.OmitAllBut(s.object, s.needed())()
	times := map[string]time.Time{}
	visit := func(rows []*value.Row) error {
		differing, err := tx.differing(s, rows)
		for _, row := range rows {
			look.Highest = later(look.Highest, s.changedAtOf(row))
		}
		for _, row := range differing[:min(len(differing), limit-len(times))] {
			times[row.ID()] = s.changedAtOf(row)
			look.Differing = append(look.Differing, row.ID())
		}
		return err
	}
	for _, span := range spansFrom(from, tx.Now) {
		if err := tx.scanRecent(s, span, visit); err != nil {
			return look, err
		}
	}
	slices.SortStableFunc(look.Differing, func(a, b string) int { return times[a].Compare(times[b]) })
	return look, nil
}

// A timeSpan has the instants after one, up to another. A zero end is none.
type timeSpan struct{ after, upTo time.Time }

// spansFrom leaves out the rows that are dated well ahead, unless they are above the mark, or else each look would read them.
func spansFrom(mark ScanMark, now time.Time) []timeSpan {
	soon := now.Add(ScanOverlap)
	switch {
	case mark.Above.After(soon):
		return []timeSpan{{after: mark.Since, upTo: soon}, {after: mark.Above}}
	case mark.Above.Before(mark.Since):
		return []timeSpan{{after: mark.Above}}
	default:
		return []timeSpan{{after: mark.Since}}
	}
}

// scanRecent visits the rows whose changed_at is in a span. It asks for no order, which many rows with one time would make slow.
func (tx *Tx) scanRecent(s *Scan, span timeSpan, visit func([]*value.Row) error) error {
	o, f := s.object, s.ChangedAt()
	filter := []formula.Cond{{Op: formula.Greater, Field: formula.Path{f}, Value: value.NewDatetime(span.after)}}
	if !span.upTo.IsZero() {
		filter = append(filter, formula.Cond{Op: formula.LessOrEqual, Field: formula.Path{f}, Value: value.NewDatetime(span.upTo)})
	}
	where := tx.where(filter)
	if native, _ := tx.nativeTest(filter[0]); native.text == "" {
		// SQLite has times as text or numbers. A bound in the table's own spelling lets it use the index.
		if err := tx.findLayouts(o.Table, []*value.Field{f}); err != nil {
			return err
		}
		bound := o.NewRow()
		bound.Values[f.Index] = value.NewDatetime(span.after.Truncate(time.Second))
		where = compose(`%s >= %s AND %s`, columnIn("t", f.Column.Name), tx.nativeParam(tx.writtenField(bound, f), f.Column), where)
	}
	defer tx.planByCost()()
	return tx.scanRows(tx.conn.stream, o, compose(`SELECT %s FROM %s WHERE %s`, tx.selectList(o), tx.from(o), where), visit)
}

// differing returns the rows that differ from their images.
func (tx *Tx) differing(s *Scan, rows []*value.Row) (differing []*value.Row, err error) {
	seen, err := tx.seenImages(s, idsOf(rows))
	for _, row := range rows {
		if row.ID() != "" && s.image(row) != seen[row.ID()] {
			differing = append(differing, row)
		}
	}
	return differing, err
}

// PassPage compares the next page of a pass, and returns the records that differ. The cursor is zero again at the end.
func (tx *Tx) PassPage(s *Scan, cursor *PassCursor) (differing []string, err error) {
	rows, ids, err := tx.nextPage(s, cursor)
	if err != nil || rows == nil {
		return ids, err
	}
	rows, err = tx.differing(s, rows)
	return idsOf(rows), err
}

// nextPage returns the next rows with their ids, or else the ids of the next images that have no row.
func (tx *Tx) nextPage(s *Scan, cursor *PassCursor) (rows []*value.Row, ids []string, err error) {
	o := s.object
	if cursor.InImages {
		gone, err := tx.nextGone(s, cursor)
		return nil, gone, err
	}
	defer tx.OmitAllBut(o, s.needed())()
	after := formula.Cond{Op: formula.Greater, Field: formula.Path{o.ID()}, Value: value.NewText(cursor.After)}
	rows, more, err := tx.SelectPage(Query{Object: o, Filter: []formula.Cond{after}, Limit: scanPage})
	if err != nil {
		return nil, nil, err
	}
	rows = slices.DeleteFunc(rows, func(row *value.Row) bool { return row.ID() == "" })
	*cursor = PassCursor{InImages: true}
	if more && len(rows) > 0 {
		*cursor = PassCursor{After: rows[len(rows)-1].ID()}
	}
	return rows, idsOf(rows), checkKeys(o, rows)
}

func (tx *Tx) nextGone(s *Scan, cursor *PassCursor) ([]string, error) {
	restore := tx.planByKey()
	ids, err := tx.texts(tx.sql(`SELECT record FROM @seen WHERE scan = %s AND record > %s ORDER BY record LIMIT %s`,
		tx.integer(s.id), tx.text(cursor.After), number(scanPage)))
	restore()
	if err != nil {
		return nil, err
	}
	*cursor = PassCursor{}
	if len(ids) == scanPage {
		*cursor = PassCursor{InImages: true, After: ids[scanPage-1]}
	}
	return tx.missing(s.object, ids)
}

// missing returns those of the ids that have no record.
func (tx *Tx) missing(o *value.Object, ids []string) ([]string, error) {
	existing, err := tx.existing(o, ids)
	if err != nil || len(existing) == len(ids) {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return existing[id] }), tx.CheckVisible(o)
}

// checkKeys refuses rows, in order of key, of which two have the same. Only a view can have those.
func checkKeys(o *value.Object, rows []*value.Row) error {
	for i := 1; i < len(rows); i++ {
		if rows[i].ID() == rows[i-1].ID() {
			return Rejectedf("%s has several rows with the key %s, so Morrow cannot tell them apart", o.Table.TableName(), rows[i].ID())
		}
	}
	return nil
}

// eachPage visits every page of a whole pass, as nextPage gives them.
func (tx *Tx) eachPage(s *Scan, visit func(rows []*value.Row, ids []string) error) error {
	for cursor := (PassCursor{}); ; {
		rows, ids, err := tx.nextPage(s, &cursor)
		if err == nil {
			err = visit(rows, ids)
		}
		if err != nil || cursor == (PassCursor{}) {
			return err
		}
	}
}

// Notice logs how some records of a scanned object have changed. It first does so for
// the records that they point to, since an application most often writes those first.
func (tx *Tx) Notice(o *value.Object, ids []string) error { return tx.notice(o, ids, nil) }

func (tx *Tx) notice(o *value.Object, ids []string, from []*value.Field) error {
	s, err := tx.ScanOf(o)
	if s == nil || len(ids) == 0 {
		return err
	}
	tx.lockScan(o, true)
	for page := range slices.Chunk(ids, scanPage) {
		for len(page) > 0 {
			n, err := tx.Fitting(o, page)
			if err != nil {
				return err
			}
			if err := tx.noticePage(s, page[:n], from); err != nil {
				return err
			}
			page = page[n:]
		}
	}
	return nil
}

func (tx *Tx) noticePage(s *Scan, ids []string, from []*value.Field) error {
	rows, err := tx.rowsToCompare(s, ids)
	if err == nil && len(rows) < len(ids) {
		err = tx.CheckVisible(s.object)
	}
	if err != nil {
		return err
	}
	for _, ref := range s.fields {
		if ref.Type.Kind != value.Ref || slices.Contains(from, ref) {
			continue
		}
		var targets []string
		for _, row := range rows {
			if id := row.Get(ref).Text(); id != "" {
				targets = append(targets, id)
			}
		}
		slices.Sort(targets)
		if err := tx.noticeAny(ref.Type.Object, slices.Compact(targets), append(slices.Clip(from), ref)); err != nil {
			return err
		}
	}
	return comparer{tx: tx, scan: s}.compare(ids, rows)
}

// NoticeAny is Notice for records of which most likely none has changed. It takes no lock unless one has.
func (tx *Tx) NoticeAny(o *value.Object, ids []string) error { return tx.noticeAny(o, ids, nil) }

func (tx *Tx) noticeAny(o *value.Object, ids []string, from []*value.Field) error {
	s, err := tx.ScanOf(o)
	if s == nil || len(ids) == 0 {
		return err
	}
	rows, err := tx.rowsToCompare(s, ids)
	if err != nil {
		return err
	}
	seen, err := tx.seenImages(s, ids)
	if err != nil {
		return err
	}
	var differing []string
	for _, row := range rows {
		if s.image(row) != seen[row.ID()] {
			differing = append(differing, row.ID())
		}
		delete(seen, row.ID())
	}
	for _, id := range ids {
		if seen[id] != "" {
			differing = append(differing, id)
		}
	}
	return tx.notice(o, differing, from)
}

// rowsToCompare reads records with just the fields that a scan needs.
func (tx *Tx) rowsToCompare(s *Scan, ids []string) ([]*value.Row, error) {
	o := s.object
	defer tx.OmitAllBut(o, s.needed())()
	rows, err := tx.Select(Query{Object: o, Filter: []formula.Cond{{Op: formula.In, Field: formula.Path{o.ID()}, Value: value.NewTextList(ids)}}})
	if err != nil {
		return nil, err
	}
	return rows, checkKeys(o, rows)
}

// NoticeAll does a whole pass in this transaction, and returns how many pages that had.
func (tx *Tx) NoticeAll(s *Scan) (pages int, err error) {
	for cursor := (PassCursor{}); pages == 0 || cursor != (PassCursor{}); pages++ {
		differing, err := tx.PassPage(s, &cursor)
		if err == nil {
			err = tx.Notice(s.object, differing)
		}
		if err != nil {
			return pages, err
		}
	}
	return pages, nil
}

// LastSeen returns some records of a scanned object as the log leaves them, or nil for any other object.
func (tx *Tx) LastSeen(o *value.Object, ids []string) (map[string]*value.Row, error) {
	s, err := tx.ScanOf(o)
	if s == nil {
		return nil, err
	}
	images, err := tx.seenImages(s, ids)
	rows := make(map[string]*value.Row, len(images))
	for id, image := range images {
		rows[id], _ = tx.readImage(o, id, image)
	}
	return rows, err
}

// PreparedPrefix begins the name that a transaction gets when it is prepared for a two-phase commit.
const PreparedPrefix = "prepared "

// OpenTransactions names those that may yet commit a row which is dated before the present. SQLite cannot tell.
func (tx *Tx) OpenTransactions() ([]string, error) {
	q := tx.openTransactions()
	if q.text == "" {
		return nil, nil
	}
	defer tx.planByCost()()
	return tx.texts(q)
}

func (sqliteDialect) openTransactions() sql { return sql{} }

// Every transaction holds a lock on its virtual id from its start, and any user may see that.
// A prepared one holds none, but has its own view.
func (postgresDialect) openTransactions() sql {
	return raw(`SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
			WHERE locktype = 'virtualxid' AND virtualxid = virtualtransaction AND datname = current_database() AND pid <> pg_backend_pid()
		UNION ALL SELECT '` + PreparedPrefix + `' || transaction FROM pg_prepared_xacts WHERE database = current_database()`)
}

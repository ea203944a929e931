package store

// An export is kept in the database, in parts, so that every node can serve it.

// AddExportPart stores the next part of one attempt at a firing's file.
func (tx *Tx) AddExportPart(firing, attempt string, part int, content string) {
	tx.later(tx.sql(`INSERT INTO @exports (firing, attempt, part, content) VALUES (%s, %s, %s, %s)`,
		tx.text(firing), tx.text(attempt), tx.integer(int64(part)), tx.text(content)))
}

// DropExport removes what has been stored of a firing's file.
func (tx *Tx) DropExport(firing string) {
	tx.later(tx.sql(`DELETE FROM @exports WHERE firing = %s`, tx.text(firing)))
}

// ExportPart returns one part of a firing's file, counted from 0, or ErrNotFound past the last.
func (tx *Tx) ExportPart(f *Firing, part int) (content string, err error) {
	q := tx.sql(`SELECT content FROM @exports WHERE firing = %s AND attempt = %s AND part = %s`,
		tx.text(f.ID), tx.text(f.Plan.Attempt), tx.integer(int64(part)))
	err = tx.scanOne(q, into(&content))
	return content, err
}

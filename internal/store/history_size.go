package store

import (
	"strconv"
	"strings"
)

// HistorySize returns the bytes that the history of all environments takes, with its indexes.
func (tx *Tx) HistorySize() (int64, error) {
	tables := []string{"exports"}
	for _, t := range prunables {
		tables = append(tables, t.table)
	}
	return tx.sizeOf(tx, tables)
}

func (postgresDialect) sizeOf(tx *Tx, tables []string) (bytes int64, err error) {
	sizes := make([]sql, len(tables))
	for i, table := range tables {
		sizes[i] = compose(`pg_total_relation_size(CAST(%s AS regclass))`, tx.text(tx.prefix()+table))
	}
	err = tx.scanOne(compose(`SELECT %s`, join(" + ", sizes)), into(&bytes))
	return bytes, err
}

// sampledPages is the most pages of one table or index that are read to tell its size.
const sampledPages = 5000

// sizeOf must read pages to count them. So of a large tree it reads the first, and scales by the share that those are.
func (sqliteDialect) sizeOf(tx *Tx, tables []string) (bytes int64, err error) {
	names := make([]string, len(tables))
	for i, table := range tables {
		names[i] = tx.prefix() + table
	}
	trees, err := tx.texts(compose(`SELECT name FROM sqlite_schema WHERE rootpage > 0 AND %s`, tx.inTexts("tbl_name", names)))
	if err != nil {
		return 0, err
	}
	for _, tree := range trees {
		var (
			sample      treeSample
			path        string
			cells, size int64
		)
		q := compose(`SELECT path, ncell, pgsize FROM dbstat WHERE name = %s LIMIT %s`, tx.text(tree), number(sampledPages))
		if err := tx.scanEach(q, func() { sample.add(path, cells, size) }, into(&path), into(&cells), into(&size)); err != nil {
			return 0, err
		}
		bytes += sample.total()
	}
	return bytes, nil
}

// A treeSample is the first pages of a SQLite b-tree, in the order of a depth-first walk.
type treeSample struct {
	pages int
	bytes int64
	// route has the child taken at each level to reach the last page, and children how many each of those pages has.
	route    []string
	children []int64
}

// add takes a page by its path in dbstat, such as /01c/002/. That of an overflow page has a + in it.
func (s *treeSample) add(path string, cells, size int64) {
	s.pages++
	s.bytes += size
	if !strings.Contains(path, "+") {
		s.route = strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
		s.children = append(s.children[:len(s.route)], cells+1)
	}
}

// total returns the size of the whole tree.
func (s *treeSample) total() int64 {
	walked, share := 0.0, 1.0
	for level, child := range s.route {
		index, _ := strconv.ParseInt(child, 16, 64) // SQLite writes it in hexadecimal.
		share /= float64(s.children[level])
		walked += float64(index) * share
	}
	if s.pages < sampledPages || walked == 0 {
		return s.bytes
	}
	return int64(float64(s.bytes) / walked)
}

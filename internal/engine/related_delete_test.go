package engine_test

import (
	"fmt"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// schoolTables has seats on courses that have teachers. Both refs have the same foreign key, or with "" none.
func schoolTables(onDelete string) string {
	key := func(table string) string {
		if onDelete == "" {
			return ""
		}
		return "REFERENCES " + table + " ON DELETE " + onDelete
	}
	return `
		CREATE TABLE teacher (id text PRIMARY KEY, name text);
		CREATE TABLE course (id text PRIMARY KEY, title text, teacher text ` + key("teacher") + `);
		CREATE TABLE seat (id text PRIMARY KEY, course text ` + key("course") + `, touched integer DEFAULT 0, hall text);
		CREATE INDEX seat_by_course ON seat (course)`
}

const attachedSchool = `
{kind: object, name: teacher, table: APP.teacher}
---
{kind: object, name: course, table: APP.course, fields: {teacher: ref(teacher)}}
---
{kind: object, name: seat, table: APP.seat, fields: {course: ref(course)}}
---
{kind: object, name: seen, fields: {what: text}}
`

const ownSchool = `
{kind: object, name: teacher, fields: {name: text}}
---
{kind: object, name: course, fields: {title: text, teacher: ref(teacher)}}
---
{kind: object, name: seat, fields: {course: ref(course)}}
---
{kind: object, name: seen, fields: {what: text}}
`

const noticeLoss = `
---
kind: flow
name: lost
object: seat
trigger: {change: updated, if: record.course.title == null or record.course.teacher.name == null}
steps: [{create: seen, fields: {what: "${prior.course.title} ${prior.course.teacher.name}"}}]
`

// enrol gives the course c, of the teacher t, some seats.
func enrol(r *rig.Rig, seats int) {
	r.Exec(`INSERT INTO teacher (id, name) VALUES ('t', 'Ada')`,
		`INSERT INTO course (id, title, teacher) VALUES ('c', 'Knots', 't')`,
		`INSERT INTO seat (id, course) `+series(seats)+` SELECT 's' || n, 'c' FROM series`)
	r.Drain()
}

// execWithKeys runs a statement with foreign keys enforced, which SQLite must be asked for.
func execWithKeys(r *rig.Rig, url, statement string) {
	r.Exec(either(url, "PRAGMA foreign_keys = ON; ", "") + statement)
}

// expectSeen checks how many times the flows have noted each thing.
func expectSeen(t *testing.T, r *rig.Rig, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for _, what := range r.Rows("seen", "", "what") {
		got[what]++
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("seen %v, want %v", got, want)
	}
}

func TestDeletingARelatedRecordIsOneChange(t *testing.T) {
	// A cascade deletes the seats, which is no update.
	updates := map[string]int{"own": 3, "SET NULL": 3, "": 3, "CASCADE": 0}
	for key, n := range updates {
		for _, table := range []string{"course", "teacher"} {
			t.Run(key+" "+table, func(t *testing.T) {
				pgtest.OnBoth(t, func(t *testing.T, url string) {
					var r *rig.Rig
					if key == "own" {
						r = rig.New(t, url, ownSchool+noticeLoss)
					} else {
						r = rig.Application(t, url, schoolTables(key), attachedSchool+noticeLoss)
					}
					enrol(r, 3)
					execWithKeys(r, url, `DELETE FROM `+table)
					r.Drain()
					want := map[string]int{}
					if n > 0 {
						want["Knots Ada"] = n
					}
					expectSeen(t, r, want)
				})
			})
		}
	}
}

func TestADeletionIsOneChangeOverSeveralPages(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		const seats = 2*match.Page + 100
		r := rig.Application(t, url, schoolTables("SET NULL"), attachedSchool+noticeLoss)
		enrol(r, seats)
		// The id is used again before the log is read, which must not show in what came earlier.
		execWithKeys(r, url, `DELETE FROM course`)
		r.Exec(`INSERT INTO course (id, title) VALUES ('c', 'Sails')`)
		r.Drain()
		expectSeen(t, r, map[string]int{"Knots Ada": seats})
		if n := number(t, r, `SELECT count(*) FROM `+either(url, "morrow_changes", "changes")); n != 0 {
			t.Fatalf("%d rows are left in the log", n)
		}
	})
}

func TestADeletionIsOneChangeThoughATriggerStampsTheRow(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), schoolTables("SET NULL")+`;
		CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.touched = OLD.touched + 1; RETURN NEW; END$$;
		CREATE TRIGGER touch BEFORE UPDATE ON seat FOR EACH ROW EXECUTE FUNCTION touch()`, attachedSchool+noticeLoss)
	enrol(r, 3)
	r.Exec(`DELETE FROM course`)
	r.Drain()
	expectSeen(t, r, map[string]int{"Knots Ada": 3})
}

func TestADeletionStillCountsOnceTheForeignKeyIsDropped(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), schoolTables("SET NULL"), attachedSchool+noticeLoss)
	enrol(r, 3)
	r.Exec(`ALTER TABLE seat DROP CONSTRAINT seat_course_fkey`, `DELETE FROM course`)
	r.Drain()
	expectSeen(t, r, map[string]int{"Knots Ada": 3})
}

func TestADeletionIsSeenThoughItsIDIsUsedAgain(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, schoolTables(""), attachedSchool+noticeLoss)
		enrol(r, 3)
		r.Exec(`DELETE FROM course`, `INSERT INTO course (id, title, teacher) VALUES ('c', 'Sails', 't')`)
		r.Drain()
		expectSeen(t, r, map[string]int{"Knots Ada": 3})
	})
}

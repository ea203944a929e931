package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var scripts = []struct {
	postgres bool
	script   string
	want     []string
}{
	{true, "\uFEFF\\restrict k\n-- a; b\nSET a = ';';;\n/* c; /* d; */ e; */ SELECT \"f;\", E'g\\';', 'h\\' -- i\n;", []string{
		`1 \restrict k`, `3 SET a = ';'`, `4 SELECT "f;", E'g\';', 'h\'`}},
	{true, "DO $a$ x; $$ y; $a$; SELECT $1, a$b$; SELECT $$;$$", []string{"1 DO $a$ x; $$ y; $a$", "1 SELECT $1, a$b$", "1 SELECT $$;$$"}},
	{true, "CREATE FUNCTION f() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; SELECT 2; END; CREATE RULE r DO (a; b); c", []string{
		"1 CREATE FUNCTION f() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; SELECT 2; END", "1 CREATE RULE r DO (a; b)", "1 c"}},
	{true, "COPY t (a) FROM stdin;\r\nit's;\r\n\\.\r\nb;", []string{"1 COPY t (a) FROM stdin it's;\r\n", "4 b"}},
	{false, ".bail on\nCREATE TABLE [a;] (`b;`) /* /* */;\nCREATE TRIGGER t AFTER DELETE ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END; c", []string{
		"1 .bail on", "2 CREATE TABLE [a;] (`b;`)", "3 CREATE TRIGGER t AFTER DELETE ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END", "3 c"}},
}

func TestAScriptIsSplitIntoItsStatements(t *testing.T) {
	for _, c := range scripts {
		var got []string
		for _, s := range splitScript(c.script, c.postgres) {
			got = append(got, strings.TrimRight(fmt.Sprintf("%d %s %s", s.line, s.text, s.rows), " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q\n got %q\nwant %q", c.script, got, c.want)
		}
	}
}

func FuzzSplitScript(f *testing.F) {
	for _, c := range scripts {
		f.Add(c.script, c.postgres)
	}
	f.Fuzz(func(t *testing.T, script string, postgres bool) {
		rest := script
		for _, s := range splitScript(script, postgres) {
			at := strings.Index(rest, s.text)
			if at < 0 || s.text == "" || s.line > strings.Count(script, "\n")+1 {
				t.Fatalf("%q, on line %d, is no later part of the script", s.text, s.line)
			}
			rest = rest[at+len(s.text):]
		}
	})
}

package tabular

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

func FuzzRead(f *testing.F) {
	for _, file := range savedFiles {
		f.Add(file, false)
	}
	f.Add("signed_at;seats;active\nMon, 3 Apr 27 9:00 PM +2;($1 234);Yes", true)
	f.Fuzz(func(t *testing.T, file string, flags bool) {
		var options Options
		if flags {
			options = Options{DateOrder: "dmy", Decimal: "comma"}
		}
		_, _ = exercise(t, file, options) // A refusal is as good as records.
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(savedFiles["JSON"])
	f.Add(savedFiles["JSON Lines"])
	f.Add(`[{"id": 7, "seats": 1e3, "active": "no", "signed_at": "2027-03-31T09:00:00+02:00"}, {"name": "]},{\"\\"}]`)
	f.Fuzz(func(t *testing.T, file string) {
		n, err := exercise(t, file, Options{Format: "json"})
		var whole []map[string]json.RawMessage
		if err != nil || json.Unmarshal([]byte(file), &whole) != nil {
			return
		}
		if filled := slices.DeleteFunc(slices.Clone(whole), func(r map[string]json.RawMessage) bool { return len(r) == 0 }); n < len(filled) || n > len(whole) {
			t.Fatalf("%d records were read of %d", n, len(whole))
		}
	})
}

// FuzzWorkbook changes one part of a workbook, or else the archive itself.
func FuzzWorkbook(f *testing.F) {
	sound := workbookParts(`name="A"`, grid("id|end_date|amount|signed_at",
		"a|"+styled(1, "46477")+"|"+styled(3, "1E3")+"|"+styled(2, "46477.375"), `<c r="A3" t="s"><v>1</v></c>|<c t="e"><v>#N/A</v></c>|<c><f>1+1</f><v>2</v></c>`))
	names := slices.Sorted(maps.Keys(sound))
	for i, name := range names {
		f.Add(uint8(i), sound[name])
	}
	f.Add(uint8(len(names)), zipped(sound, zip.Deflate))
	f.Fuzz(func(t *testing.T, part uint8, text string) {
		if i := int(part) % (len(names) + 1); i < len(names) {
			parts := maps.Clone(sound)
			parts[names[i]] = text
			text = zipped(parts, zip.Store)
		}
		_, _ = exercise(t, text, Options{})
	})
}

// exercise counts a file's records. Any file gives records in order or a refusal, however its bytes arrive.
func exercise(t *testing.T, file string, options Options) (n int, err error) {
	if _, err := Infer(strings.NewReader(file), "thing", options); err != nil && !errors.Is(err, store.ErrRejected) {
		t.Fatalf("inferring: not a refusal: %v", err)
	}
	line := 0
	for in, err := range Read(strings.NewReader(file), contract, options) {
		if _, placed := errors.AsType[*records.InputError](err); err != nil {
			if !placed || !errors.Is(err, store.ErrRejected) {
				t.Fatalf("not a refusal: %v", err)
			}
			return n, err
		}
		if in.LeftOut != "" {
			continue
		}
		if len(in.Names) != len(in.Values) || in.Place < max(line, 1) {
			t.Fatalf("after line %d: %+v", line, in)
		}
		n, line = n+1, in.Place
	}
	whole, _ := read(strings.NewReader(file), options)
	if trickled, _ := read(iotest.OneByteReader(strings.NewReader(file)), options); !slices.Equal(whole, trickled) {
		t.Fatalf("at once it gives %q, and a byte at a time %q", whole, trickled)
	}
	return n, nil
}

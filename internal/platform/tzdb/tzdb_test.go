package tzdb

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestEveryBuiltInZoneLoads(t *testing.T) {
	release, err := Unpack(packed)
	if err != nil || release.Version != BuiltInVersion() || Newer("2026f", release.Version) || len(release.Files) < 590 {
		t.Fatalf("got %v, version %q", err, BuiltInVersion())
	}
	for name, file := range release.Files {
		if _, err := time.LoadLocationFromTZData(name, file); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	again, err := Unpack(release.Pack())
	if err != nil || !maps.EqualFunc(again.Files, release.Files, bytes.Equal) {
		t.Errorf("packing changed it: %v", err)
	}
	if _, err := Unpack(packed[:len(packed)/2]); err == nil {
		t.Error("half of it was accepted")
	}
}

func TestTheMachinesReleaseIsUsedOnlyIfNewer(t *testing.T) {
	tokyo := string(BuiltIn().Files["Asia/Tokyo"])
	const link = "\nL America/Vancouver Canada/Pacific\n"
	for name, c := range map[string]struct {
		files map[string]string
		used  bool
	}{
		"newer":          {map[string]string{"tzdata.zi": "# version 2999a" + link}, true},
		"newer on macOS": {map[string]string{"+VERSION": "2999a\n", "Canada/Pacific": tokyo}, true},
		"the same":       {map[string]string{"tzdata.zi": "# version " + BuiltInVersion() + link}, false},
		"older":          {map[string]string{"tzdata.zi": "# version 2025b" + link}, false},
		"no version":     {map[string]string{"tzdata.zi": "# version unknown" + link}, false},
		"damaged":        {map[string]string{"+VERSION": "2999a", "Asia/Seoul": tokyo[:50]}, false},
	} {
		folder := t.TempDir()
		maps.Copy(c.files, map[string]string{"America/Vancouver": tokyo, "right/UTC": tokyo, "localtime": tokyo, "SECURITY": "words"})
		for path, text := range c.files {
			path = filepath.Join(folder, path)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		t.Setenv("ZONEINFO", folder)
		got := NewerOnMachine()
		if (got != nil) != c.used {
			t.Errorf("%s: used is %t", name, got != nil)
		}
		if got == nil {
			continue
		}
		want := maps.Clone(BuiltIn().Files)
		want["America/Vancouver"] = []byte(tokyo)
		want["Canada/Pacific"] = []byte(tokyo)
		if got.Version != "2999a" || !maps.EqualFunc(got.Files, want, bytes.Equal) {
			t.Errorf("%s: got version %s, with %d zones", name, got.Version, len(got.Files))
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add((&Release{Version: "2026a", Files: map[string][]byte{"A": []byte("x"), "B": []byte("x")}}).Pack())
	f.Fuzz(func(t *testing.T, packed []byte) {
		release, err := Unpack(packed)
		if err != nil {
			return
		}
		if again, err := Unpack(release.Pack()); err != nil || !maps.EqualFunc(again.Files, release.Files, bytes.Equal) {
			t.Errorf("packing changed it: %v", err)
		}
	})
}

func BenchmarkUnpack(b *testing.B) {
	for b.Loop() {
		if _, err := Unpack(packed); err != nil {
			b.Fatal(err)
		}
	}
}

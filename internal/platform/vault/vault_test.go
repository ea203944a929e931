package vault

import (
	"encoding/base64"
	"encoding/hex"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

const hexKey = "fbfffe030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v; want an error with %q", err, part)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	v := Ephemeral()
	for _, plain := range []string{"", "sk_live_1", "\x00\xff ünï\n", strings.Repeat("long", 5000)} {
		sealed := must(v.Seal("production/a", plain))
		if got, err := v.Open("production/a", sealed); err != nil || got != plain {
			t.Errorf("got %q, %v; want %q", got, err, plain)
		}
		if sealed == must(v.Seal("production/a", plain)) {
			t.Errorf("%q seals the same way twice", plain)
		}
	}
}

// Databases hold sealed secrets and receivers hold signing secrets, so neither may ever change.
func TestFormatsAreStable(t *testing.T) {
	v := must(FromKey(hexKey))
	if got, err := v.Open("production/stripe", "v1.0f291002.yJAzrYCcldaRiVoQqTnx6drVQ_6QcSGl21jkq_7mSChIBNVRTg"); err != nil || got != "sk_test_1" {
		t.Errorf("got %q, %v", got, err)
	}
	signing := must(v.Signing("production"))
	if signing != "whsec_T157xCjG0MZ6ArMHRHVt1tvgPg6hRh2nMfS3kIXZgOQ=" {
		t.Errorf("got %s", signing)
	}
	if signing == must(v.Signing("sandbox")) || signing == must(Ephemeral().Signing("production")) {
		t.Error("environments or keys share a signing secret")
	}
}

func TestKeySpellings(t *testing.T) {
	raw, want := must(hex.DecodeString(hexKey)), must(must(FromKey(hexKey)).Signing("x"))
	for _, text := range []string{
		strings.ToUpper(hexKey), " " + base64.StdEncoding.EncodeToString(raw) + "\r\n", base64.RawURLEncoding.EncodeToString(raw),
	} {
		if must(must(FromKey(text)).Signing("x")) != want {
			t.Errorf("%q is read as another key", text)
		}
	}
	for _, text := range []string{"", "hunter2", hexKey[2:], hexKey + "00"} {
		_, err := FromKey(text)
		wantError(t, err, "MORROW_KEY", "openssl rand")
	}
}

func TestOpenRefusesWhatWasChanged(t *testing.T) {
	v := Ephemeral()
	sealed := must(v.Seal("production/a", "secret"))
	_, err := v.Open("sandbox/a", sealed)
	wantError(t, err, "sandbox/a", "another name or environment")
	for i := range len(sealed) - 1 { // The last letter of base64 has bits to spare.
		for _, changed := range []string{sealed[:i], sealed[:i] + string(sealed[i]^1) + sealed[i+1:]} {
			if got, err := v.Open("production/a", changed); err == nil {
				t.Errorf("%q opens as %q", changed, got)
			}
		}
	}
}

func TestOpenExplainsTheKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "morrow.key")
	sealed, v := must(Ephemeral().Seal("a", "secret")), FromFile(path)
	_, err := v.Open("a", sealed)
	wantError(t, err, "missing", "MORROW_KEY", path)
	if _, err := os.Stat(path); err == nil {
		t.Error("Open made a key")
	}

	own := must(FromFile(path).Seal("a", "secret"))
	if _, err := v.Open("a", own); err != nil {
		t.Errorf("a key made since the miss is not found: %v", err)
	}
	_, err = v.Open("a", sealed)
	wantError(t, err, "another key", "MORROW_KEY", path)
	_, err = must(FromKey(hexKey)).Open("a", sealed)
	wantError(t, err, "MORROW_KEY is another key")
}

func TestRacingVaultsAgreeOnOneKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "morrow.key")
	secrets := make([]string, 16)
	var group sync.WaitGroup
	for i := range secrets {
		group.Go(func() { secrets[i] = must(FromFile(path).Signing("production")) })
	}
	group.Wait()
	asVariable := must(FromKey(string(must(os.ReadFile(path)))))
	if got := slices.Compact(secrets); len(got) != 1 || got[0] != must(asVariable.Signing("production")) {
		t.Errorf("got several keys: %v", got)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("drafts are left behind: %v", files)
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key's mode is %v", mode)
	}
}

func TestDamagedKeyFileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "morrow.key")
	if err := os.WriteFile(path, []byte("half a ke"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := FromFile(path).Seal("a", "secret")
	wantError(t, err, "damaged", path)
	if got := string(must(os.ReadFile(path))); got != "half a ke" {
		t.Errorf("the file now holds %q", got)
	}
	_, err = FromFile(filepath.Join(path, "under a file")).Signing("production")
	wantError(t, err, "MORROW_KEY")
}

func TestAVaultFollowsItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "morrow.key")
	if err := os.WriteFile(path, []byte(hexKey), 0o600); err != nil {
		t.Fatal(err)
	}
	running, rotating := FromFile(path), FromFile(path)
	sealed := must(running.Seal("a", "secret"))
	if err := rotating.AddKey(); err != nil {
		t.Fatal(err)
	}
	ids := must(rotating.Keys())
	if len(ids) != 2 || KeyOf(must(rotating.Seal("a", "secret"))) != ids[0] {
		t.Fatalf("of the keys %v, the oldest must seal until another is named", ids)
	}
	resealed := must(rotating.SealingWith(ids[1]).Reseal("a", sealed))
	if KeyOf(resealed) != ids[1] {
		t.Errorf("got %s", resealed)
	}
	newest := strings.Fields(string(must(os.ReadFile(path))))[1]
	if err := os.WriteFile(path, []byte(newest), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, v := range []*Vault{running, must(FromKey(hexKey + ", " + newest))} {
		if must(v.Open("a", resealed))+must(v.Open("a", sealed)) != "secretsecret" {
			t.Error("the secret has changed")
		}
	}
}

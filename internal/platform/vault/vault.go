package vault

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"sync"
)

// A Vault seals and opens secrets with one key. It is safe for concurrent use.
type Vault struct {
	// path is the key file, or "" if the key was given.
	path string

	mu  sync.Mutex
	key *key
}

// FromKey returns a vault for the value of MORROW_KEY: 32 bytes as base64 or hex.
func FromKey(text string) (*Vault, error) {
	k, ok := parseKey(text)
	if !ok {
		return nil, errors.New("MORROW_KEY must be " + keyAdvice)
	}
	return &Vault{key: k}, nil
}

// FromFile returns a vault whose key is read from path when first needed. If there
// is no such file, Seal and Signing make it.
func FromFile(path string) *Vault { return &Vault{path: path} }

// Ephemeral returns a vault with a random key that is kept nowhere.
func Ephemeral() *Vault { return &Vault{key: randomKey()} }

// A sealed secret is the format's version, the key's id, and then the nonce,
// ciphertext and tag of AES-256-GCM.
var sealedPattern = regexp.MustCompile(`^v1\.([0-9a-f]{8})\.([\w-]+)$`)

// Seal encrypts plain. The context says whose secret it is, as in
// "production/stripe", and Open must be given the same.
func (v *Vault) Seal(context, plain string) (string, error) {
	k, err := v.load(true)
	if err != nil {
		return "", err
	}
	data := k.cipher().Seal(nil, nil, []byte(plain), []byte(context))
	return "v1." + k.id() + "." + base64.RawURLEncoding.EncodeToString(data), nil
}

// Open decrypts what Seal returned for the same context.
func (v *Vault) Open(context, sealed string) (string, error) {
	parts := sealedPattern.FindStringSubmatch(sealed)
	if parts == nil {
		return "", fmt.Errorf("the secret %s is damaged, or was stored by a newer Morrow; set it again", context)
	}
	k, err := v.load(false)
	if err != nil {
		return "", err
	}
	if k == nil || k.id() != parts[1] {
		return "", fmt.Errorf("the secret %s was sealed with the key %s, but %s, or set the secret again", context, parts[1], v.mismatch(k))
	}
	data, err := base64.RawURLEncoding.DecodeString(parts[2])
	if err == nil {
		data, err = k.cipher().Open(nil, nil, data, []byte(context))
	}
	if err != nil {
		return "", fmt.Errorf("the secret %s is damaged, or was copied from another name or environment; set it again", context)
	}
	return string(data), nil
}

// mismatch says what the vault has in place of the key that is needed, and what to do about it.
func (v *Vault) mismatch(have *key) string {
	switch {
	case have == nil:
		return fmt.Sprintf("the key is missing: MORROW_KEY is not set and there is no file %s; restore either", v.path)
	case v.path == "":
		return fmt.Sprintf("MORROW_KEY is another key (%s); set it to the first, unset it if that is in the key file", have.id())
	default:
		return fmt.Sprintf("%s holds another key (%s); put the first in that file or in MORROW_KEY", v.path, have.id())
	}
}

// Signing returns the Standard Webhooks secret that signs an environment's calls.
// It is derived from the key, so nodes that share the key agree on it.
func (v *Vault) Signing(env string) (string, error) {
	k, err := v.load(true)
	if err != nil {
		return "", err
	}
	return "whsec_" + base64.StdEncoding.EncodeToString(k.derive("signing/"+env)), nil
}

// load returns the key, which is nil only if its file is missing and create is
// false. A miss is not remembered, since another process may yet make the file.
func (v *Vault) load(create bool) (*key, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.key != nil {
		return v.key, nil
	}
	var err error
	v.key, err = readKey(v.path)
	if v.key != nil || err != nil || !create {
		return v.key, err
	}
	if err := createKey(v.path); err != nil {
		return nil, fmt.Errorf("cannot make the key file %s: %w; set MORROW_KEY instead, to %s", v.path, err, keyAdvice)
	}
	v.key, err = readKey(v.path)
	if v.key == nil && err == nil {
		err = fmt.Errorf("the key file %s leads nowhere; restore it, or set MORROW_KEY", v.path)
	}
	return v.key, err
}

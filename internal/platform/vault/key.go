package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

const (
	keySize   = 32
	keyAdvice = "32 bytes as base64 or hex; make one with: openssl rand -base64 32"
)

// A key is never used as it is: each purpose gets a key of its own, derived from it.
type key struct {
	bytes []byte
	// id is a fingerprint that tells keys apart without revealing them.
	id string
}

func newKey(bytes []byte) *key {
	k := &key{bytes: bytes}
	k.id = hex.EncodeToString(k.derive("id")[:4])
	return k
}

func randomKey() *key {
	bytes := make([]byte, keySize)
	rand.Read(bytes)
	return newKey(bytes)
}

// parseKeys reads one key or more, between commas or white space.
func parseKeys(text string) (keys []*key, ok bool) {
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		k, ok := parseKey(field)
		if !ok {
			return nil, false
		}
		if find(keys, k.id) == nil {
			keys = append(keys, k)
		}
	}
	return keys, keys != nil
}

func parseKey(text string) (*key, bool) {
	text = strings.TrimRight(text, "=")
	for _, decode := range []func(string) ([]byte, error){
		hex.DecodeString, base64.RawStdEncoding.DecodeString, base64.RawURLEncoding.DecodeString,
	} {
		if raw, err := decode(text); err == nil && len(raw) == keySize {
			return newKey(raw), true
		}
	}
	return nil, false
}

// find returns the key that has an id, or nil.
func find(keys []*key, id string) *key {
	if i := slices.IndexFunc(keys, func(k *key) bool { return k.id == id }); i >= 0 {
		return keys[i]
	}
	return nil
}

func idsOf(keys []*key) (ids []string) {
	for _, k := range keys {
		ids = append(ids, k.id)
	}
	return ids
}

func (k *key) text() string { return base64.StdEncoding.EncodeToString(k.bytes) }

func (k *key) derive(purpose string) []byte {
	derived, _ := hkdf.Key(sha256.New, k.bytes, nil, "morrow/"+purpose, keySize) // Fails only for other sizes.
	return derived
}

func (k *key) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k.derive("seal"))    // Fails only for other sizes.
	aead, _ := cipher.NewGCMWithRandomNonce(block) // Fails only for other ciphers.
	return aead
}

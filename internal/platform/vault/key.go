package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strings"
)

const (
	keySize   = 32
	keyAdvice = "32 bytes as base64 or hex; make one with: openssl rand -base64 32"
)

// A key is never used as it is: each purpose gets a key of its own, derived from it.
type key [keySize]byte

func randomKey() *key {
	var k key
	rand.Read(k[:])
	return &k
}

func parseKey(text string) (*key, bool) {
	text = strings.TrimRight(strings.TrimSpace(text), "=")
	for _, decode := range []func(string) ([]byte, error){
		hex.DecodeString, base64.RawStdEncoding.DecodeString, base64.RawURLEncoding.DecodeString,
	} {
		if raw, err := decode(text); err == nil && len(raw) == keySize {
			return (*key)(raw), true
		}
	}
	return nil, false
}

func (k *key) derive(purpose string) []byte {
	derived, _ := hkdf.Key(sha256.New, k[:], nil, "morrow/"+purpose, keySize) // Fails only for other sizes.
	return derived
}

// id returns a fingerprint that tells keys apart without revealing them.
func (k *key) id() string { return hex.EncodeToString(k.derive("id")[:4]) }

func (k *key) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k.derive("seal"))    // Fails only for other sizes.
	aead, _ := cipher.NewGCMWithRandomNonce(block) // Fails only for other ciphers.
	return aead
}

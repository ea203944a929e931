package access

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/morrow-engine/morrow/internal/store"
)

// The bounds of a password, in characters.
const (
	ShortestPassword = 12
	LongestPassword  = 256
)

const (
	// maxHashing bounds how many passwords are hashed at once, and so the memory that logins take.
	maxHashing  = 2
	hashingWait = 10 * time.Second

	costFormat = "m=%d,t=%d,p=%d"
	hashPrefix = "$argon2id$v=19$"
)

// hashParams are the Argon2 cost and salt of one password. They are stored with the hash, so that the
// cost can rise later.
type hashParams struct {
	kibibytes, passes uint32
	threads           uint8
	salt              []byte
}

func newHashParams() hashParams {
	return hashParams{kibibytes: 19 << 10, passes: 2, threads: 1, salt: []byte(rand.Text())}
}

func parseHashParams(hashed string) (r hashParams, ok bool) {
	parts := strings.Split(strings.TrimPrefix(hashed, hashPrefix), "$")
	if len(parts) != 3 {
		return r, false
	}
	_, badCost := fmt.Sscanf(parts[0], costFormat, &r.kibibytes, &r.passes, &r.threads)
	salt, badSalt := base64.RawStdEncoding.DecodeString(parts[1])
	r.salt = salt
	return r, badCost == nil && badSalt == nil && r.passes > 0 && r.threads > 0
}

// argon2Hash hashes a password into the standard Argon2 string, which other programs can read.
func (g *Gate) argon2Hash(ctx context.Context, r hashParams, password string) (string, error) {
	select {
	case g.hashing <- struct{}{}:
		defer func() { <-g.hashing }()
	case <-time.After(hashingWait):
		return "", store.Mark(errors.New("too many are logging in just now; try again"), store.ErrBusy)
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Normalise, because keyboards encode the same accented letter in different ways.
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), r.salt, r.passes, r.kibibytes, r.threads, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashPrefix+costFormat+"$%s$%s", r.kibibytes, r.passes, r.threads, encode(r.salt), encode(key)), nil
}

func (g *Gate) hashPassword(ctx context.Context, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < ShortestPassword || n > LongestPassword {
		return "", store.Rejectedf("a password has %d to %d characters", ShortestPassword, LongestPassword)
	}
	return g.argon2Hash(ctx, newHashParams(), password)
}

// passwordMatches reports whether password has the given hash. It does the same work when there is no
// hash, so that timing does not reveal who is a user.
func (g *Gate) passwordMatches(ctx context.Context, hashed, password string) (bool, error) {
	r, ok := parseHashParams(hashed)
	if !ok {
		r = newHashParams()
	}
	again, err := g.argon2Hash(ctx, r, password)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hashed)) == 1, err
}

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
	// mostHashing bounds the memory that hashing takes, however many try to log in.
	mostHashing = 2
	hashingWait = 10 * time.Second

	costFormat = "m=%d,t=%d,p=%d"
	hashPrefix = "$argon2id$v=19$"
)

// A recipe is how one password was hashed. It is kept with the hash, so that the cost can rise later.
type recipe struct {
	kibibytes, passes uint32
	threads           uint8
	salt              []byte
}

func newRecipe() recipe { return recipe{19 << 10, 2, 1, []byte(rand.Text())} }

func parseRecipe(hashed string) (r recipe, ok bool) {
	parts := strings.Split(strings.TrimPrefix(hashed, hashPrefix), "$")
	if len(parts) != 3 {
		return r, false
	}
	_, badCost := fmt.Sscanf(parts[0], costFormat, &r.kibibytes, &r.passes, &r.threads)
	salt, badSalt := base64.RawStdEncoding.DecodeString(parts[1])
	r.salt = salt
	return r, badCost == nil && badSalt == nil && r.passes > 0 && r.threads > 0
}

// cook returns a hash in the usual form, which other programs can read.
func (g *Gate) cook(ctx context.Context, r recipe, password string) (string, error) {
	select {
	case g.hashing <- struct{}{}:
		defer func() { <-g.hashing }()
	case <-time.After(hashingWait):
		return "", store.Mark(errors.New("too many are logging in just now; try again"), store.ErrBusy)
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Keyboards differ in how they spell one accented letter.
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), r.salt, r.passes, r.kibibytes, r.threads, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashPrefix+costFormat+"$%s$%s", r.kibibytes, r.passes, r.threads, encode(r.salt), encode(key)), nil
}

func (g *Gate) hashPassword(ctx context.Context, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < ShortestPassword || n > LongestPassword {
		return "", store.Rejectedf("a password has %d to %d characters", ShortestPassword, LongestPassword)
	}
	return g.cook(ctx, newRecipe(), password)
}

// matches takes as long where there is no hash, so that the time does not tell who is a user.
func (g *Gate) matches(ctx context.Context, hashed, password string) (bool, error) {
	r, ok := parseRecipe(hashed)
	if !ok {
		r = newRecipe()
	}
	again, err := g.cook(ctx, r, password)
	return err == nil && subtle.ConstantTimeCompare([]byte(again), []byte(hashed)) == 1, err
}

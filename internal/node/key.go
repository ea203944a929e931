package node

import (
	"errors"
	"os"
	"os/user"
	"path/filepath"

	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// Vault returns the vault of a database's secrets. Its key is the one given, or
// else in the file given, or else in the usual file. It also returns that file, if any.
func Vault(db, key, file string) (_ *vault.Vault, path string, err error) {
	switch {
	case key != "":
		v, err := vault.FromKey(key)
		return v, "", err
	case file != "":
	case store.IsPostgres(db):
		if file, err = userKeyFile(); err != nil {
			return nil, "", err
		}
	default:
		file = db + ".key"
	}
	// The file is read only when it is needed, and a program may have changed folder by then.
	path, err = filepath.Abs(file)
	return vault.FromFile(path), path, err
}

func userKeyFile() (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		// A service is often started without HOME.
		account, err := user.Current()
		if err != nil || account.HomeDir == "" {
			return "", errors.New("this user has no folder for the key to the secrets; set MORROW_KEY or MORROW_KEY_FILE")
		}
		folder = filepath.Join(account.HomeDir, ".config")
	}
	return filepath.Join(folder, "morrow", "key"), nil
}

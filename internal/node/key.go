package node

import (
	"errors"
	"os"
	"os/user"
	"path/filepath"

	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// Vault returns the vault for a database's secrets. It uses key if that is set, or else file, or else
// the default key file. path is the key file in use, if any.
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

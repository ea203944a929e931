// Pack writes a zoneinfo folder to standard output, in the form that package tzdb builds in.
// CONTRIBUTING.md has the steps.
package main

import (
	"log"
	"os"

	"github.com/morrow-engine/morrow/internal/platform/tzdb"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack FOLDER")
	}
	release, err := tzdb.ReadFolder(os.DirFS(os.Args[1]))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.Write(release.Pack()); err != nil {
		log.Fatal(err)
	}
}

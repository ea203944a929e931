// Morrow runs flows when records change, or when their time comes.
// Run "morrow help" for its commands.
package main

import (
	"os"

	"github.com/morrow-engine/morrow/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

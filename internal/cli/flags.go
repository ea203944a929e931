package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/ops/tabular"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	chosen *string
	words  []string
}

func (c choice) String() string { return *c.chosen }

func (c choice) Type() string { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	for _, allowed := range c.words {
		if strings.EqualFold(word, allowed) {
			*c.chosen = allowed
			return nil
		}
	}
	return errors.New("choose from " + strings.Join(c.words, ", "))
}

// addFileFlags adds the flags that say where a file's columns are.
func addFileFlags(cmd *cobra.Command, options *tabular.Options) {
	flags := cmd.Flags()
	flags.Var(choice{&options.Format, tabular.Formats}, "input-format", "the file's format (default: its content decides)")
	flags.StringVar(&options.Encoding, "encoding", "", "the file's encoding if it is not Unicode, such as windows-1252")
	flags.StringVar(&options.Sheet, "sheet", "", "the name of a workbook's sheet (default: the only one whose header names fields)")
	flags.StringSliceVar(&options.Ignore, "ignore", nil, "the columns to leave out")
	flags.StringSliceVar(&options.Rename, "rename", nil, "HEADING=FIELD, for a column that goes to a field of another name")
}

// addRollout adds the flags of a command that deploys.
func addRollout(cmd *cobra.Command, r *api.Rollout) {
	cmd.Flags().BoolVar(&r.DryRun, "dry-run", false, "print the plan, with the timers that it would arm, move and cancel, and change nothing")
	cmd.Flags().BoolVar(&r.RunPast, "run-past", false, "also arm the records whose time has passed")
	cmd.Flags().BoolVar(&r.AllowDataLoss, "allow-data-loss", false, "let a field be dropped or retyped")
}

// versionFlags pick a version of the definition that an argument names.
type versionFlags struct {
	kind   string
	number uint
}

func (v *versionFlags) addKind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&v.kind, "kind", "", "which is meant, where an object or a calendar shares its name")
}

func (v *versionFlags) addNumber(cmd *cobra.Command) {
	cmd.Flags().UintVar(&v.number, "version", 0, "the version's number (default the latest)")
}

func (v *versionFlags) query() map[string]string {
	return map[string]string{"kind": v.kind, "version": optional(v.number)}
}

// optional returns a number as a parameter, which 0 leaves out.
func optional(n uint) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(n), 10)
}

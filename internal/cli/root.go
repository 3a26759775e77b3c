// Package cli is heldout's command line: flags and printing, with a file for
// each command. The work itself is left to the packages that it calls.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"heldout/harness/codabench"
)

// The headings of the help text.
const (
	groupStart   = "start"
	groupData    = "data"
	groupResults = "results"
	groupText    = "text"
	groupServer  = "server"
	groupClient  = "client"
)

// commands holds the constructor of each top-level command, added by its file.
var commands []func() *cobra.Command

func register(constructors ...func() *cobra.Command) { commands = append(commands, constructors...) }

// Main runs one command and returns its exit status: 0 for success, 1 for a
// refusal or failure, 2 for a wrong call.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	limitGarbage()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C ends a command that is slow to notice the first.
	context.AfterFunc(ctx, stop)

	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)

	var failed failure
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "interrupted")
		return 1
	case errors.As(err, &failed) && !errors.As(err, new(usageError)):
		// Whoever can run a scorer from here owns it, and may read its log.
		fmt.Fprintln(stderr, codabench.Reported(err))
		return 1
	default:
		fmt.Fprintf(stderr, "%v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return 2
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "heldout",
		Short: "Score predictions on hidden data and rank them",
		Long: "heldout scores predictions on hidden data and ranks them.\n" +
			"To see all of it at once, run: heldout demo",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddGroup(
		&cobra.Group{ID: groupStart, Title: "Look around:"},
		&cobra.Group{ID: groupData, Title: "Make a bundle and predict:"},
		&cobra.Group{ID: groupResults, Title: "Score and compare:"},
		&cobra.Group{ID: groupText, Title: "Make code-switched text:"},
		&cobra.Group{ID: groupServer, Title: "Host a competition:"},
		&cobra.Group{ID: groupClient, Title: "Take part in one:"},
	)
	for _, construct := range commands {
		cmd := construct()
		separateFailures(cmd)
		root.AddCommand(cmd)
	}
	return root
}

// failure is an error from a command's work. Any other error comes from
// cobra's reading of the call.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// usageError is a wrong call that only the command itself can recognise.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func separateFailures(cmd *cobra.Command) {
	run := cmd.RunE
	if run == nil {
		// Left alone, cobra answers a mistyped subcommand with help and status 0.
		run = func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("unknown command %q for %q", args[0], cmd.CommandPath())
			}
			return cmd.Help()
		}
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := run(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
	for _, child := range cmd.Commands() {
		separateFailures(child)
	}
}

// jsonFlag adds --json, which every command that prints results takes.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the result as JSON")
}

func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// notef writes a line to standard error, which keeps standard output for results.
func notef(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
}

package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"heldout/harness"
	"heldout/harness/report"
	"heldout/harness/score"
)

func init() { register(newScoreCommand) }

func newScoreCommand() *cobra.Command {
	var s scoring
	var plot string
	cmd := &cobra.Command{
		Use:     "score DIR|SOLUTION.csv FILE...",
		GroupID: groupResults,
		Short:   "Score prediction files in depth",
		Long: "Score shows each file's metrics with 95% intervals on every split, then its labels,\n" +
			"confusions and slices. It scores against a bundle, or against a bare Kaggle\nsolution file with --metric.",
		Example: "  heldout score cspref run.csv --by lang\n" +
			"  heldout score solution.csv run.csv --metric macro-f1,accuracy --group speaker",
		Args: cobra.MinimumNArgs(2),
	}
	cmd.Flags().StringSliceVar(&s.bare.Slices, "by", nil, "also score each value of a `SLICE`")
	cmd.Flags().StringVar(&s.split, "split", "", "score only one `SPLIT`: public, private or all")
	cmd.Flags().StringVar(&plot, "plot", "",
		"draw the confusions, or the calibration and ROC curves, in `FILE` (.svg, .png or .pdf)")
	s.addFlags(cmd)
	out := addOutputFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := s.listFiles(args[0], args[1:])
		if err != nil {
			return err
		}
		if err := out.check(cmd, plot); err != nil {
			return err
		}
		if err := s.open(cmd, args[0], files); err != nil {
			return err
		}
		s.joinFolders(args[1:])
		if plot != "" && len(s.files) > 1 {
			return usagef("--plot draws the results of one file; give one")
		}
		results, err := s.examine(cmd)
		if err != nil {
			return err
		}
		if plot != "" {
			picture, err := report.DetailPlot(results[0][len(results[0])-1])
			if err != nil {
				return err
			}
			if err := savePlot(cmd, plot, func() report.Plot { return picture }); err != nil {
				return err
			}
		}
		var tables []report.Table
		for _, splits := range results {
			tables = append(tables, report.SubmissionTables(splits)...)
		}
		return out.print(cmd, slices.Concat(results...), tables...)
	}
	return cmd
}

// examine returns each file's results on each split.
func (s *scoring) examine(cmd *cobra.Command) ([]score.Examination, error) {
	splits := s.scorer.Solution.Splits()
	if s.split != "" {
		splits = []harness.Part{harness.Part(s.split)}
	}
	results := make([]score.Examination, len(s.files))
	return results, s.each(cmd, splits, func(file int, scorer *score.Scorer, predictions harness.Predictions) error {
		results[file] = make(score.Examination, len(splits))
		submission := scorer.Take(predictions)
		var work errgroup.Group
		for i, split := range splits {
			work.Go(func() (err error) {
				results[file][i], err = submission.Examine(s.files[file].Name, split, s.slices())
				results[file][i].Notes = s.withSolutionNotes(s.notes[file])
				return err
			})
		}
		return work.Wait()
	})
}

// Package recipe turns labelled files and the choices on a form into a bundle.
//
// Survey says what each column of a file holds, and suggests Choices from that.
// Split hands the files and the choices to tasks.Prepare, as the command line
// does, and returns an Outcome with the ways to mend a leak. The task file is
// written here from column names alone, so nothing that is uploaded or typed can
// name a file, a program or an environment of the server.
//
// The package stores nothing, and leaves hosting to site.
package recipe

import (
	"slices"
	"strings"

	"heldout/harness"
	"heldout/harness/answer"
	"heldout/leaderboard"
)

// File is one that was uploaded.
type File struct {
	Name string
	// Part is Test or Dev for a file of a published split, and empty for rows that are to be split.
	Part    harness.Part
	Content []byte
}

// Choices are what an organiser decides about the task and its split.
type Choices struct {
	Title, Description string
	// FileName is that of the labelled file, if it says what the data is.
	FileName string
	// Tags is that of the Target's Column.
	Target, Tags string
	// Kind is the Name of one of Kinds.
	Kind                  string
	Inputs, Group, Slices []string
	// Metrics has the ranking metric first.
	Metrics []string
	Tracks  string
	// Sentence and Word, if set, make the task one of tagging words.
	Sentence, Word string
	LabelsPublic   bool

	// Hide, Public and Dev are per cent of the groups. A Dev of 0 means a single phase.
	Hide, Public, Dev int
	// Pool splits the files of a published split afresh, and AllowLeaks keeps that split although it leaks.
	Pool, AllowLeaks bool
	// Like is the competition whose split is kept, if any.
	Like Competition
}

// Competition names one that is hosted or has been deleted.
type Competition struct{ ID, Slug string }

// Kind is a kind of answer that stands in one column, as a form offers it.
type Kind struct {
	Name, Explanation string
	target            answer.Target
}

var explanations = map[string]string{
	"category":                "one of a few labels",
	"ordinal":                 "a whole number on a scale, such as a rating",
	"number":                  "any number, such as a price",
	"category, probabilities": "a probability for each of a few labels",
	"labelset":                "any number of labels for each row",
	"labelset, probabilities": "a probability for each label, of which several may apply",
	"spans":                   "tags such as B-PER that mark spans of words",
	"text":                    "a text, such as a translation",
}

// Kinds returns those that can be chosen.
func Kinds() []Kind {
	var kinds []Kind
	for _, target := range answer.Plausible(nil) {
		name := strings.TrimSuffix(target.Type+", "+target.Predict, ", ")
		if !answer.Can[answer.Rowless](&target) {
			kinds = append(kinds, Kind{Name: name, Explanation: explanations[name], target: target})
		}
	}
	return kinds
}

func (c Choices) target() answer.Target {
	kinds := Kinds()
	target := kinds[max(0, slices.IndexFunc(kinds, func(kind Kind) bool { return kind.Name == c.Kind }))].target
	target.Name = c.Target
	return target
}

// Task returns the task that the choices describe. It has not been checked.
func (c Choices) Task() *harness.Task {
	task := &harness.Task{
		Name:         c.TaskName(),
		Title:        c.Title,
		Description:  c.Description,
		Version:      1,
		Inputs:       slices.Clone(c.Inputs),
		Group:        slices.Clone(c.Group),
		Slices:       slices.Clone(c.Slices),
		Tracks:       c.Tracks,
		Metrics:      c.Metrics,
		LabelsPublic: c.LabelsPublic,
		Target:       c.target(),
		Split:        harness.Shares{Hide: float64(c.Hide) / 100, Public: float64(c.Public) / 100},
	}
	if c.Word != "" {
		task.Sequence = &harness.Sequence{Sentence: c.Sentence, Word: c.Word}
	}
	return task
}

// check refuses, in the form's own words, the choices that are most often wrong. Prepare finds the rest.
func (c Choices) check() error {
	refuse := func(format string, args ...any) error {
		return leaderboard.Refuse(leaderboard.Invalid, format, args...)
	}
	switch {
	case c.Title == "" || len([]rune(c.Title)) > leaderboard.MaxTitle:
		return refuse("the title needs 1 to %d characters", leaderboard.MaxTitle)
	case len(c.Inputs) == 0 && c.Word == "":
		return refuse("tick at least one input, which participants will predict from")
	case c.Hide < 1 || c.Public < 0 || c.Public > 99 || c.Dev < 0 || c.Hide+c.Dev > 99:
		return refuse("hide 1 to 99%% of the data, with some left for training, and make under 100%% of that public")
	case (c.Word == "") != (c.Sentence == ""):
		return refuse("for tagging words, choose both the column of sentences and the column of words")
	case c.Word == "" && answer.Can[answer.Spanner](new(c.target())):
		return refuse("spans are tags on words; choose the columns of sentences and of words")
	}
	return nil
}

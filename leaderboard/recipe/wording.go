package recipe

import "strings"

// formWords pairs what prepare says in terms of its flags and its task file with what a page says instead.
var formWords = strings.NewReplacer(
	// The labels.
	`name the column with the labels, set type = "number", or list the labels in the task file`,
	"choose another target, or number or text as the kind of answer",
	"correct or remove those rows, or allow it by listing all labels, or a scale's min and max, "+
		"under [target] in the task file (heldout tasks NAME prints a built-in task's)",
	"correct or remove those rows, or add more like them, and upload the file again",
	"; to keep such spellings apart, list the labels in the task file",
	"; if those are different labels, rename them in the file",
	"list the labels in the task file or with --labels, or write each list in JSON",
	`write each list in the file as ["a", "b"]`,
	"name all the task's labels, in the task file or with --labels", "choose another target",
	"use the type labelset or, for the tags of words, use a task with [sequence]",
	`choose labelset as the kind of answer or, for the tags of words, call the column of words "tokens"`,
	"choose one with --column", "keep one of them in the file",
	"; --json lists all.", ".",

	// The metrics.
	"name the column of queries with --group, or as group in the task file", "tick the column of queries as a group",

	// The split.
	"change --hide and --public (--public 0 does without a public board)",
	"change the shares that are hidden and public (with 0% public there is no public board)",
	"fill it in and prepare again", "fill it in and upload the file again",
	"give all the files as data, and none with --test or --dev", "split all the files afresh",
	"Keep such rows together with group =", "Keep such rows together by the groups",
	"if answers are meant to be taken from it, add sources = [", "if answers are meant to be taken from [",
	"] under [roles] in the task file", "], make a bundle as the manual describes for texts, and host that",
	"] in the task file", "]",

	// The split of another competition.
	"leave out --hide, --public, --dev and --private-only, since --like alone keeps that bundle's split",
	"choose the phases that the earlier competition had",
	"the bundle of --like", "the earlier split",
	"prepare it first and the other one like it", "host it first, and let the other keep its split",
	"prepare it again with --like and the folder of the hosted bundle", "keep the split of the hosted one",
	", and with --test and --dev files only as that had them", "",
	", as prepare does with --like", "",
	"--dev", "the development set",
	"--like", "keeping the split",
)

// InFormWords rewrites a message of prepare for someone who has only seen the form.
func InFormWords(message string) string { return formWords.Replace(message) }

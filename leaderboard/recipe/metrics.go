package recipe

import (
	"slices"

	"heldout/harness/metric"
)

// Metric is one that a form offers.
type Metric struct{ Name, Explanation string }

var metricExplanations = map[string]string{
	"accuracy":           "the share of rows that are right",
	"balanced-accuracy":  "the share that is right within each label, averaged over the labels",
	"macro-f1":           "precision and recall together, with rare labels counting as much as common ones",
	"macro-precision":    "how often a predicted label is right, with each label counting the same",
	"macro-recall":       "how much of a label is found, with each label counting the same",
	"weighted-f1":        "precision and recall together, with each label weighted by its rows",
	"weighted-precision": "how often a predicted label is right, with each label weighted by its rows",
	"weighted-recall":    "how much of a label is found, with each label weighted by its rows",
	"micro-f1":           "precision and recall together, over the counts of all labels added up",
	"f1":                 "precision and recall of the positive label, for labels such as 0 and 1, or no and yes",
	"precision":          "how often a prediction of the positive label, such as 1 or yes, is right",
	"recall":             "how many rows with the positive label, such as 1 or yes, are found",
	"kappa":              "agreement with the answers beyond what chance would give",
	"quadratic-kappa":    "agreement beyond chance, in which a far miss costs more than a near one",
	"mcc":                "the correlation of predicted and true labels, which is 0 for a constant guess",
	"samples-f1":         "precision and recall of each row's labels, averaged over the rows",
	"jaccard":            "the overlap of each row's predicted and true labels, averaged over the rows",

	"auc":               "how often a row with a label is given a higher probability than one without",
	"average-precision": "how well the probabilities put the rows with a label first, which suits rare labels",
	"log-loss":          "a cost of the probabilities that punishes confident mistakes hard",
	"brier":             "the squared error of the probabilities",

	"mae":         "the mean size of the errors",
	"mse":         "the mean of the squared errors, in which large errors weigh most",
	"rmse":        "the root of the mean squared error, in the units of the answers",
	"rmsle":       "the error in logarithms, for counts and prices that differ widely in size",
	"r2":          "the share of the answers' variance that the predictions explain",
	"pearson":     "how nearly predictions and answers lie on a straight line",
	"spearman":    "how well the ranks of the predictions follow those of the answers",
	"kendall-tau": "how much more often two rows are put in the right order than in the wrong one",
	"ndcg":        "how near the top of each group, such as a query, its best rows are put",
	"map":         "the precision at each relevant row of a group, such as a query, averaged",
	"mrr":         "how early the first relevant row of each group, such as a query, comes",

	"span-f1":        "precision and recall together, of spans whose ends and type are exactly right",
	"span-precision": "the share of predicted spans that are exactly right",
	"span-recall":    "the share of true spans that are found exactly",
	"span-macro-f1":  "the F1 of spans, with rare types counting as much as common ones",

	"bleu":        "runs of up to four words shared with the reference, as is usual for translation",
	"chrf":        "runs of characters shared with the reference, which suits languages with long words",
	"chrf++":      "runs of characters, words and pairs of words shared with the reference",
	"rouge-1":     "words shared with the reference, as is usual for summaries",
	"rouge-2":     "pairs of words shared with the reference",
	"rouge-l":     "the longest sequence of words that stands in the reference in the same order",
	"wer":         "the words to change, add or drop, for each word of the reference",
	"cer":         "the characters to change, add or drop, for each character of the reference",
	"exact-match": "how many answers equal the reference, apart from case, punctuation and articles",
	"token-f1":    "words shared with the reference, as is usual for short answers to questions",
}

// SuitableMetrics returns those that can score the chosen kind of answer.
func (c Choices) SuitableMetrics() []Metric {
	task := c.Task()
	var suitable []Metric
	for _, name := range metric.Names() {
		// Some suit the kind, but need a section of a task file that the form does not write.
		if _, err := task.ScoredBy([]string{name}, ""); err != nil {
			continue
		}
		explanation := metricExplanations[name]
		if metric.RangeOf(name).LowerIsBetter() {
			explanation += "; lower is better"
		}
		suitable = append(suitable, Metric{name, explanation})
	}
	return suitable
}

// Reported returns the metrics that stay if another is chosen to rank by. The ranking metric is among them only
// if it is a usual one, so that choosing another is enough to be rid of one that was refused.
func (c Choices) Reported() []string {
	if slices.Contains(c.ForKind(c.Kind).Metrics, c.Metrics[0]) {
		return c.Metrics
	}
	return c.Metrics[1:]
}

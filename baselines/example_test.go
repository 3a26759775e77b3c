package baselines_test

import (
	"context"
	"fmt"
	"log"

	"heldout/baselines"
	"heldout/harness"
	"heldout/harness/answer"
	"heldout/harness/coded"
)

func ExampleRun() {
	task := &harness.Task{
		Name:   "reviews",
		Inputs: []string{"text"},
		Target: answer.Target{Name: "stars", Type: answer.Number},
	}
	train := harness.Dataset{
		Task: task, IDs: coded.ListOf([]string{"a", "b"}), Groups: coded.Of([]string{"a", "b"}),
		Columns: coded.OfEach(map[string][]string{"text": {"bekaar", "ekdum mast"}}), Target: answer.Values{1, 4},
	}
	test := harness.Dataset{
		Task:    task,
		IDs:     coded.ListOf([]string{"c"}),
		Columns: coded.OfEach(map[string][]string{"text": {"theek hai"}}),
	}

	predictor, err := baselines.Build("majority", task, baselines.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(baselines.Run(context.Background(), predictor, train, test))
	// Output: [2.5] <nil>
}

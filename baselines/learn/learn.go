// Package learn holds learners that know no task: linear models, boosted trees,
// a random forest, a linear-chain CRF and fastText's classifier.
//
// A learner sees numbers, never text. The packages below this one (text,
// tagging and quality) turn text into features. A feature that is present or
// absent, such as a word or an n-gram, is a hash called a [Key], and a
// [Vocabulary] numbers the keys that training has seen. An example is then a
// sparse [Row]. Each learner is a struct of settings, whose Fit method takes
// examples with their labels and returns a model.
//
// A learner gives the same model for the same seed, however many cores it runs on.
package learn

import (
	"context"
	"sync"

	"heldout/harness/parallel"
)

// Progress hears how far training has come. It may be nil.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Counter returns a function that reports one more of total steps done. Any goroutine may call it.
func (p Progress) Counter(total int) (step func()) {
	var lock sync.Mutex
	done := 0
	return func() {
		lock.Lock()
		defer lock.Unlock()
		done++
		p.report(done, total)
	}
}

// Each calls work for 0 to count-1 on every core, and starts no more calls once
// ctx is done. Calls that write only their own results keep a run repeatable.
func Each(ctx context.Context, count int, work func(i int)) error {
	parallel.Each(count, func(i int) {
		if ctx.Err() == nil {
			work(i)
		}
	})
	return ctx.Err()
}

// Map returns work's result for 0 to count-1, computed as by Each.
func Map[T any](ctx context.Context, count int, work func(i int) T) ([]T, error) {
	results := make([]T, count)
	return results, Each(ctx, count, func(i int) { results[i] = work(i) })
}

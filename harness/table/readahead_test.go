package table_test

import (
	"strings"
	"testing"
	"testing/synctest"

	"heldout/harness/table"
)

// synctest fails a test that leaves a goroutine waiting.
func TestAVisitThatPanicsLeavesNoReaderBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		text := must(table.OpenTagged(table.Bytes("f", []byte(strings.Repeat("a\tO\nb\tB-X\n\n", 20_000)))))
		defer func() {
			if cause := recover(); cause != "broken" {
				t.Errorf("recovered %v", cause)
			}
		}()
		must(0, text.Each(text.Columns[0], func(table.TaggedWord) error { panic("broken") }))
	})
}

package bundle

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"testing"
)

func TestNoFileIsStartedAfterAnInterruption(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	err := writeBundle(ctx, filepath.Join(t.TempDir(), "out"), Manifest{}, func(w *bundleWriter) {
		w.write(ParticipantFolder, "late", func(io.Writer) error {
			t.Error("the file was written")
			return nil
		})
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

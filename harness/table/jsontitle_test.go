package table

import (
	"slices"
	"testing"
)

func TestJSONLinesMayStartWithATitle(t *testing.T) {
	const objects = `{"id": "a", "label": "x"}` + "\n" + `{"id": "b", "label": "y"}` + "\n"
	for _, title := range []string{"// exported today\n", "# Run 3, seed 1\n\n", "Predictions\n"} {
		read, err := Load(Bytes("run", []byte(title+objects)), "id", "label")
		if err != nil || !slices.Equal(read.Column("label"), []string{"x", "y"}) {
			t.Errorf("below %q: %v", title, err)
		}
	}
	// With no column asked for, any line that has two cells would do for a header.
	read, err := Load(Bytes("run", []byte("// exported today\n"+objects)))
	if err != nil || !slices.Equal(read.Header, Header{"id", "label"}) || read.Line(1) != 3 {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestATableMayHoldJSONBelowItsHeader(t *testing.T) {
	read, err := Load(Bytes("run", []byte("output\n"+`{"output":1}`+"\n"+`{"output":2}`)), "output")
	if err != nil || read.Column("output")[0] != `{"output":1}` {
		t.Errorf("got %+v, %v", read, err)
	}
}

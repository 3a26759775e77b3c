package table_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
)

// withSheetXML returns a workbook after a change to the XML of its sheet.
func withSheetXML(book string, change func(xml string) string) string {
	archive := must(zip.NewReader(strings.NewReader(book), int64(len(book))))
	var namesAndContents []string
	for _, file := range archive.File {
		content := string(must(fs.ReadFile(archive, file.Name)))
		if file.Name == "xl/worksheets/sheet1.xml" {
			content = change(content)
		}
		namesAndContents = append(namesAndContents, file.Name, content)
	}
	return zipped(namesAndContents...)
}

func TestASheetWithBrokenXMLIsNotReadInPart(t *testing.T) {
	rows := [][]any{{"id", "y"}}
	for id := range 100 {
		rows = append(rows, []any{id, 1})
	}
	const middle = `<row r="70"`
	for name, change := range map[string]func(xml string) string{
		"cut short":           func(xml string) string { return strings.SplitN(xml, middle, 2)[0] },
		"a bare ampersand":    func(xml string) string { return strings.Replace(xml, middle, "a & b"+middle, 1) },
		"a control character": func(xml string) string { return strings.Replace(xml, middle, "\v"+middle, 1) },
	} {
		_, err := load(withSheetXML(workbook(rows), change), "id", "y")
		if err == nil || !strings.Contains(err.Error(), "damaged or cut short") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

package table

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// openJSONLines takes the keys of the top objects as the header.
func (r *Reader) openJSONLines(t *text, top []numberedLine, wanted func(Header) bool) error {
	var objects []string
	for _, line := range top {
		objects = append(objects, withoutPythonConstants(line.text))
	}
	header, column := objectKeys(objects)
	if !wanted(header) {
		return &NoHeaderError{File: r.Name, Line: top[0].number, Found: header}
	}
	r.Header = header
	r.HeaderLine = top[0].number

	var err error
	r.chunks, err = t.chunksBelow(top[0].number-1, false, func(chunk string, above int) rows {
		return &lineRows{chunk, above, r.objectParser(column)}
	})
	return err
}

// objectsBelowTitle returns the top of JSON Lines that start with a title or a comment. For any
// other text it returns nil.
func objectsBelowTitle(top []numberedLine, candidates []candidate, wanted func(Header) bool) []numberedLine {
	first := slices.IndexFunc(top, func(line numberedLine) bool { return startsJSON(strings.TrimSpace(line.text)) })
	if first < 0 {
		return nil
	}
	var objects []string
	for _, line := range top[first:] {
		object := withoutPythonConstants(line.text)
		if !gjson.Parse(object).IsObject() || !json.Valid([]byte(object)) {
			return nil
		}
		objects = append(objects, object)
	}
	if keys, _ := objectKeys(objects); !wanted(keys) {
		return nil
	}
	// A title with a comma in it may look most like a header, but is not the wanted one.
	if header, found := choose(candidates, wanted); found && header.line < top[first].number {
		return nil
	}
	return top[first:]
}

// objectKeys returns the keys of some objects as a header, and the column of each.
func objectKeys(objects []string) (header Header, column map[string]int) {
	column = map[string]int{}
	for _, object := range objects {
		for key := range gjson.Parse(object).Keys() {
			if _, known := column[key.Str]; !known && key.Type == gjson.String {
				column[key.Str] = len(header)
				header = append(header, strings.TrimSpace(key.Str))
			}
		}
	}
	return header, column
}

// objectParser takes the column of each key.
func (r *Reader) objectParser(column map[string]int) func(number int, line string) ([]string, error) {
	cells := make([]string, len(r.Header))
	var filled []int
	return func(number int, line string) ([]string, error) {
		line = strings.TrimSpace(line)
		if line == "" {
			return nil, nil
		}
		valid := json.Valid([]byte(line))
		if !valid {
			line = withoutPythonConstants(line)
		}
		if line[0] != '{' || !valid && !json.Valid([]byte(line)) {
			return nil, Errorf(r.Name, number, "the line is not a JSON object; write one whole object on each line")
		}
		clear(cells)
		filled = filled[:0]
		var repeated error
		gjson.Parse(line).ForEach(func(key, value gjson.Result) bool {
			if i, known := column[key.Str]; known {
				if slices.Contains(filled, i) {
					repeated = Errorf(r.Name, number, "the object has the key %s twice; keep one", Quote(key.Str))
				}
				cells[i] = jsonCell(value)
				filled = append(filled, i)
			}
			return repeated == nil
		})
		if len(filled) == 0 && line != "{}" {
			return nil, Errorf(r.Name, number, "the object has none of the keys %s; give every object the same keys",
				r.Header)
		}
		return cells, repeated
	}
}

// textOrConstant matches whole strings too, so that a constant is never found inside one.
var textOrConstant = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// withoutPythonConstants makes JSON of what Python writes: NaN is a missing value, and Infinity is
// text that no number may be.
func withoutPythonConstants(line string) string {
	return textOrConstant.ReplaceAllStringFunc(line, func(found string) string {
		switch found[0] {
		case '"':
			return found
		case 'N':
			return "null"
		}
		return `"` + found + `"`
	})
}

func jsonCell(value gjson.Result) string {
	switch value.Type {
	case gjson.String:
		return value.Str
	case gjson.Null:
		return ""
	default:
		// The raw digits, since a long id does not survive a float64.
		return value.Raw
	}
}

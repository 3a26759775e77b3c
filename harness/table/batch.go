package table

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Batch is a run of rows. Its slices are reused, but its strings may be kept.
type Batch struct {
	// Columns holds the cells, without spaces round them, of each column that was asked for.
	Columns [][]string
	// Lines holds the line on which each row starts; in Parquet, its number.
	Lines []int

	// Found holds a number for each row, if the Reader has a Find.
	Found []int

	problems []Problem
	err      error
	filling  sync.WaitGroup
}

// batchCost bounds a batch: its bytes, and this much again for each row.
const batchCost, rowCost = 1 << 18, 128

// Each calls visit with the named columns of all rows that are not blank. A
// row with more cells than the header is added to problems, and visited too.
// So is a cell that holds no value to read, such as a workbook's #N/A, which is given as empty.
// The next batches are decoded while visit works on this one.
func (r *Reader) Each(names []string, problems *Problems, visit func(*Batch) error) error {
	columns := make([]int, len(names))
	for i, name := range names {
		columns[i] = r.Header.Index(name)
		if columns[i] < 0 {
			return (&NoHeaderError{File: r.Name, Line: r.HeaderLine, Found: r.Header}).Wanting(Quote(name))
		}
		if r.Header.repeats(name) {
			return Errorf(r.Name, r.HeaderLine, "the header has two columns called %s; keep one", Quote(name))
		}
	}
	inFlight := 2 + 2*min(runtime.GOMAXPROCS(0), 4)
	free := make(chan *Batch, inFlight)
	filled := make(chan *Batch, inFlight)
	for range inFlight {
		free <- &Batch{Columns: make([][]string, len(columns))}
	}
	go func() {
		defer close(filled)
		for batch := range free {
			more := r.start(batch, columns)
			filled <- batch
			if !more {
				return
			}
		}
	}()
	defer func() {
		// The decoder must be done with the file before the caller closes it.
		close(free)
		for open := true; open; {
			_, open = <-filled
		}
	}()
	for {
		batch := <-filled
		batch.filling.Wait()
		for _, problem := range batch.problems {
			problems.Addf(problem.File, problem.Line, "%s", problem.Message)
		}
		if err := visit(batch); err != nil || errors.Is(batch.err, errEnd) {
			return err
		}
		if batch.err != nil {
			return r.content.damaged(batch.err)
		}
		free <- batch
	}
}

// errEnd is the end of the rows. A decoder's io.EOF, wrapped, may mean a file cut short.
var errEnd = errors.New("no more rows")

// start begins to fill a batch, and reports whether another may follow.
func (r *Reader) start(batch *Batch, columns []int) (more bool) {
	batch.Lines = batch.Lines[:0]
	batch.problems = nil
	for i := range columns {
		batch.Columns[i] = batch.Columns[i][:0]
	}
	if r.chunks == nil {
		batch.err = recovering(func() error { return r.fill(batch, r.rows, columns, batchCost) })
		r.find(batch)
		return batch.err == nil
	}
	var rows rows
	rows, batch.err = r.chunks.next()
	if batch.err != nil {
		return false
	}
	batch.filling.Go(func() {
		if err := r.fill(batch, rows, columns, math.MaxInt); !errors.Is(err, errEnd) {
			batch.err = err
		}
		r.find(batch)
	})
	return true
}

func (r *Reader) find(batch *Batch) {
	if r.Find != nil {
		batch.Found = slices.Grow(batch.Found[:0], len(batch.Lines))[:len(batch.Lines)]
		r.Find(batch.Columns[0], batch.Found)
	}
}

func (r *Reader) fill(batch *Batch, rows rows, columns []int, budget int) error {
	width := max(r.width, len(r.Header))
	flawed, mayBeFlawed := rows.(flawedRows)
	for ; budget > 0; budget -= rowCost {
		cells, line, err := rows.next(columns)
		if err != nil {
			return err
		}
		if mayBeFlawed {
			r.reportFlaws(batch, flawed.flaws(), columns, line)
		}
		if blank(cells) {
			continue
		}
		if len(cells) > width && !blank(cells[width:]) {
			batch.problems = append(batch.problems, r.ragged(cells, line))
		}
		for _, cell := range cells {
			budget -= len(cell)
			if len(cell) > MaxCell {
				return Errorf(r.Name, line, "a cell is longer than the limit of %d MiB; "+
					"shorten it, or close its quotation mark", MaxCell>>20)
			}
		}
		for i, column := range columns {
			cell := ""
			if column < len(cells) {
				cell = cells[column]
			}
			if !isTrimmed(cell) {
				cell = strings.TrimSpace(cell)
			}
			batch.Columns[i] = append(batch.Columns[i], cell)
		}
		batch.Lines = append(batch.Lines, line)
	}
	return nil
}

func (r *Reader) ragged(cells []string, line int) Problem {
	message := fmt.Sprintf("the row has %d cells but the header has %d; put quotation marks round a cell that holds "+
		"the separator, or give every column a heading (in R, write with row.names = FALSE)",
		len(newHeader(cells)), len(r.Header))
	return Problem{File: r.Name, Line: line, Message: message}
}

// isTrimmed reports whether a cell starts and ends with a visible ASCII character.
// Unlike strings.TrimSpace it is inlined, which counts over millions of cells.
func isTrimmed(cell string) bool {
	return cell != "" && cell[0]-'!' <= '~'-'!' && cell[len(cell)-1]-'!' <= '~'-'!'
}

func blank(cells []string) bool {
	for _, cell := range cells {
		if isTrimmed(cell) || strings.TrimSpace(cell) != "" {
			return false
		}
	}
	return true
}

package puzzle

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/gametable-mcp/gametable/internal/game/chess/coach/tactics"
)

const (
	longestID, mostMoves, highestRating = 40, 60, 4000
	// longestRow bounds what a quote that never closes can make the reader hold.
	longestRow = 64 << 10
	// mostTitleRows is how many rows may stand above the header.
	mostTitleRows = 10
)

// header names the columns that are read and written.
var header = []string{"PuzzleId", "FEN", "Moves", "Rating", "Themes"}

// lichessColumns are where those stand in Lichess's file, whose older editions have no header.
var lichessColumns = []int{0, 1, 2, 3, 7}

// Read yields the puzzles of a file in Lichess's CSV format, one at a time, and
// stops at the first fault. Themes that we don't know are dropped.
func Read(text io.Reader) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		rows := bufio.NewScanner(text)
		rows.Buffer(nil, longestRow)
		rows.Split(splitRows)
		var file sheet
		line := 1
		for ; rows.Scan(); line += max(1, bytes.Count(rows.Bytes(), []byte("\n"))) {
			p, isPuzzle, err := file.read(rows.Text(), line)
			if (isPuzzle || err != nil) && (!yield(p, err) || err != nil) {
				return
			}
		}
		switch err := rows.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(Puzzle{}, fmt.Errorf("line %d: the row is longer than %d KB; does a quotation mark open and never close?", line, longestRow>>10))
		case err != nil:
			yield(Puzzle{}, fmt.Errorf("line %d: %w", line, err))
		case file.columns == nil && file.noHeader != nil:
			yield(Puzzle{}, file.noHeader)
		}
	}
}

// A sheet is what has been learnt of a file's layout.
type sheet struct {
	columns []int
	// titles counts the rows that were no header, and noHeader says why the widest was none.
	titles, widest int
	noHeader       error
}

func (s *sheet) read(text string, line int) (_ Puzzle, isPuzzle bool, _ error) {
	row, err := split(strings.TrimRight(text, "\r\n\x1a"))
	if err != nil {
		return Puzzle{}, false, fmt.Errorf("line %d: %w", line, err)
	}
	if strings.Join(row, "") == "" || strings.HasPrefix(row[0], "```") {
		return Puzzle{}, false, nil
	}
	if s.columns == nil || slices.ContainsFunc(row, func(cell string) bool { return strings.EqualFold(cell, header[0]) }) {
		columns, isHeader, err := findColumns(row)
		if err != nil {
			return Puzzle{}, false, s.skipTitle(row, fmt.Errorf("line %d: %w", line, err))
		}
		s.columns = columns
		if isHeader {
			return Puzzle{}, false, nil
		}
	}
	p, err := readRow(row, s.columns)
	if err != nil {
		return p, false, fmt.Errorf("line %d: %w", line, err)
	}
	return p, true, nil
}

// skipTitle passes over a row that is no header, while one may yet come.
func (s *sheet) skipTitle(row []string, why error) error {
	if s.columns != nil {
		return why
	}
	if filled := len(slices.DeleteFunc(row, func(cell string) bool { return cell == "" })); filled > s.widest {
		s.widest, s.noHeader = filled, why
	}
	s.titles++
	if s.titles > mostTitleRows {
		return s.noHeader
	}
	return nil
}

// splitRows cuts after each line end that is outside a quoted cell.
func splitRows(data []byte, atEOF bool) (advance int, row []byte, _ error) {
	quoted, mayOpen := false, true
	for i, c := range data {
		switch {
		case c == '"' && (quoted || mayOpen): // a doubled one closes and opens again
			quoted, mayOpen = !quoted, true
		case quoted:
		case c == '\n', c == '\r' && i+1 < len(data) && data[i+1] != '\n':
			return i + 1, data[:i+1], nil
		case c != ' ':
			mayOpen = c == ',' || c == ';' || c == '\t'
		}
	}
	switch {
	case !atEOF || len(data) == 0:
		return 0, nil, nil
	case quoted:
		return 0, nil, errors.New("a quotation mark opens and never closes")
	}
	return len(data), data, nil
}

// split takes a line apart at its commas, semicolons or tabs, since spreadsheets save all three.
func split(line string) ([]string, error) {
	separator := ','
	if i := strings.IndexAny(line, ",;\t"); i >= 0 {
		separator = rune(line[i])
	}
	row := strings.Split(line, string(separator))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		var err error
		if row, err = reader.Read(); err != nil {
			return nil, err
		}
	}
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row, nil
}

// findColumns reads the first row, which is a header unless it holds a position.
func findColumns(row []string) (columns []int, isHeader bool, _ error) {
	if len(row) > 1 && strings.Count(row[1], "/") == 7 {
		return lichessColumns, false, nil
	}
	for _, name := range header {
		i := slices.IndexFunc(row, func(cell string) bool {
			return strings.EqualFold(strings.NewReplacer(" ", "", "_", "").Replace(cell), name)
		})
		if i < 0 {
			return nil, true, fmt.Errorf("there is no column %s; the header must name %s", name, strings.Join(header, ", "))
		}
		columns = append(columns, i)
	}
	return columns, true, nil
}

func readRow(row []string, columns []int) (p Puzzle, err error) {
	if needed := slices.Max(columns) + 1; len(row) < needed {
		return p, fmt.Errorf("it has %d columns, and needs %d", len(row), needed)
	}
	p = Puzzle{ID: row[columns[0]], FEN: row[columns[1]], Moves: strings.Fields(row[columns[2]])}
	p.Rating, err = readRating(row[columns[3]])
	switch {
	case err != nil || p.Rating < 1 || p.Rating > highestRating:
		return p, fmt.Errorf("the rating %.20q is no whole number from 1 to %d", row[columns[3]], highestRating)
	case p.ID == "" || len(p.ID) > longestID || strings.ContainsFunc(p.ID, func(c rune) bool { return c <= ' ' || c > '~' }):
		return p, fmt.Errorf("the id %.50q must be 1 to %d letters, digits or signs", p.ID, longestID)
	case p.FEN == "":
		return p, errors.New("its FEN is empty")
	case len(p.Moves) > mostMoves:
		return p, fmt.Errorf("it has more than %d moves", mostMoves)
	}
	named := strings.FieldsFunc(row[columns[4]], func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	p.Themes = slices.DeleteFunc(tactics.AllThemes(), func(t tactics.Theme) bool { return !slices.Contains(named, string(t)) })
	return p, nil
}

// writtenRating is a whole number as spreadsheets write it: 1500.0, 1,500 or 1.500,00.
var writtenRating = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\+?(\d)[.,'’\p{Zs}]?(\d{3})(?:[.,]0*)?$|^\+?(\d{1,3})(?:[.,]0*)?$`)
})

func readRating(cell string) (int, error) {
	if rating, err := strconv.Atoi(cell); err == nil {
		return rating, nil
	}
	if rating, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "eE") {
		return strconv.Atoi(strconv.FormatFloat(rating, 'f', -1, 64))
	}
	return strconv.Atoi(writtenRating().ReplaceAllString(cell, "$1$2$3"))
}

// Write writes puzzles as [Read] reads them.
func Write(out io.Writer, puzzles []Puzzle) error {
	rows := [][]string{header}
	for _, p := range puzzles {
		var themes []string
		for _, theme := range p.Themes {
			themes = append(themes, string(theme))
		}
		rows = append(rows, []string{p.ID, p.FEN, strings.Join(p.Moves, " "), strconv.Itoa(p.Rating), strings.Join(themes, " ")})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

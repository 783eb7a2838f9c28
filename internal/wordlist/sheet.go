package wordlist

import (
	"fmt"
	"slices"
	"strings"
)

// gridWidth is how many columns of words make a grid, all of which is meant. Fewer
// may be words beside their translations or their meanings.
const gridWidth = 4

// readSheet returns the words of a table's one column of words. A text is no sheet if all its cells are words.
func readSheet(text string) (words []string, isSheet bool, _ error) {
	for _, separator := range "\t;|," {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		rows, err := rowsOf(text, separator)
		if err != nil {
			return nil, false, err
		}
		rows = slices.DeleteFunc(rows, func(row []string) bool { return !isFilled(row) })
		if words, found := underHeading(rows); found {
			return words, true, nil
		}
		if body := bodyOf(rows); body != nil && !isList(text) {
			return byContents(body)
		}
	}
	return nil, false, nil
}

// isList reports whether a text's lines are items or labelled, so that its commas are those of prose.
func isList(text string) bool {
	listed := 0
	for line := range strings.SplitSeq(text, "\n") {
		if patterns().label.MatchString(line) || patterns().bullet.MatchString(line) {
			listed++
		}
	}
	return listed >= fewest
}

// underHeading returns the cells of the columns that are headed "word", if there is a board of them.
func underHeading(rows [][]string) (words []string, found bool) {
	for i, header := range rows[:min(len(rows), maxTitleRows+1)] {
		headed := func(column int) bool { return column < len(header) && patterns().heading.MatchString(header[column]) }
		if len(wordsIn(header)) < 2 || !slices.ContainsFunc(header, patterns().heading.MatchString) || isGrid(rows[i:]) {
			continue
		}
		for _, row := range withoutTotal(rows[i+1:]) {
			for column, cell := range row {
				if headed(column) && cell != "" && cell != header[column] {
					words = append(words, cell)
				}
			}
		}
		return words, len(words) > fewest/2
	}
	return nil, false
}

// isGrid reports whether rows are several words a line, of which one may happen to be "word".
func isGrid(rows [][]string) bool {
	columns := columnsOf(rows)
	return len(columns) >= gridWidth && !slices.ContainsFunc(columns, column.isBeside)
}

// bodyOf returns the rows from the first of the usual width on, if most have that width and it is above one.
func bodyOf(rows [][]string) [][]string {
	if len(rows) <= fewest/2 {
		return nil
	}
	wide := func(row []string) bool { return len(row) > 1 && len(row) == len(rows[len(rows)/2]) }
	others := slices.DeleteFunc(slices.Clone(rows), wide)
	if len(others) > len(rows)/4 {
		return nil
	}
	if first := slices.IndexFunc(rows, func(row []string) bool { return len(wordsIn(row)) > 1 }); first >= 0 && first <= maxTitleRows {
		if !slices.ContainsFunc(rows[first:], func(row []string) bool { return len(wordsIn(row)) < 2 }) && isTitle(rows[:first]) {
			rows = rows[first:]
		}
	}
	return withoutTotal(rows)
}

func isTitle(rows [][]string) bool { return len(rows) > 0 && isPhrase(rows[0]) }

func withoutTotal(rows [][]string) [][]string {
	if len(rows) == 0 {
		return nil
	}
	last := wordsIn(rows[len(rows)-1])
	if len(last) > 0 && patterns().total.MatchString(last[0]) {
		return rows[:len(rows)-1]
	}
	return rows
}

// byContents finds the words of a table that has no column headed "word".
func byContents(rows [][]string) (words []string, isSheet bool, _ error) {
	columns := columnsOf(rows)
	candidates := slices.DeleteFunc(slices.Clone(columns), column.isBeside)
	allWords := len(candidates) == len(columns)
	switch {
	case allWords && (len(columns) == 1 || len(columns) >= gridWidth || len(rows) < fewest):
		return nil, false, nil
	case len(candidates) != 1:
		return nil, true, fmt.Errorf("it is a table of %d columns, which begins %.60q; head the column to play with \"word\", or each if there are several",
			len(columns), strings.Join(rows[0], ", "))
	}
	cells := candidates[0]
	if slices.ContainsFunc(columns, column.isHeaded) || isHeading(cells) {
		cells = cells[1:]
	}
	return wordsIn(cells), true, nil
}

// A column has a cell for each row.
type column []string

// columnsOf leaves out those that are empty.
func columnsOf(rows [][]string) (columns []column) {
	const widest = 64
	for i := range widest {
		cells := make(column, len(rows))
		for j, row := range rows {
			if i < len(row) {
				cells[j] = row[i]
			}
		}
		if isFilled(cells) {
			columns = append(columns, cells)
		}
	}
	return columns
}

// isBeside reports whether a column only says something about words: it has numbers, a few categories, or sentences.
func (c column) isBeside() bool {
	cells := wordsIn(c)
	unlikeWords := 0
	for _, cell := range cells {
		if patterns().number.MatchString(cell) || strings.Count(cell, " ") > 2 {
			unlikeWords++
		}
	}
	return unlikeWords > len(cells)/2 || c.repeats()
}

func (c column) repeats() bool {
	cells := wordsIn(c)
	slices.Sort(cells)
	return len(slices.Compact(cells)) <= len(wordsIn(c))/2
}

// isHeaded reports whether the first cell is unlike those below it.
func (c column) isHeaded() bool {
	isNumber := patterns().number.MatchString
	if isNumber(c[1]) && isNumber(c[2]) {
		return !isNumber(c[0])
	}
	return c.repeats() && c[0] != "" && !slices.Contains(c[1:], c[0])
}

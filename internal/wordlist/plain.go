package wordlist

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxTitleRows is how many rows may stand above a heading.
const maxTitleRows = 6

// readPlain reads a spreadsheet, or a list. Spaces separate the words of one that is otherwise too short.
func readPlain(text string) ([]string, error) {
	if words, isSheet, err := readSheet(text); isSheet || err != nil {
		return words, err
	}
	text = strings.Join(withoutLabels(itemLines(text)), "\n")
	text = strings.NewReplacer(";", ",", "\t", ",", "|", ",", "，", ",", "、", ",", "،", ",", "；", ",").Replace(text)
	rows, err := rowsOf(text, ',')
	if err != nil {
		return nil, err
	}
	words := wordsIn(rows...)
	if headed := withoutHeading(rows); len(headed) >= fewest {
		words = headed
	}
	if spaced := strings.Fields(strings.Join(words, " ")); len(words) < fewest && len(spaced) >= 2*len(words) {
		words = spaced
	}
	return words, nil
}

// itemLines returns the lines of a text or, of a bulleted list with prose around it, the items.
func itemLines(text string) []string {
	lines := strings.Split(text, "\n")
	var items []string
	prose := 0
	for _, line := range lines {
		if bullet := patterns().bullet.FindString(line); bullet != "" {
			items = append(items, line[len(bullet):])
		} else if strings.TrimSpace(line) != "" {
			prose++
		}
	}
	if len(items) >= fewest && len(items) > 2*prose {
		return items
	}
	return lines
}

// withoutLabels keeps the words of a glossary ("Whale: a large animal") or of groups ("Sea: whale, ship").
func withoutLabels(lines []string) []string {
	terms, grouped, labelled := slices.Clone(lines), slices.Clone(lines), 0
	for i, line := range lines {
		parts := patterns().label.FindStringSubmatch(patterns().bullet.ReplaceAllString(line, ""))
		if parts == nil {
			continue
		}
		labelled++
		terms[i] = parts[1]
		if strings.Contains(parts[3], ",") {
			grouped[i] = parts[3]
		}
	}
	if labelled >= fewest {
		return terms
	}
	return grouped
}

// withoutHeading returns the words below a column's heading, or else those below a title.
func withoutHeading(rows [][]string) []string {
	rows = rows[max(0, slices.IndexFunc(rows, isFilled)):]
	top := rows[:min(len(rows), maxTitleRows+1)]
	for i, row := range top {
		if isHeading(row) && (i == 0 || !isFilled(top[i-1]) || isPhrase(top[0]) && i <= 2) {
			return slices.DeleteFunc(wordsIn(rows[i+1:]...), func(word string) bool { return word == row[0] })
		}
	}
	gap := slices.IndexFunc(top, func(row []string) bool { return !isFilled(row) })
	switch {
	case len(rows) == 0 || !isPhrase(rows[0]):
		return nil
	case gap > 0 && gap <= 3 && standsTogether(rows[gap:]):
		return wordsIn(rows[gap:]...)
	case patterns().title.MatchString(rows[0][0]):
		return wordsIn(rows[1:]...)
	}
	return nil
}

func isFilled(row []string) bool {
	return slices.ContainsFunc(row, func(cell string) bool { return cell != "" })
}

// isHeading also knows the 0 that a data frame writes over a column without a name.
func isHeading(row []string) bool {
	return len(row) > 0 && (patterns().heading.MatchString(row[0]) || row[0] == "0")
}

func isPhrase(row []string) bool { return strings.Contains(row[0], " ") && !isFilled(row[1:]) }

// standsTogether reports whether no empty row is among the filled ones.
func standsTogether(rows [][]string) bool {
	blocks := 0
	for i, row := range rows {
		if isFilled(row) && (i == 0 || !isFilled(rows[i-1])) {
			blocks++
		}
	}
	return blocks == 1
}

func wordsIn(rows ...[]string) []string {
	return slices.DeleteFunc(slices.Concat(rows...), func(cell string) bool {
		return cell == "" || strings.HasSuffix(cell, ":") // which heads a group
	})
}

// rowsOf returns the unmarked cells of a text. Empty lines become one empty row.
func rowsOf(text string, separator rune) (rows [][]string, _ error) {
	table := csv.NewReader(strings.NewReader(text))
	table.Comma, table.FieldsPerRecord, table.LazyQuotes, table.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		atGap := strings.HasPrefix(text[table.InputOffset():], "\n")
		row, err := table.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, fmt.Errorf("it is not a list of words: %w", err)
		}
		if atGap {
			rows = append(rows, nil)
		}
		for i := range row {
			row[i] = unmarked(row[i])
		}
		rows = append(rows, row)
	}
}

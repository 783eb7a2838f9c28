package arena

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/table"
)

// A row is one game's cells, in the order of their columns.
type row struct{ titles, cells []string }

func (r *row) add(title, cell string) {
	r.titles, r.cells = append(r.titles, title), append(r.cells, cell)
}

// addText keeps a spreadsheet from taking a name for a formula, a number or a date.
func (r *row) addText(title, text string) {
	if first, _ := utf8.DecodeRuneInString(text); text != "" && !unicode.IsLetter(first) {
		text = "'" + text
	}
	r.add(title, text)
}

// addNumber leaves the cell empty for nil.
func (r *row) addNumber(title string, number *float64) {
	cell := ""
	if number != nil {
		cell = strconv.FormatFloat(*number, 'f', -1, 64)
	}
	r.add(title, cell)
}

func (r *row) addCount(title string, count int) { r.add(title, strconv.Itoa(count)) }

func (r *row) addFlag(title string, isSet bool) {
	if isSet {
		r.addCount(title, 1)
	} else {
		r.addCount(title, 0)
	}
}

// WriteResults writes CSV, with a row for each finished game, and returns their number.
func WriteResults(w io.Writer, sections []Section) (rows int, _ error) {
	out, measures := csv.NewWriter(w), measuresIn(sections)
	for _, section := range sections {
		for _, p := range section.Played {
			r := rowOf(p.entry, section.Report, measures)
			lines := [][]string{r.cells}
			if rows == 0 {
				lines = [][]string{r.titles, r.cells}
			}
			if err := out.WriteAll(lines); err != nil {
				return rows, fmt.Errorf("write the results: %w", err)
			}
			rows++
		}
	}
	return rows, nil
}

func measuresIn(sections []Section) (names []string) {
	for _, section := range sections {
		for _, p := range section.Played {
			for _, m := range slices.Concat(p.entry.Measures[:]...) {
				if !slices.Contains(names, m.Name) {
					names = append(names, m.Name)
				}
			}
		}
	}
	return names
}

func rowOf(e entry, report arenaapi.Report, measures []string) (r row) {
	var deal *float64
	if e.Deal != 0 {
		deal = new(float64(e.Deal))
	}
	r.addText("run", e.run.Name)
	r.addText("game", e.run.Game)
	r.addCount("round", e.Round+1)
	r.addNumber("deal", deal)
	r.addText("player_1", e.labels[0])
	r.addText("player_2", e.labels[1])
	r.addNumber("score_1", new(e.scoreOf(0)))
	r.addNumber("score_2", new(e.scoreOf(1)))
	r.addFlag("rated", e.rated)
	r.addText("ended_by", string(e.Reason))
	r.addText("result", e.Result)
	r.addCount("moves", e.Moves)
	r.add("finished_at", e.At.UTC().Format(time.RFC3339))
	r.addText("table_id", e.Table)
	r.addText("copy_of", e.copyOf)
	for side, usage := range e.run.usageBySide(e.game) {
		suffix := fmt.Sprint("_", side+1)
		r.addUsage(usage, suffix)
		standing := report.Players[slices.IndexFunc(report.Players, func(s arenaapi.Standing) bool { return s.Player == e.labels[side] })]
		for _, name := range measures {
			var value *float64
			if at := slices.IndexFunc(e.Measures[side], func(m Measure) bool { return m.Name == name }); at >= 0 && !slices.Contains(standing.Unjudged, name) {
				value = new(rounded(e.Measures[side][at].value(), 1e4))
			}
			r.addNumber(name+suffix, value)
		}
	}
	return r
}

func (r *row) addUsage(u table.Usage, suffix string) {
	r.addCount("calls"+suffix, u.Calls)
	r.addCount("illegal"+suffix, u.Illegal)
	r.addCount("unreadable"+suffix, u.Unreadable)
	r.addCount("truncated"+suffix, u.Truncated)
	r.addCount("input_tokens"+suffix, u.InputTokens)
	r.addCount("cached_tokens"+suffix, u.CachedTokens)
	r.addCount("output_tokens"+suffix, u.OutputTokens)
	r.addCount("reasoning_tokens"+suffix, u.ReasoningTokens)
	r.addNumber("cost"+suffix, knownCost(u))
	r.addFlag("cost_estimated"+suffix, u.Estimated > 0)
}

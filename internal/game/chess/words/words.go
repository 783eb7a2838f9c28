// Package words has the small pieces from which chess makes its sentences.
package words

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Sentence gives a clause its capital and its full stop. One that starts with a move keeps its case.
func Sentence(clause string) string {
	first, _, _ := strings.Cut(clause, " ")
	if first != "" && !strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		clause = strings.ToUpper(clause[:1]) + clause[1:]
	}
	return strings.TrimSuffix(clause, ".") + "."
}

// Counted gives a noun its number.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Paragraph joins the lines that are not empty.
func Paragraph(lines ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }), "\n")
}

// Seconds rounds to the millisecond.
func Seconds(exact float64) float64 { return math.Round(exact*1000) / 1000 }

// By returns " by " and how a game ended, or "" if that is unknown.
func By(reason string) string {
	if reason == "" {
		return ""
	}
	return " by " + reason
}

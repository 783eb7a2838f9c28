package reply

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	// hole stands in the prose for each object that has been taken out of it.
	hole = "\uFFFC"
	// maxCandidates bounds the work on a reply that goes round in circles.
	maxCandidates = 200
	// maxLead is how many bytes before a candidate can say what it is.
	maxLead = 200
)

// A candidate is something in a reply that may be its answer. An object that is not JSON has an empty Answer.
type candidate struct {
	Answer
	// start and end are its place in the prose.
	start, end int
	// bare is set for a last line that nothing labels, and listed if that line only ends a list.
	bare, listed bool
	// final is set if it is marked so, and doubted if its sentence, or what follows, speaks against it.
	final, doubted bool
}

var undecorated = strings.NewReplacer("**", "", "__", "", "```json", "", "```text", "", "`", "", "\r", "")

// collect returns a reply's candidates, in its order.
func collect(text string, keys []string) ([]candidate, error) {
	p := patterns()
	objects, prose, err := takeObjects(strings.ReplaceAll(text, hole, ""), keys)
	if err != nil {
		return nil, err
	}
	prose = p.numberLabel.ReplaceAllString(strings.TrimSpace(undecorated.Replace(prose)), " $1")
	var found []candidate
	from := 0
	for _, object := range objects {
		start := from + strings.Index(prose[from:], hole)
		from = start + len(hole)
		found = append(found, candidate{Answer: object, start: start, end: from})
	}
	if found = append(found, markedPhrases(prose, keys)...); len(found) > maxCandidates {
		return nil, ErrSeveral
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(a.start, b.start) })
	found = append(found, lastLine(prose, found)...)
	for i := range found {
		c := &found[i]
		lead := prose[max(0, c.start-maxLead):c.start]
		c.final = p.finalMark.MatchString(lead)
		c.doubted = p.hedge.MatchString(lead) || p.retraction.MatchString(prose[c.end:min(len(prose), c.end+10*maxLead)])
	}
	return found, nil
}

// markedPhrases returns what prose boxes, labels as its answer, or says that it plays.
func markedPhrases(prose string, keys []string) (found []candidate) {
	p := patterns()
	for _, at := range p.boxed.FindAllStringSubmatchIndex(prose, -1) {
		found = append(found, phraseAt(prose, max(at[2], at[4]), max(at[3], at[5]))...)
	}
	for _, at := range p.label.FindAllStringSubmatchIndex(prose, -1) {
		// An operative's "The clue is OCEAN" is no guess.
		if label := strings.ToLower(prose[at[2]:at[3]]); label == "answer" || label == "choice" || slices.Contains(keys, label) {
			found = append(found, phraseAt(prose, at[4], at[5])...)
		}
	}
	for _, at := range p.declaration.FindAllStringSubmatchIndex(prose, -1) {
		found = append(found, phraseAt(prose, at[2], at[3])...)
	}
	return found
}

// phraseAt returns the candidate in a stretch of prose, without its decoration and explanation, if there is one.
// The phrase is otherwise taken whole, so that the rules refuse "not f3".
func phraseAt(prose string, start, end int) []candidate {
	if at := patterns().phraseEnd.FindStringSubmatchIndex(prose[start:end]); at != nil {
		end = start + max(at[0], at[2])
	}
	phrase := strings.Trim(prose[start:end], " \t\n*_$\"'“”‘’.!")
	if !strings.ContainsFunc(phrase, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) && phrase != "[]" {
		return nil
	}
	return []candidate{{Answer: Answer{Phrase: phrase}, start: start, end: end}}
}

// lastLine returns what the last line has after the other candidates, if anything.
func lastLine(prose string, others []candidate) []candidate {
	lineStart := strings.LastIndex(prose, "\n") + 1
	start := lineStart
	for _, other := range others {
		start = max(start, other.end)
	}
	line := phraseAt(prose, start, len(prose))
	if line != nil {
		before := strings.TrimRight(prose[:lineStart], " \n)\"")
		endsSentence := before == "" || strings.HasSuffix(before, ".") || strings.HasSuffix(before, "!")
		endsSentence = endsSentence || patterns().finalMark.MatchString(before[max(0, len(before)-maxLead):])
		line[0].bare, line[0].listed = true, !endsSentence || patterns().listItem.MatchString(prose[lineStart:])
	}
	return line
}

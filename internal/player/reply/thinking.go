package reply

import (
	"strings"
	"unicode"
)

// SplitThinking parts a reply into its answer and the thinking before it.
// Complete is false if the thinking never ends, and then all of it is thinking.
func SplitThinking(text string) (answer, thinking string, complete bool) {
	// Without its special tokens, gpt-oss runs the name of its channel into its first word.
	if thought, named := strings.CutPrefix(strings.TrimSpace(text), "analysis"); named && thought != "" && unicode.IsUpper(rune(thought[0])) {
		text = "<think>" + thought
	}
	if !strings.ContainsAny(text, "<[◁") && !strings.Contains(text, "```") && !strings.Contains(text, "assistantfinal") {
		return strings.TrimSpace(text), "", true
	}
	p := patterns()
	untagged := func(text string) string {
		return strings.TrimSpace(p.thinkingEnd.ReplaceAllString(p.thinkingStart.ReplaceAllString(text, ""), "\n"))
	}
	text = p.thinkingBlock.ReplaceAllString(text, "<think>$1$2</think>")
	// Some chat templates write the opening tag themselves, so all before a closing one is thinking.
	if ends := p.thinkingEnd.FindAllStringIndex(text, -1); ends != nil {
		end := ends[len(ends)-1][1]
		thinking, answer = text[:end], text[end:]
		if start := p.thinkingStart.FindStringIndex(thinking); start != nil && strings.TrimSpace(answer) == "" && len(ends) == 1 {
			answer, thinking = thinking[:start[0]], thinking[start[0]:] // it answered first, and explained afterwards
		}
	} else {
		answer = text
	}
	if p.thinkingStart.MatchString(answer) {
		return "", untagged(text), false
	}
	return strings.TrimSpace(p.controlToken.ReplaceAllString(answer, "")), untagged(thinking), true
}

package reply

import (
	"regexp"
	"sync"
)

type patternSet struct {
	// thinkingBlock is a whole thought in a form that has no closing mark of its own.
	thinkingStart, thinkingEnd, thinkingBlock, controlToken *regexp.Regexp
	// objectStart is a brace that a key follows, or the end of the text.
	objectStart *regexp.Regexp
	// These find a choice in prose. A phrase stops at phraseEnd, or at its group if that has matched.
	boxed, label, numberLabel, declaration, phraseEnd, listItem *regexp.Regexp
	// finalMark leads up to a final answer, and finalLabel is anywhere in its line.
	finalMark, finalLabel *regexp.Regexp
	// hedge is a clause that leads up to a candidate that may not be meant, and retraction follows one.
	hedge, retraction *regexp.Regexp
}

var patterns = sync.OnceValue(func() *patternSet {
	const (
		tag     = `(?:(?:seed:)?think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad)`
		thing   = `answer|move|clue|word|guess(?:es)?|choice`
		opening = `(?:^|[.!?] +)(?:(?:so|therefore|ok|okay|instead|actually|now|no),? )?`
		doubt   = `\b(?:not|never|avoid|than|instead of|could|might|maybe|perhaps|if|or|draft|idea|consider(?:ed)?|tempting|worst|bad|rejected)|n['’]t`
	)
	compile := regexp.MustCompile
	return &patternSet{
		thinkingStart: compile(`(?i)<` + tag + `>|\[` + tag + `\]|◁think▷|<\|begin_of_thought\|>|<\|START_THINKING\|>|<\|channel>thought|<\|channel\|>analysis(?:<\|message\|>)?`),
		thinkingEnd:   compile(`(?i)</` + tag + `>|\[/` + tag + `\]|◁/think▷|<\|end_of_thought\|>|<\|END_THINKING\|>|<channel\|>|<\|channel\|>final(?:[^{]{0,40}?<\|message\|>)?|assistantfinal`),
		thinkingBlock: compile("(?is)```" + tag + "\\s*\n(.*?)```" + `|<\|channel\|>analysis<\|message\|>(.*?)<\|end\|>(?:<\|start\|>assistant)?`),
		controlToken:  compile(`<\|\w+\|>|<\w+\|>`),
		objectStart:   compile(`\{\s*(?:["'“”‘’]|\w+\s*:|//|$)`),

		boxed:       compile(`(?is)\\boxed\{(?:\\text\{)?([^{}]+)\}|<(?:answer|move)>(.+?)</(?:answer|move)>`),
		label:       compile(`(?im)` + opening + `(?:[#> ]*(?:(?:my|the) )?(?:final |best )?(` + thing + `)(?: *:| is\b:?)\s*)+(\S.*)$`),
		numberLabel: compile(`(?i)[,\s]+(?:- )?number *: *(\d)`),
		declaration: compile(`(?im)` + opening + `(?:I(?: will| shall|['’]ll|['’]m going to| am going to)?|let['’]s|let me) (?:play|choose|pick|guess|go with):? +((?:\d+\.+ *)?[^.!?\n]+)`),
		phraseEnd:   compile(`(?i),? (?:because|since|which) | instead$|` + hole + `|\\boxed|</?(?:answer|move)>|\}|(?:\pL\d?|\pL \d+|[+#)])([.!] )`),
		listItem:    compile(`^(?:[-•*]|\d+\)) `),

		finalMark:  compile(`(?i)(?:\bfinal(?: (?:` + thing + `))?(?: *:| is\b)|\bfinal (?:` + thing + `) *(?:\n|$)|\\boxed\{?(?:\\text\{)?|<answer>)\W*$`),
		finalLabel: compile(`(?i)\bfinal (?:` + thing + `)\W*(?::| is)`),
		hedge:      compile(`(?i)(?:` + doubt + `)\b[^,;.!?\n` + hole + `]*(?::\s*)?$`),
		retraction: compile(`(?i)(?:^|[.!?\n])[\s*]*(?:but )?(?:wait[,.!]|actually\b|no[,!]|on second thought|scratch that|is (?:a blunder|bad|illegal|wrong)|would (?:lose|be (?:a blunder|bad|illegal|wrong)))`),
	}
})

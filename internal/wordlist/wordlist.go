// Package wordlist reads a list of words as people write one. The server reads
// the page's lists with it, and the terminal its files.
package wordlist

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/gen/constants/codenamesconst"
)

const (
	fewest = codenamesconst.WordsMinItems
	most   = codenamesconst.WordsMaxItems
)

type grammar struct {
	notWords, emphasis, yamlKey, sentence *regexp.Regexp
	bullet, marks, label, heading, title  *regexp.Regexp
	number, total, garbled                *regexp.Regexp
}

var patterns = sync.OnceValue(func() grammar {
	// sign is what the letters of one code page turn into when they are read by another.
	const sign = `[\x{80}-\x{9f}¢-©¬®-³¶¸¹¼-¾×÷ˆ˜€‚„†‡‰™№\x{2200}-\x{22ff}\x{2500}-\x{25a0}]`
	return grammar{
		// Comments, Markdown's fences and rules, and the line with which a spreadsheet names its separator.
		notWords: regexp.MustCompile("(?m)^[ \t]*(#([^,;\t\n].*)?|//.*|```.*|\"?sep=.\"?|[-|: ]{3,}|[=*_]{3,})$"),
		emphasis: regexp.MustCompile("\\*{2,}|_{2,}|~~|`|</?(?:b|i|em|strong|li|ul|ol|p|br)/?>"),
		// A key that a list or a block follows.
		yamlKey:  regexp.MustCompile(`(?m)^[ \t]*(?:[^\s:][^:\n]*:[ \t]*(?:\[|[|>][-+]?[ \t]*$|(?:#.*)?\n\s*- )|(?:- )?words?:[ \t]+\S)`),
		sentence: regexp.MustCompile(`(?m)^\pL[^:\n]* [^:\n]*[.!?][^\pL\n]*$`),
		// What stands before an item of a bulleted or numbered list.
		bullet: regexp.MustCompile(`^\s*(?:[-*+•◦▪‣–—>]|\(?\d+[.):]|\d+ [-–—])\s+(?:\[[ xX]?\]\s*)?`),
		// What is glued to the front of a word: a mark, a number, or a spreadsheet's sign for text.
		marks: regexp.MustCompile(`^(?:[-–—=+*_•·◦▪‣●>@~→✓✔☐'"\s]+|\(?\d+[.)])(\pL)`),
		// A word and its meaning, or a group's name and its words.
		label: regexp.MustCompile(`^([^,;:\t|]+?)(:| [-–—=]) +(\S.*)$`),
		heading: regexp.MustCompile(`(?i)^(words?(\(s\))?|word[ _]?list|code ?names?|` +
			`wort|wörter|mots?|palabras?|parol[ae]|palavras?|woord(en)?|słow[oa]|слов[оа]|kelime(ler)?):?$`),
		title:   regexp.MustCompile(`(?i)\S \b(words|list)\b|\b(words|list|codenames) \S`),
		number:  regexp.MustCompile(`^[-+$€£]?\d[-\d.,:/% TZ]*$`),
		total:   regexp.MustCompile(`(?i)^(grand )?(totals?|sum|count):?$`),
		garbled: regexp.MustCompile(sign + `\pL|\pL[¹³£¥]|\pL[¡¿]\pL|[ÃÂ]` + sign + `|\x{fffd}|[À-ÿ]{5}|\pLþ$`),
	}
})

// Read returns the words of a JSON or YAML list, of a spreadsheet's column, or of
// plain text: a word or phrase a line, or separated by commas, semicolons or tabs.
func Read(text string) (words []string, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00ad", "", "\u00a0", " ", "\x1a", "").Replace(text)
	text = strings.NewReplacer("&nbsp;", " ", "&amp;", "&").Replace(text)
	text = patterns().notWords.ReplaceAllString(text, "")
	text = patterns().emphasis.ReplaceAllString(text, "")
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{"):
		words, err = readStructured(start, "JSON")
	case patterns().yamlKey.MatchString(text):
		words, err = readStructured(text, "YAML")
		if err != nil && patterns().sentence.MatchString(text) { // a chat's answer only looks like YAML
			words, err = readPlain(text)
		}
	default:
		words, err = readPlain(text)
	}
	switch {
	case err != nil:
		return nil, err
	case len(words) < fewest:
		return nil, fmt.Errorf("a board needs %d words, and the list has %d; put one on each line, or commas between them", fewest, len(words))
	case mostlyNumbers(words):
		return nil, errors.New("most of its entries are numbers; put one word on each line, or head the column of words with \"word\"")
	case len(words) > most:
		return nil, fmt.Errorf("the list has %d words, and %d are the most; leave some out", len(words), most)
	}
	return words, nil
}

// mostlyNumbers finds ids that were taken for words. A list of numbers alone is meant.
func mostlyNumbers(words []string) bool {
	others := len(slices.DeleteFunc(slices.Clone(words), patterns().number.MatchString))
	return others > 0 && 2*others <= len(words)+1
}

// Garbled returns the first word that no language spells so, such as pi³ka, or "".
// It shows that the list's bytes were read in the wrong encoding.
func Garbled(words []string) string {
	if i := slices.IndexFunc(words, patterns().garbled.MatchString); i >= 0 {
		return words[i]
	}
	return ""
}

// unmarked returns an item without the bullet, the marks and the quotes around it.
func unmarked(item string) string {
	item = strings.TrimSpace(patterns().bullet.ReplaceAllString(item, ""))
	item = strings.Trim(item, `"“” `)
	for _, mark := range []string{"'", "*", "_"} {
		if len(item) > 2 && strings.HasPrefix(item, mark) && strings.HasSuffix(item, mark) {
			item = item[1 : len(item)-1]
		}
	}
	return patterns().marks.ReplaceAllString(item, "$1")
}

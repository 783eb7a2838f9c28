package gametest

import "regexp"

// ProgramWords matches what means nothing to a person: the names of tools, arguments and
// settings, addresses, JSON, and the terms of the protocol. It is valid in JavaScript too.
const ProgramWords = `[A-Za-z]_[A-Za-z0-9]|\b[a-z]{2,}[A-Z][a-z]|\b(fen|pgn|true|false|null|[Tt]okens?|[Ss]ession|string|arguments?)\b|://|[{}]|\bversion \d|--[a-z]|UNIQUE`

var programWords = regexp.MustCompile(ProgramWords)

// ProgramWord returns the first of [ProgramWords] in text, or "".
func ProgramWord(text string) string { return programWords.FindString(text) }

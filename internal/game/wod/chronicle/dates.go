package chronicle

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/araddon/dateparse"
)

var (
	// dateKeys hold times. userKeys hold the storyteller's own data, which is left as it is.
	dateKeys = []string{"created", "timestamp", "saved_at"}
	userKeys = []string{"data", "mechanical_effect"}
)

// tidyDates rewrites in RFC 3339 each time of a chronicle file that has one
// reading. It keeps the lines as they are, and leaves all else for the decoder to refuse.
func tidyDates(data []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tidied []byte
	copied := 0
	for {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		key, _ := token.(string)
		if !slices.Contains(dateKeys, key) && !slices.Contains(userKeys, key) || !bytes.HasPrefix(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"), []byte(":")) {
			continue
		}
		var value json.RawMessage
		var text string
		if decoder.Decode(&value) != nil || !slices.Contains(dateKeys, key) || json.Unmarshal(value, &text) != nil {
			continue
		}
		if at, ok := parseDate(text); ok && at.Format(time.RFC3339Nano) != text {
			end := int(decoder.InputOffset())
			tidied = append(append(tidied, data[copied:end-len(value)]...), `"`+at.Format(time.RFC3339Nano)+`"`...)
			copied = end
		}
	}
	if copied == 0 {
		return data
	}
	return append(tidied, data[copied:]...)
}

// parseDate reads a time as people and their tools write it, in UTC unless it has an offset.
// It refuses one with a second reading: 01/02/2026, 12 Feb 06, or a zone such as CST.
func parseDate(text string) (time.Time, bool) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), " "))
	text = longMonth().ReplaceAllString(text, "$1")
	at, err := dateparse.ParseStrict(text)
	if err != nil {
		return time.Time{}, false
	}
	layout, err := dateparse.ParseFormat(text)
	if err != nil || !wholeDate().MatchString(layout) {
		return time.Time{}, false
	}
	zone, _ := at.Zone()
	return at, zone == "UTC" || zone == "GMT" || strings.Contains(layout, "-07")
}

var (
	longMonth = lazily(`\b(JAN|FEB|MAR|APR|JUN|JUL|AUG|SEP|OCT|NOV|DEC)[A-Z]+`)
	// wholeDate matches a layout that has a day, a month and a full year, and no word that the library passed over.
	wholeDate = lazily(`^(Mon,? )?(2006\W?(0?1|Jan)\W?0?2|0?2\WJan,?\W2006|Jan\.? 0?2,? 2006)([\d\W]|[TZ]|PM|MST|UTC|GMT)*$`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

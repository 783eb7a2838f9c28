package chronicle

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestDatesAsPeopleWriteThem(t *testing.T) {
	const file = `{"format": "gametable-wod-chronicle", "format_version": 1, "name": "created",
		"created" : %q, "world": {"data": {"timestamp": "2026-1-2"}, "saved_at": %[1]q}}`
	want := time.Date(2026, 12, 25, 14, 36, 0, 0, time.UTC)
	for _, date := range []string{
		"2026-12-25T14:36:00Z", "2026-12-25 14:36:00Z", "2026-12-25 14:36:00", "2026-12-25t14:36z", " 2026/12/25  14:36 ", "2026-12-25 15:36:00 +0100",
		"2026-12-25T14:36:00.0000000", "2026-12-25 14:36:00+00", "2026-12-25 14:36 UTC", "25 Dec 2026 14:36", "25 December 2026 14:36", "December 25, 2026 2:36 pm", "Fri, 25 Dec 2026 14:36:00 GMT",
	} {
		a, err := ReadArchive(strings.NewReader(fmt.Sprintf(file, date)))
		if err != nil || !a.Created.Equal(want) || !a.World.SavedAt.Equal(want) || !strings.Contains(string(a.World.Data), `"2026-1-2"`) {
			t.Errorf("%q: %+v, %v", date, a, err)
		}
	}
	if _, err := ReadArchive(strings.NewReader(fmt.Sprintf(file, "01/02/2026"))); err == nil || !strings.Contains(err.Error(), "line 2") || !strings.Contains(err.Error(), "2026-10-31") {
		t.Errorf("a date that could be either of two: %v", err)
	}
}

func TestADateWithoutOneReadingIsRefused(t *testing.T) {
	for _, date := range []string{"01/02/2026", "01.02.2026", "12 Feb 06", "2026-12-25 14:36:00 CST", "2026-12-25 noon", "2026-12", "2026", "Dec 25", "yesterday", ""} {
		if at, ok := parseDate(date); ok {
			t.Errorf("%q was read as %v", date, at)
		}
	}
}

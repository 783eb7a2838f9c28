package gametest

import (
	"strings"
	"testing"
)

func TestTheReportNamesScenariosGapsAndDepartures(t *testing.T) {
	r := &report{outcomes: []outcome{
		{name: "A pawn moves", tags: []string{"moves"}},
		{name: "A king castles", tags: []string{"moves"}, failed: true},
	}}
	text := r.text("chess", Specification{
		Requirements: []Requirement{{Tag: "moves", Section: "Move Legality"}, {Tag: "clocks"}},
		Departures:   []Departure{{Specified: "Java", Instead: "Go", Reason: "one binary"}},
	})
	got := strings.Join(strings.Fields(string(text)), " ")
	want := "chess Scenarios Result moves 2 FAIL (1) Move Legality A pawn moves A king castles clocks 0 FAIL (no scenario) " +
		"Where chess departs from its specification - Specified: Java Instead: Go Reason: one binary chess: 1 scenarios passed, 1 failed"
	if got != want {
		t.Errorf("the report is:\n%s", text)
	}
}

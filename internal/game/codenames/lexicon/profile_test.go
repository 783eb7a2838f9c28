package lexicon

import (
	"slices"
	"testing"
)

func TestAProfileAddsUpEachWordAndKeepsTheHeaviest(t *testing.T) {
	profile := Sum([]Weighted{{ID: 7, Weight: 1}, {ID: 2, Weight: 3}, {ID: 7, Weight: 4}, {ID: 5, Weight: 2}})
	if want := (Profile{{ID: 2, Weight: 3}, {ID: 5, Weight: 2}, {ID: 7, Weight: 5}}); !slices.Equal(profile, want) {
		t.Errorf("the sum is %v", profile)
	}
	if got, want := profile.Strongest(2), (Profile{{ID: 2, Weight: 3}, {ID: 7, Weight: 5}}); !slices.Equal(got, want) {
		t.Errorf("the strongest are %v", got)
	}
}

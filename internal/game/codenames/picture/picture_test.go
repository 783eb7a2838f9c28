package picture

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// TestCardsAreFilledOrFramed writes its picture to $PICTURE, if that is set.
func TestCardsAreFilledOrFramed(t *testing.T) {
	v := rules.SpymasterView{PublicView: rules.PublicView{Status: rules.InProgress, RedLeft: 8, BlueLeft: 8}}
	v.Turn.Turn = rules.Turn{Team: rules.Red, Phase: rules.GuessPhase, Clue: rules.Clue{Word: "OCEAN", Number: 2}}
	for i, word := range strings.Fields(strings.Repeat("WHALE REFRIGERATOR МОРЕ 猫 STRAßE ", 5)) {
		v.Cards = append(v.Cards, rules.Card{Word: word})
		v.Key[i] = []rules.Color{rules.RedCard, rules.BlueCard, rules.Neutral, rules.Assassin}[i%4]
	}
	v.Cards[0].Revealed, v.Cards[0].Color = true, rules.RedCard

	for name, c := range map[string]struct {
		view            rules.View
		position        int
		frame, interior color.RGBA
	}{
		"revealed": {v.Public(), 0, paint[rules.RedCard], paint[rules.RedCard]},
		"unknown":  {v.Public(), 1, paper, paper},
		"known":    {v, 1, paint[rules.BlueCard], paper},
		"lobby":    {rules.PublicView{Status: rules.Waiting}, 0, felt, felt},
	} {
		data, err := PNG(c.view, "")
		if err != nil {
			t.Fatal(err)
		}
		image, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		x, y := margin+c.position*(cardWidth+gap), margin+header
		if frame, interior := image.At(x+2, y+2), image.At(x+10, y+10); frame != c.frame || interior != c.interior {
			t.Errorf("%s: the frame is %v and the interior %v", name, frame, interior)
		}
		if path := os.Getenv("PICTURE"); path != "" && name == "known" {
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Error(err)
			}
		}
	}
}

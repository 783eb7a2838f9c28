// Package picture draws a Codenames board as a PNG, for clients that show images
// but no pages. It reads a view and the embedded Go fonts, and nothing else.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// Sizes are in pixels.
const (
	columns               = 5
	cardWidth, cardHeight = 152, 88
	gap, margin, header   = 10, 20, 44
	border, padding       = 4, 9
	width                 = 2*margin + columns*cardWidth + (columns-1)*gap
	height                = 2*margin + header + columns*cardHeight + (columns-1)*gap

	wordSize, labelSize, smallestSize = 21, 12, 6
)

var (
	felt  = color.RGBA{0xf4, 0xf1, 0xea, 0xff}
	paper = color.RGBA{0xff, 0xff, 0xff, 0xff}
	edge  = color.RGBA{0xd6, 0xd0, 0xc2, 0xff}
	ink   = color.RGBA{0x22, 0x22, 0x26, 0xff}
	paint = map[rules.Color]color.RGBA{
		rules.RedCard:  {0xb8, 0x32, 0x2b, 0xff},
		rules.BlueCard: {0x1f, 0x5f, 0xb0, 0xff},
		rules.Neutral:  {0x7d, 0x72, 0x58, 0xff},
		rules.Assassin: ink,
	}
)

var bold = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// PNG draws what the viewer knows. A revealed card is filled with its colour,
// and an unrevealed one whose colour is known is framed in it. Either way the
// colour is also written on the card.
func PNG(view rules.View, winner rules.Team) ([]byte, error) {
	typeface, err := bold()
	if err != nil {
		return nil, fmt.Errorf("read font: %w", err)
	}
	c := canvas{image.NewRGBA(image.Rect(0, 0, width, height)), typeface, map[int]font.Face{}}
	for size := smallestSize; size <= wordSize; size++ {
		if c.faces[size], err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72}); err != nil {
			return nil, fmt.Errorf("scale font: %w", err)
		}
	}
	c.fill(c.Bounds(), felt)
	c.heading(view.Public(), winner)
	for i, card := range view.Board() {
		c.card(i, card)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, c.RGBA); err != nil {
		return nil, fmt.Errorf("encode board: %w", err)
	}
	return encoded.Bytes(), nil
}

type canvas struct {
	*image.RGBA
	typeface *opentype.Font
	faces    map[int]font.Face // by size
}

func (c canvas) heading(v rules.PublicView, winner rules.Team) {
	left, right := image.Rect(margin, 0, margin+cardWidth, margin+header), image.Rect(width-margin-cardWidth, 0, width-margin, margin+header)
	middle := image.Rect(left.Max.X, 0, right.Min.X, margin+header)
	if len(v.Cards) > 0 {
		c.write(left, fmt.Sprintf("Red: %d left", v.RedLeft), wordSize, paint[rules.RedCard])
		c.write(right, fmt.Sprintf("Blue: %d left", v.BlueLeft), wordSize, paint[rules.BlueCard])
	}
	c.write(middle, c.status(v, winner), wordSize, ink)
}

func (c canvas) status(v rules.PublicView, winner rules.Team) string {
	named := map[rules.Team]string{rules.Red: "Red", rules.Blue: "Blue", "": "Nobody"}
	switch {
	case v.Status == rules.Waiting:
		return "Waiting for players"
	case v.Status == rules.Finished:
		return named[winner] + " wins"
	case v.Turn.Phase == rules.CluePhase:
		return named[v.Turn.Team] + " to give a clue"
	case !c.canWrite(v.Turn.Clue.Word):
		return named[v.Turn.Team] + " to guess"
	}
	return fmt.Sprintf("%s to guess: %s %d", named[v.Turn.Team], v.Turn.Clue.Word, v.Turn.Clue.Number)
}

func (c canvas) card(position int, card rules.Card) {
	corner := image.Pt(margin+position%columns*(cardWidth+gap), margin+header+position/columns*(cardHeight+gap))
	box := image.Rectangle{corner, corner.Add(image.Pt(cardWidth, cardHeight))}
	wordInk, labelInk := ink, paint[card.Color]
	switch {
	case card.Revealed:
		c.fill(box, paint[card.Color])
		wordInk, labelInk = paper, paper
	case card.Color != "":
		c.fill(box, paint[card.Color])
		c.fill(box.Inset(border), paper)
	default:
		c.fill(box, edge)
		c.fill(box.Inset(1), paper)
	}
	word := card.Word
	if !c.canWrite(word) { // the text beside the picture has the word
		word = fmt.Sprint("position ", position)
	}
	c.write(box, word, wordSize, wordInk)
	box.Min.Y = box.Max.Y - 3*labelSize
	c.write(box, string(card.Color), labelSize, labelInk)
}

// canWrite reports whether the font, which has Latin, Greek and Cyrillic, has
// every letter of a word.
func (c canvas) canWrite(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		glyph, err := c.typeface.GlyphIndex(nil, r)
		return err != nil || glyph == 0
	})
}

func (c canvas) fill(box image.Rectangle, with color.RGBA) {
	draw.Draw(c.RGBA, box, image.NewUniform(with), image.Point{}, draw.Src)
}

// write centres text in a box, at the given size or the largest that fits.
func (c canvas) write(box image.Rectangle, text string, size int, with color.RGBA) {
	for size > smallestSize && font.MeasureString(c.faces[size], text).Ceil() > box.Dx()-2*padding {
		size--
	}
	face := c.faces[size]
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(with), Face: face}
	pen.Dot = fixed.P(
		box.Min.X+(box.Dx()-font.MeasureString(face, text).Round())/2,
		box.Min.Y+(box.Dy()+face.Metrics().CapHeight.Round())/2)
	pen.DrawString(text)
}

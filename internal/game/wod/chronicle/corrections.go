package chronicle

import (
	"slices"
	"time"
)

const (
	correctionIndex = "correction"
	keptCorrections = 3
)

// A Correction tells a player what an undo or a redo did to their character.
// It holds nothing that they could not see on the sheet before and after.
type Correction struct {
	Version int       `json:"version"`
	At      time.Time `json:"timestamp"`
	Redo    bool      `json:"redo,omitempty"`
	Effects []string  `json:"effects"`
}

func correctionClaim(characterID int) claim { return claim{correctionIndex, rising(characterID)} }

// Corrections returns the latest for the book's player since their invitation, newest first.
func (b *Book) Corrections() (corrections []Correction, err error) {
	_, err = b.get(b.claimKey(correctionClaim(b.Player.CharacterID)), &corrections)
	return slices.DeleteFunc(corrections, func(c Correction) bool { return c.Version <= b.Player.Since }), err
}

// tellPlayers leaves a correction for each character whose sheet or items the edit has changed.
func (e *Edit) tellPlayers() error {
	effects := map[int][]string{}
	for _, before := range e.before {
		if before.Kind != characterKind && before.Kind != inventoryKind {
			continue
		}
		after, err := e.revision(before.ref)
		if err != nil {
			return err
		}
		differences, err := part{ref: before.ref}.differences(before.Value, after.Value)
		if err != nil {
			return err
		}
		if phrases := phrase(differences, false); len(phrases) > 0 {
			effects[before.ID] = append(effects[before.ID], phrases...)
		}
	}
	for id, phrases := range effects {
		key := e.claimKey(correctionClaim(id))
		var earlier []Correction
		if _, err := e.get(key, &earlier); err != nil {
			return err
		}
		latest := Correction{Version: e.Version + 1, At: e.Now, Redo: e.revising.Redid > 0, Effects: phrases}
		if err := e.write(key, "", append([]Correction{latest}, earlier[:min(len(earlier), keptCorrections-1)]...)); err != nil {
			return err
		}
	}
	return nil
}

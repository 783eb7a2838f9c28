package rules

import (
	"encoding/json"
	"fmt"
	"slices"
)

const (
	stakedEffect    = "Staked"
	heartDifficulty = 9
	// woundsToStake, after soak, drive a stake through.
	woundsToStake = 3
)

func (s *Sheet) staked() bool {
	return slices.ContainsFunc(s.Effects, func(e Effect) bool { return Alike(e.Name, stakedEffect) })
}

// stake settles a blow at a vampire's heart, and says what came of it.
func (s *Sheet) stake(wounds int, newID func() int) (note string, err error) {
	switch {
	case s.staked():
		return s.Name + " is staked already.", nil
	case wounds < woundsToStake:
		return fmt.Sprintf("The stake stops short of the heart, which takes %d wounds.", woundsToStake), nil
	}
	effect := Effect{ID: newID(), Name: stakedEffect, Duration: Indefinite, Mechanics: Fields{"can_act": json.RawMessage("false")}}
	return s.Name + " is staked: aware, but unable to move or to spend blood until the effect is removed.", s.AddEffect(effect)
}

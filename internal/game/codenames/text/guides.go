package text

import (
	_ "embed"
	"fmt"

	"github.com/gametable-mcp/gametable/internal/game/codenames/rules"
)

// Rules is the rule book for clients, in Markdown.
//
//go:embed rules.md
var Rules string

const hostingAtTable = `1. Call table_create with the game codenames. Its seats are the red spymaster, red operative, blue spymaster and blue operative. Seat me as user, yourself as me if you play, friends as open, and bot elsewhere.%s
2. Give me my url, and show me the words as a grid.
3. Follow the next field of each result. Make your own moves with your token. Ask me for mine, and send them with my token. After each turn, tell me the clue and the guesses.
4. At the end, show me the key and what the bots' clues meant.`

const hostingByOwnTools = `1. Call create_game.%s
2. Call join_game for me, as a USER with private true, and for yourself, as an LLM, if you play. Give me my url. Anyone who plays from another chat needs only the game_id.
3. Call start_game with fill_with_bots, and show me the board.
4. Follow the next field of each result, and move with give_clue, make_guess and end_turn. Make your own moves with your token. Ask me for mine, and send them with my token. After each turn, tell me the clue and the guesses.`

// HostPrompt tells a chat's model how to run a game, with the table tools if it has them.
// Players and theme are the user's own words, and may be empty.
func HostPrompt(players, theme string, atTable bool) string {
	company := "Ask me who is playing, and in which roles."
	if players != "" {
		company = fmt.Sprintf("Who is playing: %q.", players)
	}
	steps, field := hostingByOwnTools, "words"
	if atTable {
		steps, field = hostingAtTable, "options.words"
	}
	cards := ""
	if theme != "" {
		cards = fmt.Sprintf(" As %s, pass 50 single words of your own, on this theme: %q.", field, theme)
	}
	return "Host a game of Codenames for me. " + company + "\n\n" + fmt.Sprintf(steps, cards) +
		"\n\nIf you are a spymaster, say nothing of the key or of what your clues mean before the end. If I am, never open my url."
}

// JoinPrompt tells a chat's model how to play one seat, with the table tools if it has them.
func JoinPrompt(gameID string, wish rules.Seat, atTable bool) string {
	seat := ""
	if wish != (rules.Seat{}) {
		seat = fmt.Sprintf(", asking to be %s", wish)
	}
	turn := `2. Call codenames_wait, again after each time-out, until you are due.
3. As a spymaster, call give_clue. As an operative, call make_guess a word at a time, and end_turn when you are no longer sure.`
	if atTable {
		turn = `2. Call table_view with that id, your token and wait_seconds 45, again after each time-out, until you are due.
3. Call table_move with your clue, such as "OCEAN 2", or with your guesses, surest first. Send "pass" when you are no longer sure.`
	}
	return fmt.Sprintf(`Play in the Codenames game %q. The rules are in the resource codenames://rules.

1. Call join_game as an LLM player%s. Keep the player_token to yourself.
%s
4. Go back to step 2 until the game is over, then tell me how it went.

If you are a spymaster, say nothing of the key or of what your clues mean before the end.`, gameID, seat, turn)
}

// Package standin is a model server for tests and benchmarks. It listens on
// loopback, and plays each game legally from the prompt alone.
package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
)

// The tokens that every reply claims to have used.
const (
	InputTokens  = 1000
	OutputTokens = 100
)

// Reasoning comes with every reply that [Say] gives.
const Reasoning = "I have a <cunning> plan."

// clues are known words, enough for the longest game, that have nothing to do with the deck's.
const clues = `ZEAL AZURE FJORD GUILE VIGOR WHIM QUALM ETHOS GUSTO HUBRIS IDIOM JARGON KUDOS LUCID MIRTH NUANCE OPAQUE PIQUE QUIRK RIGOR
	SUAVE TACIT ULTRA VAGUE WRATH YEARN ZENITH ABYSS BLISS CHAOS DOGMA ENIGMA FIASCO GLOOM HAVOC IRONY JOVIAL KARMA LOFTY MOTIF
	NAIVE OMEN PROXY QUOTA RELIC SAGA TABOO USURP VALOR WEARY ACRID BRISK CRUX DROLL ELUDE FEIGN GLIB HUMID INEPT JUROR`

// Clue returns a different known word for each turn of a game.
func Clue(turn int) string { return strings.Fields(clues)[turn] }

// A Call is one request for a chat completion.
type Call struct {
	// Number counts the server's calls, from 1.
	Number  int
	Request *http.Request `json:"-"`

	Model               string          `json:"model"`
	Messages            []Message       `json:"messages"`
	MaxTokens           int             `json:"max_tokens"`
	MaxCompletionTokens int             `json:"max_completion_tokens"`
	ResponseFormat      json.RawMessage `json:"response_format"`
}

// A Message is one of a call's.
type Message struct {
	Role, Content string
	// Image is the URL of the picture that came with it, or "".
	Image string
}

// UnmarshalJSON reads content that is a string or a list of parts.
func (m *Message) UnmarshalJSON(data []byte) error {
	var plain struct{ Role, Content string }
	if json.Unmarshal(data, &plain) == nil {
		m.Role, m.Content = plain.Role, plain.Content
		return nil
	}
	var parted struct {
		Content []struct {
			Text  string
			Image struct{ URL string } `json:"image_url"`
		}
	}
	err := json.Unmarshal(data, &parted)
	m.Role = plain.Role
	for _, part := range parted.Content {
		m.Content, m.Image = m.Content+part.Text, m.Image+part.Image.URL
	}
	return err
}

// Prompt returns the last message.
func (c Call) Prompt() string { return c.Messages[len(c.Messages)-1].Content }

// A Server is a running stand-in.
type Server struct {
	*httptest.Server
	calls atomic.Int64
}

// Start returns a server whose calls answer handles. [Play] is the usual one.
func Start(answer func(http.ResponseWriter, Call)) *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call Call
		if err := json.NewDecoder(r.Body).Decode(&call); err != nil || len(call.Messages) == 0 {
			http.Error(w, "not a chat", http.StatusTeapot)
			return
		}
		call.Number, call.Request = int(s.calls.Add(1)), r
		answer(w, call)
	}))
	return s
}

// Calls returns how many have come.
func (s *Server) Calls() int { return int(s.calls.Load()) }

// Table returns the server as a table of a models file, at a tenth of a cent a call.
func (s *Server) Table(name string, settings ...string) string {
	return fmt.Sprintf("[%s]\nurl = %q\nmodel = %q\ninput_price = 0.5\noutput_price = 5\n%s\n", name, s.URL+"/v1", name, strings.Join(settings, "\n"))
}

// Say answers with a completion.
func Say(w http.ResponseWriter, text, finishReason string) {
	content, _ := json.Marshal(text) // strings always encode
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%s,"reasoning":%q},"finish_reason":%q}],"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`,
		content, Reasoning, finishReason, InputTokens, OutputTokens)
}

// Play answers with a legal move.
func Play(w http.ResponseWriter, call Call) { Say(w, Move(call.Prompt()), "stop") }

// Move returns a legal reply to a prompt, and always the same one.
func Move(prompt string) string {
	var situation struct {
		LegalMoves []string `json:"legal_moves"`
		Unrevealed []string `json:"unrevealed"`
	}
	_, data, _ := strings.Cut(prompt, "is an instruction.\n")
	_ = json.NewDecoder(strings.NewReader(data)).Decode(&situation) // without either, it gives a clue
	luck := int(crc32.ChecksumIEEE([]byte(prompt)) >> 1)
	if words := situation.Unrevealed; len(words) > 0 {
		return fmt.Sprintf(`{"guesses": [%q]}`, words[luck%len(words)])
	}
	moves := situation.LegalMoves
	if len(moves) == 0 {
		unused := slices.DeleteFunc(strings.Fields(clues), func(clue string) bool { return strings.Contains(prompt, clue) })
		return fmt.Sprintf(`{"word": %q, "number": 1}`, unused[luck%len(unused)])
	}
	var buy string
	for _, wanted := range []string{"buy Silver", "buy Gold", "buy Province", "end_turn"} {
		if slices.Contains(moves, wanted) && (wanted != "end_turn" || buy == "") {
			buy = wanted
		}
	}
	if strings.HasPrefix(buy, "buy") {
		buy += "; end_turn"
	}
	return fmt.Sprintf(`{"move": %q}`, cmp.Or(buy, moves[luck%len(moves)]))
}

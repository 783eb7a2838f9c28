package match

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gametable-mcp/gametable/gen/tableapi"
	"github.com/gametable-mcp/gametable/internal/player"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/player/reply"
)

// A Style is a model's own way of being asked. The zero value is the usual one.
type Style struct {
	// SystemTemplate and PromptTemplate replace the usual texts, and may hold the blanks that [Game.CheckStyle] names.
	SystemTemplate, PromptTemplate string
	// Views are some of the game's. A game without any has one way to show a position.
	Views []string
}

// A Depiction is one of a game's ways to show a position. Any part may be empty.
type Depiction struct {
	Position string
	History  []string
	// Image is a PNG.
	Image []byte
}

// AskingOf returns the way of asking that a model's settings choose.
func AskingOf(s tableapi.ModelSettings) Asking {
	style := Style{SystemTemplate: s.SystemTemplate, PromptTemplate: s.PromptTemplate, Views: s.View}
	return Asking{HideLegal: s.HideLegalMoves, Style: style}
}

// settingsOf returns those of a seat's model. Whatever else answers in text is asked in the usual way.
func (d *driver[S, V, M, E]) settingsOf(seat Seat) (none tableapi.ModelSettings) {
	if seat.Player.Kind() != player.Model {
		return none
	}
	if d.run != nil { // a run keeps to those that it has recorded
		return d.run.Settings(seat.Player)
	}
	found, err := d.registry.Models.Catalog.Find(seat.Player.Name())
	if err != nil {
		return none // the call to it fails, and says why
	}
	return found.Settings
}

func (s Style) hasTemplate() bool { return s.SystemTemplate != "" || s.PromptTemplate != "" }

var blank = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[A-Za-z_]+\}`) })

// blanks returns what a template's are filled with.
func blanks(system, prompt string, s situation) map[string]string {
	return map[string]string{
		"{rules}": system, "{question}": prompt, "{task}": s.task, "{you}": s.You,
		"{position}": strings.Join(s.Position, "\n"), "{history}": strings.Join(s.History, "\n"), "{legal_moves}": strings.Join(s.LegalMoves, ", "),
	}
}

// reword puts the usual texts through the templates. No template can keep from a model why it is asked again.
func (s Style) reword(system, prompt string, known situation) (_, _ string) {
	if !s.hasTemplate() {
		return system, prompt
	}
	values := blanks(system, prompt, known)
	fill := func(template string) string {
		return blank().ReplaceAllStringFunc(template, func(name string) string { return values[name] })
	}
	if s.SystemTemplate != "" {
		system = fill(s.SystemTemplate)
	}
	if s.PromptTemplate != "" {
		prompt = fill(s.PromptTemplate)
	}
	if len(known.Refused) > 0 && s.PromptTemplate != "" && !strings.Contains(s.PromptTemplate, "{question}") {
		prompt += "\n\nYour last answer was refused. " + strings.Join(known.Refused, " ")
	}
	return system, prompt
}

// CheckStyle says in a sentence why a model cannot be asked so in this game, or returns nil.
func (g Game[S, V, M, E]) CheckStyle(s Style) error {
	values := blanks("", "", situation{})
	for _, name := range blank().FindAllString(s.SystemTemplate+" "+s.PromptTemplate, -1) {
		if _, known := values[name]; !known {
			return fmt.Errorf("A template cannot hold %.40s. Its blanks are %s.", name, strings.Join(slices.Sorted(maps.Keys(values)), ", "))
		}
	}
	for _, name := range s.Views {
		if len(g.Views) > 0 && g.Views[name] == nil {
			return fmt.Errorf("%s has no view %q. Choose among %s.", g.Title, name, strings.Join(slices.Sorted(maps.Keys(g.Views)), ", "))
		}
	}
	return nil
}

func (g Game[S, V, M, E]) depict(view V, names []string, s *situation) error {
	if err := g.CheckStyle(Style{Views: names}); err != nil {
		return err
	}
	for _, name := range names {
		shown, err := g.Views[name](view)
		if err != nil {
			return fmt.Errorf("make the view %s: %w", name, err)
		}
		s.History = append(s.History, shown.History...)
		if shown.Position != "" {
			s.Position = append(s.Position, strings.Split(shown.Position, "\n")...)
		}
		if shown.Image != nil {
			s.image = shown.Image
		}
	}
	return nil
}

// Conversation returns what one occupant of a seat has been asked and has answered, without
// its thinking. It only ever grows, so that a provider can cache it.
func Conversation(exchanges []tableapi.Exchange, seat int, who player.Spec) (messages []model.Message) {
	for _, e := range exchanges {
		answer, _, _ := reply.SplitThinking(e.Reply)
		if e.Seat == seat && e.Player == string(who) && !e.Late && answer != "" {
			messages = append(messages, model.Message{Role: model.User, Text: e.Prompt}, model.Message{Role: model.Assistant, Text: answer})
		}
	}
	return messages
}

package hard_test

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A survey is what a release showed of every version of every table in a store.
type survey struct {
	Tables []*surveyedTable `json:"tables"`
	// Lists are the ids of the tables that each agent created or sat at.
	Lists map[string][]string `json:"lists"`
	// DeadTokens were given out once, and open no table now.
	DeadTokens []string `json:"dead_tokens"`
}

type surveyedTable struct {
	ID   string `json:"id"`
	Game string `json:"game"`
	// Host is the agent that reads the table. For a rated one, it is the run's.
	Host string `json:"host"`
	// Scene says how the table was made.
	Scene string `json:"scene"`
	// Last is the onlooker's view of the last version.
	Last       tableView `json:"last"`
	Tokens     []string  `json:"tokens"`
	Sights     []sight   `json:"sights"`
	Transcript string    `json:"transcript,omitempty"`
}

// A sight is a read by the table's host, and the reply.
type sight struct {
	Tool      string `json:"tool"`
	Arguments object `json:"arguments"`
	Reply     object `json:"reply"`
}

// tableView is the part of table_view's reply that tests play by.
type tableView struct {
	ID         string   `json:"table_id"`
	Game       string   `json:"game"`
	Version    int      `json:"version"`
	Status     string   `json:"status"`
	Host       bool     `json:"host"`
	Result     string   `json:"result"`
	Deadline   string   `json:"deadline"`
	Seat       int      `json:"seat"`
	Due        []int    `json:"due"`
	LegalMoves []string `json:"legal_moves"`
	Seats      []struct {
		Player   string `json:"player"`
		StandIns int    `json:"stand_ins"`
	} `json:"seats"`
}

func (c client) view(arguments object) (view tableView) {
	c.t.Helper()
	check(c.t, c.do("table_view", arguments).Decode(&view))
	return view
}

func (c client) tables() (tables []tableView) {
	for arguments := (object{}); ; {
		var page struct {
			Tables []tableView `json:"tables"`
			Next   string      `json:"next_cursor"`
		}
		check(c.t, c.do("table_list", arguments).Decode(&page))
		tables = append(tables, page.Tables...)
		if page.Next == "" {
			return tables
		}
		arguments = object{"cursor": page.Next}
	}
}

func (c client) tableIDs() (ids []string) {
	for _, table := range c.tables() {
		ids = append(ids, table.ID)
	}
	slices.Sort(ids)
	return ids
}

func (c client) accepts(table, token string) bool {
	return must(c.Call(c.t.Context(), "table_view", object{"table_id": table, "token": token})).Refusal == nil
}

// transcript returns a count and a digest of a finished table's exchanges.
func (c client) transcript(table string) string {
	read, err := c.Session.ReadResource(c.t.Context(), &mcp.ReadResourceParams{URI: "table://transcripts/" + table})
	check(c.t, err)
	var transcript struct{ Exchanges []object }
	check(c.t, json.Unmarshal([]byte(read.Contents[0].Text), &transcript))
	digest := sha256.New()
	for _, exchange := range transcript.Exchanges {
		fmt.Fprintln(digest, pick(exchange, "version", "seat", "player", "system", "prompt", "reply", "reasoning", "refused", "input_tokens", "output_tokens", "cost"))
	}
	return fmt.Sprintf("%d exchanges, %.8x", len(transcript.Exchanges), digest.Sum(nil))
}

var tokenPattern = regexp.MustCompile(`seat_[a-z2-7]{26}`)

// takeSurvey reads the tables with each token in text that fits them.
func takeSurvey(agents map[string]client, ids []string, text string, scenes map[string]string) survey {
	tokens := slices.Compact(slices.Sorted(slices.Values(tokenPattern.FindAllString(text, -1))))
	s := survey{Lists: map[string][]string{}, DeadTokens: slices.Clone(tokens)}
	hosts := map[string]string{}
	for agent, c := range agents {
		s.Lists[agent] = c.tableIDs()
		for _, listed := range c.tables() {
			if listed.Host {
				hosts[listed.ID] = agent
			}
		}
	}
	for _, id := range ids {
		table := &surveyedTable{ID: id, Host: cmp.Or(hosts[id], "local"), Scene: scenes[id]}
		c := agents[table.Host]
		table.Last = c.view(object{"table_id": id})
		table.Game = table.Last.Game
		table.Tokens = slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return !c.accepts(id, token) })
		s.DeadTokens = slices.DeleteFunc(s.DeadTokens, func(token string) bool { return slices.Contains(table.Tokens, token) })
		table.readEveryVersion(c)
		s.Tables = append(s.Tables, table)
	}
	return s
}

func (table *surveyedTable) readEveryVersion(c client) {
	for at := 1; at <= table.Last.Version; at++ {
		for _, token := range append([]string{""}, table.Tokens...) {
			for _, read := range table.reads(at, token) {
				result := must(c.Call(c.t.Context(), read.Tool, read.Arguments))
				if result.Refusal != nil { // such as for a token from before its seat was taken
					c.t.Logf("%s %s at %d: %s: %v", table.Game, table.Scene, at, read.Tool, result.Refusal)
					continue
				}
				check(c.t, result.Decode(&read.Reply))
				read.Reply = without(read.Reply, advice...).(object)
				table.Sights = append(table.Sights, read)
			}
		}
	}
	if table.Last.Status == "finished" {
		table.Transcript = c.transcript(table.ID)
	}
}

// reads lists the calls of both families of tools that show one version.
func (table *surveyedTable) reads(at int, token string) (reads []sight) {
	add := func(tool, tokenField string, arguments object) {
		if token != "" {
			arguments[tokenField] = token
		}
		reads = append(reads, sight{Tool: tool, Arguments: arguments})
	}
	add("table_view", "token", object{"table_id": table.ID, "at_version": at})
	switch table.Game {
	case "chess":
		add("get_board_state", "playerToken", object{"sessionId": table.ID, "atVersion": at})
	case "dominion":
		add("game_observe", "playerToken", object{"gameId": table.ID, "atVersion": at, "sinceVersion": at - 1, "detail_level": "full"})
	case "codenames":
		add("get_board_view", "player_token", object{"game_id": table.ID, "at_version": at})
		if token == "" {
			add("get_game_state", "player_token", object{"game_id": table.ID, "at_version": at})
		}
	}
	return reads
}

// advice names the fields that a survey leaves out: prose, pictures and opinions.
var advice = []string{"next", "display", "diagram", "view", "message", "notice", "text", "log", "url", "description", "prompt", "turnOptions", "evaluation"}

// without returns a JSON value that lacks the named fields at every depth.
func without(value any, names ...string) any {
	switch value := value.(type) {
	case object:
		kept := object{}
		for name, field := range value {
			if !slices.Contains(names, name) {
				kept[name] = without(field, names...)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = without(item, names...)
		}
		return kept
	}
	return value
}

var (
	// Release 4c1eb08 gave these endings their scores, but a game's own tools named them wrongly.
	misnamedEnding = regexp.MustCompile(`limit|forfeit`)
	endingFields   = []string{"end_reason", "endReason", "winner", "winners", "gameStatus", "status", "reason", "result", "history", "pgn"}
	pgnTag         = regexp.MustCompile(`(?m)^\[(White|Black|Date|FEN|TimeControl|Result) .*$`)
)

// substance returns what no release may change of a reply.
func (table *surveyedTable) substance(tool string, reply object) object {
	reply = without(reply, advice...).(object)
	last := fmt.Sprint(reply["version"]) == fmt.Sprint(table.Last.Version)
	switch tool {
	case "table_view":
		reply = without(reply, "events", "result", "deadline", "seconds_left").(object)
		seats, _ := reply["seats"].([]any)
		for _, seat := range seats {
			switch seat := seat.(object); {
			case strings.Contains(fmt.Sprint(seat["player"]), ":OpenAI"): // a bot with a difficulty, which get_board_state still has
				seat["player"], seat["name"] = "OpenAI", "OpenAI"
			case table.hasUserSeat() && slices.Contains([]any{"me", "other", "user"}, seat["player"]): // the release had no word for one
				seat["player"] = "a person"
			}
		}
	case "get_board_state":
		reply["pgn"] = strings.Join(pgnTag.FindAllString(fmt.Sprint(reply["pgn"]), -1), " ")
		notices, _ := reply["history"].([]any)
		reply["history"] = len(notices)
		if clock, ok := reply["clock"].(object); ok && clock["running"] != nil {
			delete(clock, fmt.Sprint(clock["running"]))
		}
	}
	if last && tool != "table_view" && misnamedEnding.MatchString(table.Last.Result) {
		reply = without(reply, endingFields...).(object)
	}
	return reply
}

// hasUserSeat reports whether somebody joined as a USER, and is still seated.
func (table *surveyedTable) hasUserSeat() bool {
	return slices.ContainsFunc(table.Sights, func(s sight) bool { return strings.Contains(fmt.Sprint(s.Reply["players"]), "USER") })
}

// secrets are the fields that a reply may not gain.
var secrets = []string{"color", "hand", "discard", "cards", "board", "meant", "pendingEffect", "token"}

// differences lists where got lacks what want has, or has gained a secret.
func differences(path string, got, want any) (found []string) {
	gotObject, _ := got.(object)
	gotList, _ := got.([]any)
	switch want := want.(type) {
	case object:
		for _, name := range slices.Sorted(maps.Keys(want)) {
			found = append(found, differences(path+"."+name, gotObject[name], want[name])...)
		}
		for _, name := range secrets {
			if want[name] == nil && gotObject[name] != nil {
				found = append(found, fmt.Sprintf("%s.%s is %v, and was hidden", path, name, gotObject[name]))
			}
		}
		return found
	case []any:
		if len(gotList) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprint(path, ".", i), gotList[i], want[i])...)
			}
			return found
		}
	default:
		if got == want {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %v, and was %v", path, got, want)}
}

// compare makes each read again, and reports the first few that differ.
func (table *surveyedTable) compare(c client) {
	const enough = 3
	failures := 0
	for _, old := range table.Sights {
		var reply object
		check(c.t, c.do(old.Tool, old.Arguments).Decode(&reply))
		found := differences("", table.substance(old.Tool, reply), table.substance(old.Tool, old.Reply))
		if len(found) == 0 {
			continue
		}
		c.t.Errorf("%s %v:\n%s", old.Tool, old.Arguments, strings.Join(found[:min(len(found), 12)], "\n"))
		if failures++; failures == enough {
			break
		}
	}
	if table.Transcript == "" {
		return
	}
	if got := c.transcript(table.ID); got != table.Transcript {
		c.t.Errorf("the transcript has %s, and had %s", got, table.Transcript)
	}
}

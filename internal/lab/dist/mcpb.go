package dist

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/gametable-mcp/gametable/internal/player/model"
)

// serverFolder holds the program within an .mcpb bundle.
const serverFolder = "server"

// A manifest is an .mcpb bundle's manifest.json. The format can choose a binary
// by system but not by processor, so each target has a bundle of its own.
type manifest struct {
	ManifestVersion string `json:"manifest_version"`
	Name            string `json:"name"`
	Version         string `json:"version"`
	Description     string `json:"description"`
	Author          struct {
		Name string `json:"name"`
	} `json:"author"`
	Server struct {
		Type       string `json:"type"`
		EntryPoint string `json:"entry_point"`
		Launch     launch `json:"mcp_config"`
	} `json:"server"`
	// The settings decide which tools and prompts there are.
	ToolsGenerated   bool `json:"tools_generated"`
	PromptsGenerated bool `json:"prompts_generated"`
	Compatibility    struct {
		Platforms []string `json:"platforms"`
	} `json:"compatibility"`
	Settings map[string]setting `json:"user_config"`
}

type launch struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

// A setting always has a default: hosts pass the placeholder of one that has none.
type setting struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Default     string `json:"default"`
	// Sensitive has the host mask the value, and keep it in the system's keychain.
	Sensitive bool `json:"sensitive,omitempty"`
}

// settings are by the name of their flag.
var settings = map[string]setting{
	"games": {"string", "Games", "all, or some of codenames, chess, dominion and wod, with commas between them. Fewer games take less of the model's context.", "all", false},
	"store": {"string", "Store", "The file in which games are kept, or a postgres:// URL. If empty, it is a file in your data folder.", "", true},
}

func manifestFor(version string, t Target) ([]byte, error) {
	m := manifest{
		ManifestVersion: "0.3", Name: "gametable", Version: version,
		Description:    "Play Codenames, chess and Dominion, and run World of Darkness chronicles, with a referee that keeps the secrets.",
		ToolsGenerated: true, PromptsGenerated: true, Settings: maps.Clone(settings),
	}
	m.Author.Name = "The gametable project"
	m.Server.Type, m.Server.EntryPoint = "binary", serverFolder+"/"+t.binary()
	m.Server.Launch = launch{Command: "${__dirname}/" + m.Server.EntryPoint, Args: []string{"serve"}, Env: map[string]string{}}
	if t.system() != "windows" { // Claude Desktop unpacks a bundle without its execute bits
		m.Server.Launch.Args = []string{"-c", `[ -x "$0" ] || chmod u+x "$0"; exec "$0" "$@"`, m.Server.Launch.Command, "serve"}
		m.Server.Launch.Command = "/bin/sh"
	}
	for flag := range settings {
		m.Server.Launch.Env["GAMETABLE_"+strings.ToUpper(flag)] = "${user_config." + flag + "}"
	}
	for provider, variable := range model.KeyVariables() { // a host passes on no variable of its own
		name := strings.ToLower(variable)
		m.Settings[name] = setting{"string", variable, "Optional. With it, model:" + provider + "/ID can take a seat, at your expense.", "", true}
		m.Server.Launch.Env[variable] = "${user_config." + name + "}"
	}
	m.Compatibility.Platforms = []string{strings.Replace(t.system(), "windows", "win32", 1)}
	return json.MarshalIndent(m, "", "  ")
}

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gametable-mcp/gametable/internal/clients"
	"github.com/gametable-mcp/gametable/internal/server"
)

const compactAdvice = "With --tools compact, the server lists a few tools that reach all the others, and takes less of each conversation."

// chooseTools makes the compact list Cursor's default, and returns what to tell the user.
func chooseTools(client string, flags *pflag.FlagSet) (advice string, err error) {
	switch {
	case flags.Changed("tools"):
		return "", nil
	case client == "cursor":
		return "This has --tools compact, because Cursor is reported to stop at 40 tools. Give --tools full to list them all.\n", flags.Set("tools", server.CompactTools)
	}
	return compactAdvice + "\n", nil
}

func newConfigCommand() *cobra.Command {
	var names []string
	for _, client := range clients.All() {
		names = append(names, client.Name)
	}
	config := server.NewConfig()
	command := &cobra.Command{
		Use:       "config CLIENT",
		Short:     "Print what adds gametable to an MCP client",
		Long:      "Prints what adds gametable to one of: " + strings.Join(names, ", ") + ".\nFlags that you give here are passed on to the server.\n" + compactAdvice,
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			plain := strings.NewReplacer("-", "", "_", "", " ", "")
			wanted := plain.Replace(strings.ToLower(strings.Join(args, "")))
			i := slices.IndexFunc(names, func(name string) bool { return plain.Replace(name) == wanted })
			if i < 0 {
				return fmt.Errorf("name one of these clients: %s", strings.Join(names, ", "))
			}
			if err := config.Check(); err != nil { // the client would hide it
				return err
			}
			binary, err := os.Executable()
			if err != nil {
				return fmt.Errorf("find this program's path: %w", err)
			}
			advice, err := chooseTools(names[i], cmd.Flags())
			if err != nil {
				return err
			}
			client, setup := clients.All()[i], clients.Setup{System: runtime.GOOS, Patience: config.AskTimeout}
			setup.Command = binary
			if _, err := config.StorePath(); server.NamesADatabase(config.Store) && !config.IsPostgres() {
				return err
			}
			setup.Args, setup.Variables = serveArgs(cmd.Flags())
			for _, name := range setup.Variables {
				advice += fmt.Sprintf("%s is a secret, so its value is left out. %s\n", name, client.Secrets)
			}
			forModels, err := modelVariables(config, client)
			if err != nil {
				return err
			}
			if len(forModels) > 0 {
				advice += fmt.Sprintf("Language models need %s, and each value is left out. %s\n", strings.Join(forModels, ", "), client.Secrets)
				setup.Variables = append(setup.Variables, forModels...)
			}
			fmt.Fprintln(cmd.ErrOrStderr(), advice+client.Where) // so that stdout can go straight into a file
			fmt.Fprintln(cmd.OutOrStdout(), client.Snippet(setup))
			return nil
		},
	}
	config.Bind(command.Flags())
	return command
}

// modelVariables returns the providers' keys and addresses that a client would keep from the server unless it is told of them.
func modelVariables(config *server.Config, client clients.Client) ([]string, error) {
	catalog, err := config.Catalog()
	if err != nil || client.Inherits {
		return nil, err
	}
	names, _ := catalog.Variables() // the server starts without its models file too, and says what is wrong with it
	return names, nil
}

// serveArgs repeats the flags that were given. A store's path becomes absolute,
// since the client will start the server in some other folder. Secrets are named
// by their variables instead: a snippet may end up in a repository.
func serveArgs(flags *pflag.FlagSet) (args, secrets []string) {
	args = []string{"serve"}
	flags.Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		if isSecret(flag.Name, value) {
			secrets = append(secrets, variableOf(flag))
			return
		}
		if namesFile(flag.Name, value) {
			if absolute, err := filepath.Abs(value); err == nil {
				value = absolute
			}
		}
		args = append(args, "--"+flag.Name+"="+value)
	})
	return args, secrets
}

// namesFile reports whether a flag's value is a path that may depend on the working folder.
func namesFile(flag, value string) bool {
	if flag != "store" && flag != "models" {
		return false
	}
	return value != "memory" && !strings.HasPrefix(value, "~") && !strings.Contains(value, "://")
}

// isSecret reports whether a flag is a key, or an address with a password or a key in it.
func isSecret(flag, value string) bool {
	return regexp.MustCompile(`(key|token|secret|password)$`).MatchString(flag) ||
		regexp.MustCompile(`(?i)://[^/@]*:.*@|://.*[?&][\w-]*(password|key|token|secret)=`).MatchString(value)
}

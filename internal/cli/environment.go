package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// typedOnly annotates a flag that has no variable.
const typedOnly = "typed-only"

func variableOf(flag *pflag.Flag) string {
	return "GAMETABLE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
}

// readEnvironment gives each flag that was not set the value of its variable.
func readEnvironment(flags *pflag.FlagSet) error {
	var faults []error
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed || !hasVariable(flag) {
			return
		}
		variable := variableOf(flag)
		value := os.Getenv(variable)
		if value == "" {
			return
		}
		if err := flags.Set(flag.Name, value); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", variable, err))
		}
	})
	return errors.Join(faults...)
}

func hasVariable(flag *pflag.Flag) bool {
	builtIn := flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil // GAMETABLE_VERSION is no request for --version
	return !builtIn && flag.Annotations[typedOnly] == nil
}

// ignoreVariable makes a flag count only where it is typed.
func ignoreVariable(flag *pflag.Flag) {
	flag.Annotations = map[string][]string{typedOnly: {}}
}

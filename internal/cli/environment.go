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
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag)
		builtIn := flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil // GAMETABLE_VERSION is no request for --version
		if value := os.Getenv(variable); value != "" && !flag.Changed && !builtIn && flag.Annotations[typedOnly] == nil {
			if invalid := flags.Set(flag.Name, value); invalid != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", variable, invalid))
			}
		}
	})
	return err
}

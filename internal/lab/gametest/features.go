package gametest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/cucumber/godog"
)

// reportsVariable names the folder for JUnit files. `make acceptance` sets it,
// which also turns on the table of requirements.
const reportsVariable = "ACCEPTANCE_REPORTS"

// RunFeatures runs the feature files beside the test in strict mode, so that an
// undefined or pending step fails. So does a requirement without a scenario.
func RunFeatures(t *testing.T, game string, initialize func(*godog.ScenarioContext), specification Specification) {
	t.Helper()
	var output bytes.Buffer
	options := &godog.Options{Format: "progress", Output: &output, NoColors: true, Paths: []string{"."}, Strict: true, TestingT: t}
	reports := os.Getenv(reportsVariable)
	if reports != "" {
		options.Format += ",junit:" + filepath.Join(reports, game+".xml")
	}
	results := &report{}
	suite := godog.TestSuite{Name: game, Options: options, ScenarioInitializer: func(sc *godog.ScenarioContext) {
		initialize(sc)
		sc.After(results.note)
	}}
	requireTags(t, suite, specification.Requirements)
	if status := suite.Run(); status != 0 {
		t.Errorf("%s", &output)
	}
	if reports != "" {
		if err := os.WriteFile(filepath.Join(reports, game+".txt"), results.text(game, specification), 0o644); err != nil {
			t.Error(err)
		}
	}
}

func requireTags(t *testing.T, suite godog.TestSuite, requirements []Requirement) {
	t.Helper()
	features, err := suite.RetrieveFeatures()
	if err != nil || len(features) == 0 {
		t.Fatalf("no feature files could be read: %v", err)
	}
	tagged := map[string]bool{}
	for _, feature := range features {
		for _, scenario := range feature.Pickles {
			for _, tag := range scenario.Tags {
				tagged[tag.Name] = true
			}
		}
	}
	for _, requirement := range requirements {
		if !tagged["@"+requirement.Tag] {
			t.Errorf("no scenario covers @%s", requirement.Tag)
		}
	}
}

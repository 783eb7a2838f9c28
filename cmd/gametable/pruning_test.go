package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// One reachable call of reflect's Method or MethodByName, as text/template makes,
// has the linker keep every exported method of every type: many megabytes.
func TestTheLinkerPrunesUnusedMethods(t *testing.T) {
	if testing.Short() {
		t.Skip("links two programs")
	}
	if culprit := methodLookup(t, "."); culprit != "" {
		t.Errorf("pruning is off, through %s", culprit)
	}
	if methodLookup(t, "../schemagen") == "" {
		t.Error("the generator runs templates, so the linker must have changed how it marks them")
	}
}

// methodLookup returns the first link to a function that looks up methods by reflection.
func methodLookup(t *testing.T, program string) string {
	t.Helper()
	links, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w -dumpdep", "-o", os.DevNull, program).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.2000s", err, links)
	}
	for link := range strings.Lines(string(links)) {
		if strings.Contains(link, "<ReflectMethod>") {
			return link
		}
	}
	return ""
}

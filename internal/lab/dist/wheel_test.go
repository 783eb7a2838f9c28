package dist

import "testing"

func TestVersionsAreSpelledAsPipReadsThem(t *testing.T) {
	for version, want := range map[string]string{
		"1.2.0": "1.2.0", "1.2.0-rc.1": "1.2.0rc1", "1.2.0-beta": "1.2.0b0", "0.0.0-dev": "0.0.0.dev0", "0.0.0-CI-7": "0.0.0.dev0+ci.7",
	} {
		if got := pythonVersion(version); got != want {
			t.Errorf("%s is %s, want %s", version, got, want)
		}
	}
}

func TestEveryTargetHasAWheel(t *testing.T) {
	for _, target := range Targets {
		if wheelPlatforms[Target(target)] == "" {
			t.Errorf("%s has no platform tag", target)
		}
	}
}

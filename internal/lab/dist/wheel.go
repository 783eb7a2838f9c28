package dist

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// wheelPlatforms are each target's tags. The binary is static, so it suits any Linux.
var wheelPlatforms = map[Target]string{
	"linux/amd64":   "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64":  "macosx_12_0_x86_64",
	"darwin/arm64":  "macosx_12_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

var preRelease = regexp.MustCompile(`^(a|alpha|b|beta|rc|dev)\.?(\d*)$`)

// pythonVersion spells a semantic version as PEP 440 does. A label that it lacks marks a development release.
func pythonVersion(version string) string {
	number, label, labelled := strings.Cut(strings.ToLower(version), "-")
	if !labelled {
		return number
	}
	parts := preRelease.FindStringSubmatch(label)
	if parts == nil {
		return number + ".dev0+" + strings.Join(strings.FieldsFunc(label, func(r rune) bool { return r == '-' || r == '.' }), ".")
	}
	stage := map[string]string{"a": "a", "alpha": "a", "b": "b", "beta": "b", "rc": "rc", "dev": ".dev"}[parts[1]]
	if parts[2] == "" {
		return number + stage + "0"
	}
	return number + stage + parts[2]
}

// wheel returns the name and the files of the Python package, with the binary as its command.
func (r Release) wheel(t Target, binary, notices file) (name string, files []file, _ error) {
	version := pythonVersion(r.Version)
	metadata, err := r.wheelMetadata(version)
	if err != nil {
		return "", nil, err
	}
	library, err := r.generated("gen/python/gametable", ".py", ".typed")
	if err != nil {
		return "", nil, err
	}
	format := "Wheel-Version: 1.0\nGenerator: gametable\nRoot-Is-Purelib: false\n"
	for platform := range strings.SplitSeq(wheelPlatforms[t], ".") {
		format += "Tag: py3-none-" + platform + "\n"
	}
	stem := "gametable-" + version
	files = slices.Concat(
		under("gametable", library),
		under(stem+".data/scripts", []file{binary}),
		under(stem+".dist-info", []file{{name: "METADATA", data: metadata}, {name: "WHEEL", data: []byte(format)}, notices}),
	)
	record := file{name: stem + ".dist-info/RECORD"}
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record.data = fmt.Appendf(record.data, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	record.data = fmt.Appendf(record.data, "%s,,\n", record.name)
	return stem + "-py3-none-" + wheelPlatforms[t] + ".whl", append(files, record), nil
}

func (r Release) wheelMetadata(version string) ([]byte, error) {
	source, err := os.ReadFile(r.Checkout + "/gen/python/pyproject.toml")
	if err != nil {
		return nil, err
	}
	var settings struct {
		Project struct {
			Description string              `toml:"description"`
			Python      string              `toml:"requires-python"`
			Extras      map[string][]string `toml:"optional-dependencies"`
		} `toml:"project"`
	}
	if err := toml.Unmarshal(source, &settings); err != nil {
		return nil, fmt.Errorf("read pyproject.toml: %w", err)
	}
	project := settings.Project
	metadata := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: gametable\nVersion: %s\nSummary: %s\nRequires-Python: %s\n", version, project.Description, project.Python)
	for _, extra := range slices.Sorted(maps.Keys(project.Extras)) {
		metadata = fmt.Appendf(metadata, "Provides-Extra: %s\n", extra)
		for _, requirement := range project.Extras[extra] {
			metadata = fmt.Appendf(metadata, "Requires-Dist: %s; extra == %q\n", requirement, extra)
		}
	}
	return metadata, nil
}

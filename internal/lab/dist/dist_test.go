package dist

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"
)

func TestNoticesCoverWhatIsLinkedAndNothingElse(t *testing.T) {
	notices, err := Release{Checkout: "../../.."}.notices(t.Context(), "linux/amd64")
	if err != nil {
		t.Fatal(err)
	}
	for text, wanted := range map[string]bool{
		"Go: its runtime": true, "github.com/modelcontextprotocol/go-sdk v": true, "Bigelow & Holmes": true,
		"Kevin Atkinson": true, "Princeton University": true, "GloVe": true, "cucumber/godog": false,
	} {
		if bytes.Contains(notices, []byte(text)) != wanted {
			t.Errorf("%q: present is not %v", text, wanted)
		}
	}
}

func TestAModuleWithoutALicenceStopsTheRelease(t *testing.T) {
	p := linked{ImportPath: "example.com/bare", Module: &struct{ Path, Version, Dir string }{"example.com/bare", "v1.0.0", t.TempDir()}}
	if err := p.findNotices(map[string]string{}); err == nil || !strings.Contains(err.Error(), "example.com/bare has no licence") {
		t.Errorf("got %v", err)
	}
}

func TestMistakesAreNamedBeforeAnythingIsBuilt(t *testing.T) {
	for want, release := range map[string]Release{
		"like 1.2.0":              {Version: "1.2"},
		"choose from linux/amd64": {Version: "v1.2.0", Targets: []string{"linux"}},
		"checkout's top folder":   {Version: "1.2.0-rc.1", Checkout: t.TempDir()},
	} {
		if err := release.Build(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheProgramStaysExecutableInAZipFile(t *testing.T) {
	packed, err := pack("a.mcpb", under("server", []file{{name: "gametable", executable: true}, {name: "notes"}}))
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if program, notes := archive.File[0], archive.File[1]; program.Name != "server/gametable" || program.Mode() != 0o755 || notes.Mode() != 0o644 {
		t.Errorf("%s is %v, and %s is %v", program.Name, program.Mode(), notes.Name, notes.Mode())
	}
}

func TestTheWindowsManifestUsesWindowsNames(t *testing.T) {
	text, err := manifestFor("1.2.0", "windows/arm64")
	for _, want := range []string{`"win32"`, `"${__dirname}/server/gametable.exe"`} {
		if err != nil || !bytes.Contains(text, []byte(want)) {
			t.Errorf("%v; no %s in %s", err, want, text)
		}
	}
}

func TestTheStoreMayHoldAPasswordSoItIsSensitive(t *testing.T) {
	if text, err := manifestFor("1.2.0", "linux/amd64"); err != nil || !bytes.Contains(text, []byte(`"sensitive": true`)) || !settings["store"].Sensitive {
		t.Errorf("%v in %s", err, text)
	}
}

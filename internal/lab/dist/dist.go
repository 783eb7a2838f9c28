// Package dist builds the files of a release. It reads the checkout and the
// module cache, runs the go command, and writes to the folder that it is given.
package dist

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/internal/codegen/bundle"
)

const (
	module        = "github.com/gametable-mcp/gametable"
	product       = module + "/cmd/gametable"
	checksumsFile = "SHA256SUMS"
	noticesFile   = "THIRD_PARTY_NOTICES.txt"
)

// A Target is GOOS/GOARCH.
type Target string

// Targets are the systems that a release is for.
var Targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func (t Target) system() string { return strings.Split(string(t), "/")[0] }
func (t Target) arch() string   { return strings.Split(string(t), "/")[1] }

func (t Target) binary() string {
	if t.system() == "windows" {
		return "gametable.exe"
	}
	return "gametable"
}

// A Release says what to build.
type Release struct {
	// Version is a semantic version. A leading v is dropped.
	Version string
	Targets []string
	// Checkout is the module's folder, and Out the one to write to.
	Checkout, Out string
}

var semanticVersion = regexp.MustCompile(`^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z.-]+)?$`)

func (r Release) check() error {
	if !semanticVersion.MatchString(r.Version) {
		return fmt.Errorf("%q is not a release like 1.2.0 or 1.2.0-rc.1", r.Version)
	}
	for _, target := range r.Targets {
		if !slices.Contains(Targets, target) {
			return fmt.Errorf("%q is not a target: choose from %s", target, strings.Join(Targets, ", "))
		}
	}
	return nil
}

// Build writes an archive, an .mcpb bundle and a wheel for each target, the schema bundle, the npm package,
// the registry's listing, and last their checksums. It prints the name of each file as it is written.
func (r Release) Build(ctx context.Context, progress io.Writer) error {
	r.Version = strings.TrimPrefix(r.Version, "v")
	if err := r.check(); err != nil {
		return err
	}
	schemas, err := r.schemas()
	if err != nil {
		return err
	}
	manual, err := r.manual()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}

	var checksums []byte
	listing := newListing(r.Version)
	publish := func(name string, files []file) error {
		data, err := pack(name, files)
		if err != nil {
			return fmt.Errorf("pack %s: %w", name, err)
		}
		if strings.HasSuffix(name, ".mcpb") {
			listing.add(name, data)
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Fprintf(progress, "%s (%.1f MB)\n", filepath.Join(r.Out, name), float64(len(data))/1e6)
		return os.WriteFile(filepath.Join(r.Out, name), data, 0o644)
	}
	if err := publish("gametable_"+r.Version+"_schemas.zip", schemas); err != nil {
		return err
	}
	client, err := r.npmPackage()
	if err != nil {
		return err
	}
	if err := publish("gametable-"+r.Version+".tgz", client); err != nil {
		return err
	}
	for _, target := range r.Targets {
		if err := r.buildFor(ctx, Target(target), slices.Concat(manual, schemas), publish); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	if err := os.WriteFile(filepath.Join(r.Out, registryFile), listing.encode(), 0o644); err != nil {
		return err
	}
	checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(listing.encode()), registryFile)
	return os.WriteFile(filepath.Join(r.Out, checksumsFile), checksums, 0o644)
}

func (r Release) buildFor(ctx context.Context, t Target, extras []file, publish func(string, []file) error) error {
	notices, err := r.notices(ctx, t)
	if err != nil {
		return err
	}
	manifest, err := manifestFor(r.Version, t)
	if err != nil {
		return err
	}
	binary, err := r.compile(ctx, t)
	if err != nil {
		return err
	}
	program := []file{{name: t.binary(), data: binary, executable: true}, {name: noticesFile, data: notices}}

	wheelName, wheel, err := r.wheel(t, program[0], program[1])
	if err != nil {
		return err
	}
	if err := publish(wheelName, wheel); err != nil {
		return err
	}

	name, extension := "gametable_"+r.Version+"_"+t.system()+"_"+t.arch(), ".tar.gz"
	if t.system() == "windows" {
		extension = ".zip"
	}
	if err := publish(name+extension, under(name, slices.Concat(program, extras))); err != nil {
		return err
	}
	return publish(name+".mcpb", append([]file{{name: "manifest.json", data: manifest}}, under(serverFolder, program)...))
}

// goCommand runs the go command as for a build of the target, and returns its output.
func (r Release) goCommand(ctx context.Context, t Target, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var complaints strings.Builder
	cmd.Dir, cmd.Stderr = r.Checkout, &complaints
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system(), "GOARCH="+t.arch(), "GOAMD64=v1", "GOARM64=v8.0")
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return output, nil
}

func (r Release) compile(ctx context.Context, t Target) ([]byte, error) {
	folder, err := os.MkdirTemp("", "gametable-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, t.binary())
	linking := "-s -w -X " + module + "/internal/server.release=" + r.Version
	if _, err := r.goCommand(ctx, t, "build", "-trimpath", "-ldflags", linking, "-o", binary, product); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

func (r Release) schemas() (files []file, err error) {
	b, err := bundle.Build(r.Version)
	if err != nil {
		return nil, err
	}
	for _, name := range b.Paths() {
		files = append(files, file{name: name, data: b.Files[name]})
	}
	return under("schemas", files), nil
}

func (r Release) manual() (files []file, err error) {
	checkout := os.DirFS(r.Checkout)
	for _, root := range []string{"README.md", "docs"} {
		err := fs.WalkDir(checkout, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
				return err
			}
			data, err := fs.ReadFile(checkout, name)
			files = append(files, file{name: name, data: data})
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("read the manual (run this in the checkout's top folder): %w", err)
		}
	}
	return files, nil
}

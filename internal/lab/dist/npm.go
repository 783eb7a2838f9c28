package dist

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// npmPackage returns the files of the TypeScript client, as npm packs them.
func (r Release) npmPackage() ([]file, error) {
	files, err := r.generated("gen/typescript", ".js", ".ts", ".json")
	for i, f := range files {
		if f.name == "package.json" {
			files[i].data = bytes.Replace(f.data, []byte(`"0.0.0-dev"`), []byte(`"`+r.Version+`"`), 1)
		}
	}
	return under("package", files), err
}

// generated returns a client's sources, without what using it in place leaves behind.
func (r Release) generated(folder string, extensions ...string) (files []file, _ error) {
	root := os.DirFS(filepath.Join(r.Checkout, folder))
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case !slices.Contains(extensions, path.Ext(name)):
			return nil
		}
		data, err := fs.ReadFile(root, name)
		files = append(files, file{name: name, data: data})
		return err
	})
	return files, err
}

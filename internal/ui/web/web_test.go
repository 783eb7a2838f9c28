package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func get(path string, header ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	Page().ServeHTTP(response, request)
	return response
}

func TestEveryFileIsServedWithItsTypeUnderThePolicy(t *testing.T) {
	err := fs.WalkDir(assets, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		response := get("/" + name)
		policy := response.Header().Get("Content-Security-Policy")
		if response.Code != http.StatusOK || response.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d, headers %v", name, response.Code, response.Header())
		}
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", name, policy)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestThePageIsRevalidatedAndFoldersAreNotListed(t *testing.T) {
	page := get("/")
	if !strings.Contains(page.Body.String(), "page/main.js") {
		t.Fatalf("/ is not the page: %s", page.Body)
	}
	if code := get("/", "If-None-Match", page.Header().Get("ETag")).Code; code != http.StatusNotModified {
		t.Errorf("an unchanged page gives %d", code)
	}
	for _, path := range []string{"/lib", "/lib/", "/web.go"} {
		if code := get(path).Code; code != http.StatusNotFound {
			t.Errorf("%s gives %d", path, code)
		}
	}
}

func TestFramesLoadNothing(t *testing.T) {
	loads := regexp.MustCompile(`(?m)^import |<link|<script[^>]*src|url\(|fetch\(|WebSocket\(`)
	for _, game := range []string{"codenames", "chess", "dominion", "wod"} {
		frame, err := Frame(game)
		if err != nil {
			t.Fatal(err)
		}
		if found := loads.FindString(frame); found != "" || !strings.Contains(frame, "ui/initialize") {
			t.Errorf("the frame of %s holds %q, or lacks the handshake", game, found)
		}
	}
}

func TestNoFormRetypesALimit(t *testing.T) {
	retyped := regexp.MustCompile(`\b(min|max)(length)?: -?\d+`)
	scripts, err := fs.Glob(assets, "*/*.js")
	if len(scripts) == 0 {
		t.Fatal("no scripts", err)
	}
	for _, name := range scripts {
		source, err := fs.ReadFile(assets, name)
		if found := retyped.Find(source); err != nil || found != nil {
			t.Errorf("%s has %q (%v): import the limit from constants/", name, found, err)
		}
	}
}

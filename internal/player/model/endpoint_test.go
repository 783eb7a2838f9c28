package model_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gametable-mcp/gametable/internal/player/model"
)

func TestTheFileGivesTheEndpointItsPricesAndKeepsItsOwnModels(t *testing.T) {
	path := filepath.Join(t.TempDir(), "models.toml")
	file := "[OpenAI]\ninput_price = 1\noutput_price = 2\n[openai]\nurl = 'http://127.0.0.1:2/v1'\nmodel = 'other'\n"
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	catalog := model.NewCatalog(path)
	if err := catalog.Define(model.Endpoint{URL: "http://127.0.0.1:1/v1", Model: "small", Timeout: time.Second}); err != nil {
		t.Fatal(err)
	}
	for name, id := range map[string]string{"OpenAI": "small", "openai": "other"} {
		found, err := catalog.Find(name)
		if err != nil || found.Settings.Model != id || found.Priced() != (name == model.OpenAI) {
			t.Errorf("%s: %+v, %v", name, found, err)
		}
	}
}

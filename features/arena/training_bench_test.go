package arena_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/lab/gametest"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// BenchmarkTraining is for profiles of the server's part. features/python/benchmark.py has the whole cost.
func BenchmarkTraining(b *testing.B) {
	server := must(gametest.Start("--games", "env"))
	defer server.Close()
	tools := map[string]contract.Tool{}
	for _, tool := range server.Services.Env.API().Tools {
		tools[tool.Name] = tool
	}
	call := func(tool string, in any) []envapi.Step {
		result := must(tools[tool].Call(b.Context(), &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{Arguments: must(json.Marshal(in))}}))
		must(json.Marshal(result.StructuredContent))
		return result.StructuredContent.(*envapi.Steps).Steps
	}
	clues := strings.Fields("weather history science travel music kitchen planet animal")
	for _, game := range []string{"chess", "codenames", "dominion"} {
		b.Run(game, func(b *testing.B) {
			played := 0
			for b.Loop() {
				steps := call("env_reset", envapi.EnvResetInput{Game: game, Seeds: make([]string, 256)})
				for turn := range 100 {
					var in envapi.EnvStepInput
					for _, step := range steps {
						reply := fmt.Sprint(clues[turn/2%len(clues)], " 2")
						if len(step.LegalMoves) > 0 {
							reply = step.LegalMoves[rand.IntN(len(step.LegalMoves))]
						}
						if step.Seat != 0 {
							in.IDs, in.Replies = append(in.IDs, step.ID), append(in.Replies, reply)
						}
					}
					if in.IDs == nil {
						break
					}
					steps, played = call("env_step", in), played+len(in.IDs)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(played), "µs/step")
		})
	}
}

package env

import (
	"context"
	"fmt"

	api "github.com/gametable-mcp/gametable/gen/envapi"
	"github.com/gametable-mcp/gametable/internal/player/model"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

type handler struct{ *Env }

type stepsReply = contract.Reply[api.Steps]

func (h handler) EnvReset(ctx context.Context, in *api.EnvResetInput) (stepsReply, error) {
	return serve(ctx, h.Env, func() (none api.Steps, _ error) {
		guide, err := h.registry.Guide(in.Game)
		if err != nil {
			return none, err
		}
		kind := h.kinds[guide.Name]
		setup, err := kind.setup(in)
		if err != nil {
			return none, err
		}
		return h.add(ctx, len(in.Seeds), func(ctx context.Context, i int) (episode, error) {
			seeded := setup
			seeded.Seed = in.Seeds[i]
			return kind.deal(ctx, seeded)
		})
	})
}

func (h handler) EnvStep(ctx context.Context, in *api.EnvStepInput) (stepsReply, error) {
	return serve(ctx, h.Env, func() (none api.Steps, _ error) {
		episodes, err := h.toStep(in)
		if err != nil {
			return none, err
		}
		err = inParallel(ctx, len(episodes), func(ctx context.Context, i int) error {
			said := model.Completion{Text: in.Replies[i]}
			if len(in.FinishReasons) > 0 {
				said.FinishReason = in.FinishReasons[i]
			}
			return episodes[i].answer(ctx, said)
		})
		if err != nil { // the caller cannot tell which games have moved
			h.close(in.IDs)
			return none, err
		}
		return stepsOf(in.IDs, episodes), nil
	})
}

// toStep checks a whole call before any game moves.
func (h handler) toStep(in *api.EnvStepInput) ([]episode, error) {
	const oneEach = "Give one for each of the %d ids."
	if len(in.Replies) != len(in.IDs) {
		return nil, contract.InvalidArgument("replies", "Invalid number of replies. "+fmt.Sprintf(oneEach, len(in.IDs)))
	}
	if len(in.FinishReasons) > 0 && len(in.FinishReasons) != len(in.IDs) {
		return nil, contract.InvalidArgument("finish_reasons", "Invalid number of finish_reasons. "+fmt.Sprintf(oneEach, len(in.IDs)))
	}
	episodes, err := h.find(in.IDs)
	for i, episode := range episodes {
		if episode.isDone() {
			return nil, api.ErrGameOver("Leave it out.", api.GameOverData{ID: in.IDs[i]})
		}
	}
	return episodes, err
}

func (h handler) EnvFork(ctx context.Context, in *api.EnvForkInput) (stepsReply, error) {
	return serve(ctx, h.Env, func() (none api.Steps, _ error) {
		episodes, err := h.find(in.IDs)
		if err != nil {
			return none, err
		}
		return h.add(ctx, len(episodes), func(ctx context.Context, i int) (episode, error) {
			saved, err := episodes[i].save()
			if err != nil {
				return nil, err
			}
			return episodes[i].kind().load(ctx, saved)
		})
	})
}

func (h handler) EnvSave(ctx context.Context, in *api.EnvSaveInput) (contract.Reply[api.EnvSaveOutput], error) {
	return serve(ctx, h.Env, func() (out api.EnvSaveOutput, _ error) {
		episodes, err := h.find(in.IDs)
		if err != nil {
			return out, err
		}
		for _, episode := range episodes {
			saved, err := episode.save()
			if err != nil {
				return out, err
			}
			out.Snapshots = append(out.Snapshots, h.seal(episode.kind(), saved))
		}
		return out, nil
	})
}

func (h handler) EnvLoad(ctx context.Context, in *api.EnvLoadInput) (stepsReply, error) {
	return serve(ctx, h.Env, func() (none api.Steps, err error) {
		kinds, saved := make([]kind, len(in.Snapshots)), make([][]byte, len(in.Snapshots))
		for i, snapshot := range in.Snapshots {
			if kinds[i], saved[i], err = h.unseal(snapshot); err != nil {
				return none, err
			}
			if kinds[i] != kinds[0] {
				return none, errMixed("snapshots")
			}
		}
		return h.add(ctx, len(saved), func(ctx context.Context, i int) (episode, error) { return kinds[i].load(ctx, saved[i]) })
	})
}

func (h handler) EnvClose(ctx context.Context, in *api.EnvCloseInput) (contract.Reply[api.EnvCloseOutput], error) {
	return serve(ctx, h.Env, func() (api.EnvCloseOutput, error) {
		h.close(in.IDs)
		return api.EnvCloseOutput{Open: len(h.open)}, nil
	})
}

func (e *Env) close(ids []int) {
	for _, id := range ids {
		delete(e.open, id)
	}
}

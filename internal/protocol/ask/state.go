package ask

import (
	"context"
	"crypto/hmac"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// stateLife is how long a client may take to come back with an answer.
const stateLife = 24 * time.Hour

// A requestState travels through the client between rounds.
type requestState struct {
	Expires  int64           `json:"expires"`
	Asked    time.Time       `json:"asked"`
	Rounds   int             `json:"rounds"`
	Binding  string          `json:"binding"`
	Progress json.RawMessage `json:"progress"`
}

// sign authenticates a state together with the agent, tool and arguments of
// the call, so that it continues no other call.
func (a *Asker) sign(ctx context.Context, payload string) (string, error) {
	request := caller.RequestOf(ctx)
	return a.key.Sign(ctx, caller.From(ctx).Agent, request.Tool, string(request.Arguments), payload)
}

func (a *Asker) seal(ctx context.Context, state requestState) (string, error) {
	state.Expires = time.Now().Add(stateLife).Unix()
	data, err := json.Marshal(state)
	if err != nil {
		return "", fmt.Errorf("encode request state: %w", err)
	}
	payload := base64.RawURLEncoding.EncodeToString(data)
	signature, err := a.sign(ctx, payload)
	return payload + "." + signature, err
}

func (a *Asker) unseal(ctx context.Context, sealed string) (state requestState, err error) {
	payload, signature, _ := strings.Cut(sealed, ".")
	expected, err := a.sign(ctx, payload)
	if err != nil {
		return state, err
	}
	data, err := base64.RawURLEncoding.DecodeString(payload)
	if err != nil || !hmac.Equal([]byte(signature), []byte(expected)) || json.Unmarshal(data, &state) != nil || time.Now().Unix() > state.Expires {
		return state, contract.InvalidArgument("requestState",
			"The requestState has expired or was not issued for this call. Moves already made stand; call again without it.")
	}
	return state, nil
}

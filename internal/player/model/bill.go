package model

import (
	"cmp"
	"encoding/json"

	"github.com/gametable-mcp/gametable/gen/constants/tableconst"
)

// prices are in dollars for a million tokens.
type prices struct{ input, cached, output float64 }

// dearest stands in where OpenRouter has not stated a cost and the settings have no prices. They are o1-pro's.
var dearest = prices{input: 150, output: 600}

func (p prices) of(input, cached, output int) float64 {
	return (float64(input-cached)*p.input + float64(cached)*p.cached + float64(output)*p.output) / 1e6
}

func (m *Model) prices() (_ prices, given bool) {
	s := m.Settings
	if s.InputPrice == nil {
		return dearest, false
	}
	return prices{*s.InputPrice, *cmp.Or(s.CachedPrice, s.InputPrice), *s.OutputPrice}, true
}

// Priced reports whether a call's cost can be known or bounded, as any limit on money needs.
func (m *Model) Priced() bool { return m.Settings.InputPrice != nil || m.provider == openRouter }

// wireUsage is what a provider says that a call used.
type wireUsage struct {
	Prompt        int `json:"prompt_tokens"`
	Completion    int `json:"completion_tokens"`
	Total         int `json:"total_tokens"`
	PromptDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
	CompletionDetails struct {
		Reasoning int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
	// CacheHits is DeepSeek's name for the cached tokens.
	CacheHits int `json:"prompt_cache_hit_tokens"`
	// With the user's own key at OpenRouter, Cost is only the fee, and Upstream the rest.
	Cost        stated `json:"cost"`
	OwnKey      bool   `json:"is_byok"`
	CostDetails struct {
		Upstream stated `json:"upstream_inference_cost"`
	} `json:"cost_details"`
}

// stated is an amount that a provider may leave out, or give in a form of its own.
type stated struct {
	dollars float64
	given   bool
}

func (s *stated) UnmarshalJSON(data []byte) error {
	s.given = isSet(data) && json.Unmarshal(data, &s.dollars) == nil && s.dollars >= 0
	return nil
}

func (u wireUsage) statedCost() stated {
	if upstream := u.CostDetails.Upstream; u.OwnKey {
		return stated{u.Cost.dollars + upstream.dollars, upstream.dollars > 0}
	}
	return u.Cost
}

// bill fills in what a call used and cost. A count that the provider has left out is taken at its
// most: a token for each byte that was sent, and max_tokens for the reply.
func (m *Model) bill(said *Completion, u wireUsage, sentBytes int) {
	said.InputTokens = max(u.Prompt, 0)
	said.CachedTokens = min(max(u.PromptDetails.Cached, u.CacheHits, 0), said.InputTokens)
	said.OutputTokens = max(u.Completion, u.Total-u.Prompt, 0)
	// Some count the thinking in the total alone.
	said.ReasoningTokens = min(max(u.CompletionDetails.Reasoning, said.OutputTokens-u.Completion), said.OutputTokens)

	prices, given := m.prices()
	switch cost := u.statedCost(); {
	case cost.given && (!given || m.provider == openRouter):
		said.Cost = cost.dollars
	case !m.Priced():
		said.CostUnknown = true
	default:
		input := cmp.Or(said.InputTokens, sentBytes)
		output := cmp.Or(said.OutputTokens, m.Settings.MaxTokens, tableconst.ModelSettingsMaxTokensDefault)
		said.Cost = prices.of(input, said.CachedTokens, output)
		said.CostEstimated = said.Cost > 0 && (!given || said.InputTokens == 0 || said.OutputTokens == 0)
	}
}

// lost returns the bill of a request that the provider took, and whose reply never came.
func (m *Model) lost(sentBytes int) (said Completion) {
	m.bill(&said, wireUsage{}, sentBytes)
	return said
}

// after returns the completion with the bill of the tries before it.
func (c Completion) after(earlier Completion) Completion {
	c.InputTokens += earlier.InputTokens
	c.CachedTokens += earlier.CachedTokens
	c.OutputTokens += earlier.OutputTokens
	c.ReasoningTokens += earlier.ReasoningTokens
	c.Cost += earlier.Cost
	c.CostEstimated = c.CostEstimated || earlier.CostEstimated
	c.CostUnknown = c.CostUnknown || earlier.CostUnknown
	return c
}

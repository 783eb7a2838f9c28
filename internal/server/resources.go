package server

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

const (
	// maxCompletions is the protocol's limit on one answer.
	maxCompletions = 100
	// maxURI bounds what handlers get as a template's variables.
	maxURI = 2048
	// publicTTLMs is how long content that is fixed within a release may be cached.
	publicTTLMs = 3_600_000
)

func (s *Server) addResource(front *mcp.Server, api *contract.API, r contract.Resource) {
	meta := parseMeta(r.Meta)
	read := func(ctx context.Context, req *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		variables, ok := matchURI(r, req.Params.URI)
		if !ok {
			return nil, mcp.ResourceNotFoundError(req.Params.URI)
		}
		ctx, err := contract.WithAudience(ctx, req.Params.Meta)
		if err != nil {
			return nil, s.protocolError(ctx, r.URI.Template, err)
		}
		text, err := r.Read(contract.WithClient(ctx, req.ClientCapabilities()), variables)
		if err != nil {
			return nil, s.readError(ctx, api, req, r.URI.Template, err)
		}
		result := &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: req.Params.URI, MIMEType: r.MIMEType, Text: text, Meta: meta}}}
		result.CacheScope = "private"
		if r.Public {
			result.CacheScope = "public"
			if r.Watch == nil {
				result.TTLMs = publicTTLMs
			}
		}
		return result, nil
	}
	// Older clients show the name alone, and several games have a file named rules.
	name := cmp.Or(r.Title, r.Name)
	if r.Complete == nil {
		front.AddResource(&mcp.Resource{URI: r.URI.Template, Name: name, Title: r.Title, Description: r.Description, MIMEType: r.MIMEType, Meta: meta}, read)
		return
	}
	front.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: r.URI.Template, Name: name, Title: r.Title, Description: r.Description, MIMEType: r.MIMEType, Meta: meta}, read)
}

func matchURI(r contract.Resource, uri string) (contract.Variables, bool) {
	if len(uri) > maxURI {
		return nil, false
	}
	variables, ok := r.URI.Match(uri)
	for _, value := range variables {
		ok = ok && contract.IsPlainText(value)
	}
	return variables, ok
}

// findResource returns the first resource that suits, or nil.
func (s *Server) findResource(who caller.Caller, suits func(contract.Resource) bool) *contract.Resource {
	for _, api := range s.apisFor(who) {
		if i := slices.IndexFunc(api.Resources, suits); i >= 0 {
			return &api.Resources[i]
		}
	}
	return nil
}

// complete suggests values for a template's variable. A prompt's argument is
// completed like the variable of the same name in its game's templates.
func (s *Server) complete(ctx context.Context, req *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	ref, argument := req.Params.Ref, req.Params.Argument
	result := &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: []string{}}}
	if ref == nil || len(argument.Value) > maxURI || !contract.IsPlainText(argument.Value) {
		return result, nil
	}
	for _, api := range s.apisFor(caller.From(ctx)) {
		ofPrompt := slices.ContainsFunc(api.Prompts, func(p contract.Prompt) bool { return p.Name == ref.Name })
		for _, r := range api.Resources {
			if r.Complete == nil || !ofPrompt && r.URI.Template != ref.URI || !r.URI.Has(argument.Name) {
				continue
			}
			question := contract.Completion{Variable: argument.Name, Prefix: strings.TrimSpace(argument.Value)}
			if req.Params.Context != nil {
				question.Known = req.Params.Context.Arguments
			}
			values, err := r.Complete(ctx, question)
			if err != nil {
				return nil, s.protocolError(ctx, r.URI.Template, err)
			}
			result.Completion.Values = append(result.Completion.Values, values[:min(len(values), maxCompletions)]...)
			result.Completion.HasMore = len(values) > maxCompletions
			return result, nil
		}
	}
	return result, nil
}

// keepListsPrivate keeps shared caches from mixing up callers: a guest is told of
// less than an agent. A resource's content has the scope that its schema gives.
func keepListsPrivate(_ context.Context, _ mcp.Request, c *mcp.Cacheable) {
	c.CacheScope = cmp.Or(c.CacheScope, "private")
}

package oauth

import (
	"net/http"
	"path"
	"slices"
	"strings"
)

const (
	resourceMetadataPath = "/.well-known/oauth-protected-resource"
	serverMetadataPath   = "/.well-known/oauth-authorization-server"
	authorizePath        = "/oauth/authorize"
	registerPath         = "/oauth/register"
	tokenPath            = "/oauth/token"
	revokePath           = "/oauth/revoke"

	// maxBody bounds every request here, all of which anybody may make.
	maxBody = 16 << 10
)

// Route adds the provider's routes.
func (p *Provider) Route(mux *http.ServeMux) {
	mux.Handle("GET "+authorizePath, http.MaxBytesHandler(http.HandlerFunc(p.authorize), maxBody))
	mux.Handle("POST "+authorizePath, http.MaxBytesHandler(http.HandlerFunc(p.authorize), maxBody))
	for _, rest := range []string{"", "/{path...}"} {
		routeForPages(mux, http.MethodGet, resourceMetadataPath+rest, p.serveResourceMetadata)
		routeForPages(mux, http.MethodGet, serverMetadataPath+rest, p.serveServerMetadata)
	}
	routeForPages(mux, http.MethodPost, registerPath, p.register)
	routeForPages(mux, http.MethodPost, tokenPath, p.token)
	routeForPages(mux, http.MethodPost, revokePath, p.revoke)
}

// IsOpenToPages reports whether a page of any site may call a path. Those
// routes use no cookie, and give nothing for being called from this machine.
func IsOpenToPages(urlPath string) bool {
	urlPath = path.Clean(urlPath)
	return slices.Contains([]string{registerPath, tokenPath, revokePath}, urlPath) ||
		strings.HasPrefix(urlPath+"/", resourceMetadataPath+"/") ||
		strings.HasPrefix(urlPath+"/", serverMetadataPath+"/")
}

// routeForPages adds a route with the CORS headers that let a page read it.
func routeForPages(mux *http.ServeMux, method, pattern string, handle http.HandlerFunc) {
	mux.HandleFunc(method+" "+pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		http.MaxBytesHandler(handle, maxBody).ServeHTTP(w, r)
	})
	mux.HandleFunc("OPTIONS "+pattern, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Methods", method)
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, *") // the star never covers Authorization
		w.WriteHeader(http.StatusNoContent)
	})
}

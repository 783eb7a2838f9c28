package oauth

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/go-oauth2/oauth2/v4"
	oautherrors "github.com/go-oauth2/oauth2/v4/errors"
	"github.com/go-oauth2/oauth2/v4/models"

	"github.com/gametable-mcp/gametable/internal/server/access"
	"github.com/gametable-mcp/gametable/internal/store"
)

const (
	// grantKind has a record for each code and token, by its hash. Its owner is the hash of the key behind it.
	grantKind = "oauth"
	// A record's status says what it is, or that it has been used.
	isCode, isAccess, isRefresh, isSpent = "code", "access", "refresh", "spent"

	// maxSignIns is how many a key may have, and maxShortLived how many records
	// beside refresh tokens. The oldest make way.
	maxSignIns, maxShortLived = 100, 200
	// maxPerSignIn is how many records of one status a sign-in may have.
	maxPerSignIn = 32

	// A spent code that comes back within codeGrace is a client's own retry.
	codeGrace = time.Minute
	// A refresh token works for refreshGrace after its first use, since the
	// processes of one client share it. Each gets tokens of its own.
	refreshGrace = time.Hour
	// What comes back after its grace, within spentLife, has been stolen, and ends its sign-in.
	spentLife = 24 * time.Hour

	// signInField is where the library carries a sign-in's id from a code to its tokens.
	signInField = "sign_in"
)

// A grant is what a code or a token stands for.
type grant struct {
	// SignIn is the same for all that come of one consent.
	SignIn   string        `json:"sign_in"`
	Audience string        `json:"audience"`
	Client   string        `json:"client"`
	Issued   time.Time     `json:"issued"`
	Life     time.Duration `json:"life"`
	// Redirect and Challenge are a code's.
	Redirect  string `json:"redirect,omitempty"`
	Challenge string `json:"challenge,omitempty"`
}

// A storedGrant is a grant with its record.
type storedGrant struct {
	grant
	record store.Record
}

func decodeGrant(record store.Record) (storedGrant, error) {
	stored := storedGrant{record: record}
	if err := json.Unmarshal(record.Data, &stored.grant); err != nil {
		return stored, fmt.Errorf("decode a sign-in: %w", err)
	}
	return stored, nil
}

func (g storedGrant) expired() bool {
	if g.record.Status == isSpent {
		return time.Since(g.record.Updated) > spentLife
	}
	return time.Since(g.Issued) > g.Life
}

// standing returns what a grant counts as now, and whether its use shows a theft.
func (g storedGrant) standing() (status string, stolen bool) {
	wasCode, sinceUse := g.Challenge != "", time.Since(g.record.Updated)
	switch {
	case g.record.Status != isSpent:
		return g.record.Status, false
	case wasCode:
		return isSpent, sinceUse > codeGrace
	case sinceUse <= refreshGrace:
		return isRefresh, false
	}
	return isSpent, true
}

// listGrants returns those of the key with a hash, or of all keys for "", newest first.
func listGrants(ctx context.Context, s store.Store, keyHash string) ([]storedGrant, error) {
	records, err := s.List(ctx, store.Query{Kind: grantKind, Owner: keyHash, Newest: true})
	if err != nil {
		return nil, err
	}
	all := make([]storedGrant, len(records))
	for i, record := range records {
		if all[i], err = decodeGrant(record); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// grants implements [oauth2.TokenStore]. It finds only those of its own audience.
type grants struct {
	store    store.Store
	audience string
}

func grantKey(secret string) store.Key { return store.Key{Kind: grantKind, ID: access.HashOf(secret)} }

func (gs grants) Create(ctx context.Context, info oauth2.TokenInfo) error {
	g := grant{SignIn: rand.Text(), Audience: gs.audience, Client: info.GetClientID(), Issued: time.Now().UTC()}
	if carried, ok := info.(oauth2.ExtendableTokenInfo); ok && carried.GetExtension().Has(signInField) {
		g.SignIn = carried.GetExtension().Get(signInField)
	}
	var commit store.Commit
	put := func(status, secret string, life time.Duration) {
		g.Life = life
		data, _ := json.Marshal(g) // strings and times always encode
		commit.Puts = append(commit.Puts, store.Record{Key: grantKey(secret), Owner: info.GetUserID(), Status: status, Data: data})
	}
	if info.GetCode() != "" {
		g.Redirect, g.Challenge = info.GetRedirectURI(), info.GetCodeChallenge()
		put(isCode, info.GetCode(), codeLife)
	} else {
		put(isAccess, info.GetAccess(), accessLife)
		put(isRefresh, info.GetRefresh(), refreshLife)
	}
	gs.makeRoom(ctx, info.GetUserID())
	return gs.store.Commit(ctx, commit)
}

// makeRoom deletes what a key has that is expired or too much, so that a busy client
// never pushes out a quiet one. What it fails to delete, as in a race, is left to the next time.
func (gs grants) makeRoom(ctx context.Context, keyHash string) {
	type sort struct{ signIn, status string }
	all, _ := listGrants(ctx, gs.store, keyHash)
	counts, signIns, shortLived := map[sort]int{}, map[string]bool{}, 0
	var commit store.Commit
	for _, g := range all {
		of, lasting := sort{g.SignIn, g.record.Status}, g.record.Status == isRefresh
		tooMany := counts[of] == maxPerSignIn ||
			lasting && !signIns[g.SignIn] && len(signIns) == maxSignIns ||
			!lasting && shortLived == maxShortLived
		if tooMany || g.expired() {
			commit.Deletes = append(commit.Deletes, g.record)
			continue
		}
		counts[of]++
		if lasting {
			signIns[g.SignIn] = true
		} else {
			shortLived++
		}
	}
	if len(commit.Deletes) > 0 {
		_ = gs.store.Commit(ctx, commit)
	}
}

// load fails with [store.ErrNotFound] unless a secret is of this audience.
func (gs grants) load(ctx context.Context, secret string) (storedGrant, error) {
	record, err := gs.store.Get(ctx, grantKey(secret))
	if err != nil {
		return storedGrant{}, err
	}
	g, err := decodeGrant(record)
	if err == nil && g.Audience != gs.audience {
		return g, store.ErrNotFound
	}
	return g, err
}

// find returns nil, as the library expects, if a secret is not a live one of that status.
func (gs grants) find(ctx context.Context, status, secret string) (oauth2.TokenInfo, error) {
	g, err := gs.load(ctx, secret)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	standing, stolen := g.standing()
	if stolen && status != isAccess {
		return nil, endSignIn(ctx, gs.store, g.record.Owner, g.SignIn)
	}
	if standing != status {
		return nil, nil
	}
	info := &models.Token{ClientID: g.Client, UserID: g.record.Owner, Extension: url.Values{signInField: {g.SignIn}}}
	switch status {
	case isCode:
		info.Code, info.CodeCreateAt, info.CodeExpiresIn = secret, g.Issued, g.Life
		info.RedirectURI, info.CodeChallenge, info.CodeChallengeMethod = g.Redirect, g.Challenge, string(oauth2.CodeChallengeS256)
	case isAccess:
		info.Access, info.AccessCreateAt, info.AccessExpiresIn = secret, g.Issued, g.Life
	case isRefresh:
		info.Refresh, info.RefreshCreateAt, info.RefreshExpiresIn, info.AccessExpiresIn = secret, g.Issued, g.Life, accessLife
	}
	return info, nil
}

// spend marks a secret as used, and reports whether this was its first use. Of
// requests that race for it, on any servers, one is first.
func (gs grants) spend(ctx context.Context, secret string) (first bool, _ error) {
	for {
		record, err := gs.store.Get(ctx, grantKey(secret))
		if errors.Is(err, store.ErrNotFound) { // its sign-in has just been ended
			return false, oautherrors.ErrInvalidGrant
		}
		if err != nil || record.Status == isSpent {
			return false, err
		}
		record.Status, record.Updated = isSpent, time.Time{}
		if err := gs.store.Commit(ctx, store.Commit{Puts: []store.Record{record}}); !errors.Is(err, store.ErrConflict) {
			return err == nil, err
		}
	}
}

func (gs grants) RemoveByCode(ctx context.Context, code string) error {
	first, err := gs.spend(ctx, code)
	if err == nil && !first {
		return oautherrors.ErrInvalidGrant
	}
	return err
}

func (gs grants) RemoveByRefresh(ctx context.Context, token string) error {
	_, err := gs.spend(ctx, token)
	return err
}

func (gs grants) RemoveByAccess(ctx context.Context, token string) error {
	record, err := gs.store.Get(ctx, grantKey(token))
	if err == nil {
		err = gs.store.Commit(ctx, store.Commit{Deletes: []store.Record{record}})
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrConflict) { // it is gone already
		return nil
	}
	return err
}

func (gs grants) GetByCode(ctx context.Context, code string) (oauth2.TokenInfo, error) {
	return gs.find(ctx, isCode, code)
}

func (gs grants) GetByAccess(ctx context.Context, token string) (oauth2.TokenInfo, error) {
	return gs.find(ctx, isAccess, token)
}

func (gs grants) GetByRefresh(ctx context.Context, token string) (oauth2.TokenInfo, error) {
	return gs.find(ctx, isRefresh, token)
}

func newSecret(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

type codeMaker struct{}

func (codeMaker) Token(context.Context, *oauth2.GenerateBasic) (string, error) {
	return newSecret("gtc_"), nil
}

// A tokenMaker makes tokens for the client that was granted them, while the key behind them is good.
type tokenMaker struct{ provider *Provider }

func (m tokenMaker) Token(ctx context.Context, asked *oauth2.GenerateBasic, _ bool) (accessToken, refreshToken string, _ error) {
	if id, _ := credentialsOf(asked.Request); id != asked.Client.GetID() { // the library does not check this of a refresh
		return "", "", oautherrors.ErrInvalidGrant
	}
	if _, err := m.provider.gate.AdmitSignIn(ctx, asked.UserID); err != nil {
		return "", "", err
	}
	return newSecret(access.SignInPrefix), newSecret("gtr_"), nil
}

package httpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
	"github.com/gametable-mcp/gametable/internal/protocol/transport"
	"github.com/gametable-mcp/gametable/internal/server/access"
)

const (
	// An agent, and a guest, may hold this many requests and sockets open, and as many sessions.
	agentShare, guestShare = 1000, 64
	// Their unanswered messages may weigh this much together.
	agentWeight, guestWeight = 48 << 20, 8 << 20
	// Messages above heavy may weigh allHeavy together, whoever sent them. No few
	// callers can fill that, and light messages never depend on it.
	heavy, allHeavy = 1 << 20, 256 << 20
	// A message of up to trifle bytes takes too little work to wait for the rough callers' turn.
	trifle = 4 << 10
)

var (
	errTooHeavy = errors.New("The message is too large, or has too many values, to be taken in. Send a smaller one.")
	errOwnRoom  = errors.New("Your unanswered messages fill your share of the server's memory. Wait for their answers, or cancel some.")
	errNoRoom   = errors.New("The server has no room for another large message just now. Try again shortly.")
)

// A room shares out the server's memory among callers, whatever the limits. It
// weighs a message before anything decodes it, and what it cannot take it refuses
// at once: nobody waits behind anybody else.
type room struct {
	limiter *access.Limiter

	mu     sync.Mutex
	shares map[string]*share
	heavy  int
}

// A share is what one caller has open. It exists while that is anything.
type share struct {
	requests, weight int
	// reading is held while a large message arrives.
	reading chan struct{}
}

func shareOf(who caller.Caller) int {
	if who.IsGuest() {
		return guestShare
	}
	return agentShare
}

// A visit is one request or socket.
type visit struct {
	ctx   context.Context
	room  *room
	who   caller.Caller
	share *share
}

// visit opens one, which must be ended.
func (r *room) visit(ctx context.Context, who caller.Caller) (visit, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.shares[who.Agent] == nil {
		r.shares[who.Agent] = &share{reading: make(chan struct{}, 1)}
	}
	v := visit{ctx, r, who, r.shares[who.Agent]}
	if v.share.requests >= shareOf(who) {
		return v, fmt.Errorf("You have %d requests open. Close some first.", shareOf(who))
	}
	v.share.requests++
	return v, nil
}

func (v visit) end() {
	v.room.mu.Lock()
	defer v.room.mu.Unlock()
	if v.share.requests--; v.share.requests == 0 {
		delete(v.room.shares, v.who.Agent)
	}
}

// pace comes before reading a message.
func (v visit) pace(ctx context.Context) error {
	return v.room.limiter.Pace(ctx, v.who, transport.MessageWeight)
}

// readLarge lets a caller's large messages arrive one at a time.
func (v visit) readLarge(ctx context.Context) (done func(), _ error) {
	select {
	case v.share.reading <- struct{}{}:
	case <-ctx.Done():
		return nil, errors.New("Another large message of yours is still arriving. Send them one at a time.")
	}
	if err := v.room.limiter.Pace(ctx, v.who, 0); err != nil {
		<-v.share.reading
		return nil, err
	}
	return func() { <-v.share.reading }, nil
}

func (v visit) charge(bytes int) { v.room.limiter.Charge(v.who, bytes) }

// Enter implements [transport.Door].
func (v visit) Enter(message []byte) (leave func(), _ error) {
	weight, err := transport.Weigh(message)
	if leave = func() {}; err == nil && !endsACall(message) {
		leave, err = v.hold(weight)
	}
	if err != nil {
		v.charge(4 * len(message)) // it was read, and will be again for its id
	} else {
		v.charge(weight - transport.MessageWeight) // pace has seen to the rest
	}
	if len(message) > trifle {
		v.room.limiter.TakeTurn(v.ctx, v.who, len(message))
	}
	return leave, err
}

// endsACall reports whether a message is a cancellation, for which there is always room.
func endsACall(message []byte) bool {
	var head struct {
		ID     json.RawMessage
		Method string
	}
	const cancelled = "notifications/cancelled"
	return len(message) < 1<<10 && bytes.Contains(message, []byte(cancelled)) && json.Unmarshal(message, &head) == nil && head.Method == cancelled && head.ID == nil
}

func (v visit) hold(weight int) (leave func(), _ error) {
	most, heavyPart := agentWeight, 0
	if v.who.IsGuest() {
		most = guestWeight
	}
	if weight > heavy {
		heavyPart = weight
	}
	v.room.mu.Lock()
	defer v.room.mu.Unlock()
	switch {
	case weight > most:
		return nil, errTooHeavy
	case v.share.weight+weight > most:
		return nil, errOwnRoom
	case v.room.heavy+heavyPart > allHeavy:
		return nil, errNoRoom
	}
	v.share.weight += weight
	v.room.heavy += heavyPart
	return func() {
		v.room.mu.Lock()
		defer v.room.mu.Unlock()
		v.share.weight -= weight
		v.room.heavy -= heavyPart
	}, nil
}

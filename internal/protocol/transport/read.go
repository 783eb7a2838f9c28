package transport

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	// busyCalls is how many calls run at once before reading pauses.
	busyCalls = 256
	// maxCalls is how many may be open before more are refused. It is reached
	// only while reading cannot pause: within a batch, or when an answer is due.
	maxCalls = 1024
)

func (c *conn) readAll() {
	for c.awaitRoom() {
		frame, err := c.frames.ReadFrame()
		switch {
		case errors.Is(err, ErrTooLarge):
			c.reject(nil, nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("The message is larger than %d MiB. Send a smaller one.", MaxMessage>>20))
		case err != nil:
			return
		default:
			c.enter(frame)
			// Reading stdin blocks this thread, and the call would wait for another to wake and take it.
			runtime.Gosched()
		}
	}
}

// awaitRoom holds back a client that sends faster than it is answered. It
// reports whether to read on.
func (c *conn) awaitRoom() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !isClosed(c.closed) && len(c.calls) >= busyCalls && c.finiteCalls() >= busyCalls && len(c.asked) == 0 {
		c.changed.Wait()
	}
	return !isClosed(c.closed)
}

// enter reads a frame if the door, where there is one, lets it in.
func (c *conn) enter(frame []byte) {
	c.reading = &stay{open: 1}
	if door, ok := c.frames.(Door); ok {
		var err error
		if c.reading.leave, err = door.Enter(frame); err != nil {
			if id, isReply := inspect(frame); !isReply {
				c.reject(nil, id, jsonrpc.CodeInvalidRequest, err.Error())
			}
			return
		}
	}
	c.readFrame(frame)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reading.end()
}

func (c *conn) readFrame(frame []byte) {
	frame = bytes.TrimSpace(bytes.TrimPrefix(frame, []byte("\ufeff")))
	switch {
	case len(frame) == 0:
	case !json.Valid(frame):
		c.reject(nil, nil, jsonrpc.CodeParseError, "Parse error: the message is not valid JSON. Send each JSON-RPC message whole, on one line.")
	case frame[0] == '[':
		c.readBatch(frame)
	default:
		c.readMessage(frame, nil)
	}
}

// A batch gathers the answers to the calls of one JSON array.
type batch struct {
	answers [][]byte
	// open counts the unanswered calls, plus one while the array is being read.
	open int
}

func (c *conn) readBatch(frame []byte) {
	var members []json.RawMessage
	switch err := json.Unmarshal(frame, &members); {
	case !c.batches:
		c.reject(nil, nil, jsonrpc.CodeInvalidRequest, "Invalid request: this protocol revision has no batches. Send one message at a time.")
	case err != nil || len(members) == 0 || len(members) > busyCalls:
		c.reject(nil, nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("Invalid request: a batch holds 1 to %d messages.", busyCalls))
	default:
		b := &batch{open: 1}
		for _, member := range members {
			c.readMessage(member, b)
		}
		_ = c.answer(b, nil) // a broken output shows at the next write
	}
}

func (c *conn) readMessage(raw []byte, b *batch) {
	message, err := jsonrpc.DecodeMessage(QuoteLongIDs(raw))
	if response, ok := message.(*jsonrpc.Response); ok && response.Result == nil && response.Error == nil {
		err = errors.New("it has no method")
	}
	if err != nil {
		if id, isReply := inspect(raw); !isReply { // answering a reply could go on for ever
			c.reject(b, id, jsonrpc.CodeInvalidRequest, `Invalid request: a message is an object with "jsonrpc": "2.0", a "method" and, for a call, a string or integer "id".`)
		}
		return
	}
	switch message := message.(type) {
	case *jsonrpc.Response:
		c.noteAnswered(message.ID)
	case *jsonrpc.Request:
		if err := c.admit(message, b); err != nil {
			id, _ := inspect(raw)
			c.reject(b, id, jsonrpc.CodeInvalidRequest, err.Error())
			return
		}
	}
	c.deliver(message)
}

// inspect salvages what it can of a message that is not valid.
func inspect(raw []byte) (id json.RawMessage, isReply bool) {
	var fields struct{ ID, Method, Result, Error json.RawMessage }
	if json.Unmarshal(raw, &fields) != nil {
		return nil, false
	}
	if len(fields.ID) > 0 && bytes.ContainsAny(fields.ID[:1], `"-0123456789`) {
		id = fields.ID
	}
	return id, fields.Method == nil && (fields.Result != nil || fields.Error != nil)
}

// admit notes what a request means for the connection, or refuses it.
func (c *conn) admit(request *jsonrpc.Request, b *batch) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !request.IsCall() {
		if call := c.calls[cancelledID(request)]; call != nil {
			call.cancelled = true
		}
		return nil
	}
	switch {
	case isClosed(c.leaving), isClosed(c.closed):
		return errors.New("The server is shutting down. Connect again and repeat the call.")
	case c.calls[request.ID] != nil:
		return errors.New("Invalid request: a call with this id is still running. Give each call its own id.")
	case len(c.calls) >= maxCalls:
		return fmt.Errorf("%d calls are open on this connection. Wait for their answers first.", maxCalls)
	}
	if request.Method == "initialize" {
		var params struct{ ProtocolVersion string }
		_ = json.Unmarshal(request.Params, &params) // the SDK refuses bad params
		c.batches = params.ProtocolVersion == "2024-11-05" || params.ProtocolVersion == "2025-03-26"
	}
	c.calls[request.ID] = &call{batch: b, stay: c.reading, endless: request.Method == "subscriptions/listen"}
	c.reading.open++
	if b != nil {
		b.open++
	}
	return nil
}

// cancelledID returns the call that a notification cancels, or the invalid id.
func cancelledID(notification *jsonrpc.Request) (id jsonrpc.ID) {
	if notification.Method != "notifications/cancelled" {
		return id
	}
	var params struct{ RequestID any }
	decoder := json.NewDecoder(bytes.NewReader(notification.Params))
	decoder.UseNumber() // as floats, neighbouring 64-bit ids are equal
	if decoder.Decode(&params) == nil {
		id, _ = jsonrpc.MakeID(params.RequestID)
	}
	return id
}

func (c *conn) noteAnswered(id jsonrpc.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.asked, id)
}

// reject answers what never reaches the server. A nil id is written as null.
func (c *conn) reject(b *batch, id json.RawMessage, code int64, message string) {
	frame, _ := json.Marshal(struct { // id is valid JSON, so this cannot fail
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   jsonrpc.Error   `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: message}})
	if b != nil {
		c.mu.Lock()
		b.open++
		c.mu.Unlock()
	}
	_ = c.answer(b, frame) // a broken output shows at the next write
}

package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

func (c *conn) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		return c.respond(response)
	}
	request := Unwrap(message.(*jsonrpc.Request))
	c.mu.Lock()
	if request.IsCall() {
		c.asked[request.ID] = true
		c.changed.Broadcast()
	} else {
		delete(c.asked, cancelledID(request))
	}
	c.mu.Unlock()
	frame, err := jsonrpc.EncodeMessage(request)
	if err != nil {
		return err
	}
	return c.writeFrame(frame)
}

func (c *conn) respond(response *jsonrpc.Response) error {
	frame, err := encodeResponse(response)
	if err != nil {
		return err
	}
	// The id must be free before the client can see the answer and use it again,
	// but the connection must not close before the answer is out.
	c.writing.Lock()
	defer c.writing.Unlock()
	c.mu.Lock()
	var b *batch
	if call := c.calls[response.ID]; call != nil {
		call.stay.end()
		if b = call.batch; call.cancelled {
			frame = nil // the client has stopped listening for it
		}
	}
	delete(c.calls, response.ID)
	frame = b.add(frame)
	c.changed.Broadcast()
	c.mu.Unlock()
	if frame == nil {
		return nil
	}
	return c.frames.WriteFrame(frame)
}

// encodeResponse spares a result, which is compact JSON already, another pass.
func encodeResponse(response *jsonrpc.Response) ([]byte, error) {
	if response.Error != nil || response.Result == nil {
		return jsonrpc.EncodeMessage(response)
	}
	id, err := json.Marshal(response.ID.Raw())
	if err != nil {
		return nil, err
	}
	frame := slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"result":`), response.Result, []byte("}\n"))
	return frame[:len(frame)-1], nil // with room for a line's end
}

// add takes one answer, which may be nil, and returns the frame that is now
// due, if any. Outside a batch that is the answer itself.
func (b *batch) add(answer []byte) []byte {
	if b == nil {
		return answer
	}
	if answer != nil {
		b.answers = append(b.answers, answer)
	}
	if b.open--; b.open > 0 || len(b.answers) == 0 {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.answers, []byte(",")), []byte("]"))
}

// answer sends what the connection itself has to say.
func (c *conn) answer(b *batch, frame []byte) error {
	c.mu.Lock()
	frame = b.add(frame)
	c.mu.Unlock()
	if frame == nil {
		return nil
	}
	return c.writeFrame(frame)
}

func (c *conn) writeFrame(frame []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.frames.WriteFrame(frame)
}

package server

// callStackBytes is about as much stack as a move needs.
const callStackBytes = 24 << 10

// growStack gives a call's new goroutine its stack at once, while there are few
// frames to move. Doubling it again and again, deep in a move, takes a tenth of the call.
//
//go:noinline
func growStack(anyIndex int) byte {
	var frame [callStackBytes]byte
	return frame[anyIndex]
}

package cli

import "runtime"

// headroomBytes is added to the garbage that may gather between two collections.
const headroomBytes = 32 << 20

// reserveHeadroom makes collections rarer until release is called. A server keeps
// few games in memory, so its heap is small, and would be collected every few dozen
// calls. The reserve counts as heap, but is never touched, so it takes no memory
// itself. Unlike a higher GOGC, it does not multiply a heap that is large already.
func reserveHeadroom() (release func()) {
	reserve := make([]byte, headroomBytes)
	return func() { runtime.KeepAlive(reserve) }
}

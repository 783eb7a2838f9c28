package dominion

import "context"

func (h *handler) ReadDominionFrame(context.Context) (string, error) { return h.Frame("dominion") }

package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/arena"
	"github.com/gametable-mcp/gametable/internal/arena/show"
)

// showProgress redraws a bar and the standings in a terminal, and elsewhere logs a line now and then.
func showProgress(out io.Writer, session *arena.Session) (stop func()) {
	began, first := time.Now(), session.Standings()
	fmt.Fprintf(out, "Run %s: %d games of %s to play. Ctrl-C stops it, and it can be resumed.\n", first.Run, first.Unfinished, first.Game)
	every, screen := 15*time.Second, -1
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		every, screen = time.Second/2, int(file.Fd())
	}
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for erase := ""; ; {
			select {
			case <-done:
				fmt.Fprint(out, erase)
				return
			case <-time.After(every):
			}
			now := session.Standings()
			line := progressLine(now, now.Finished-first.Finished, time.Since(began))
			width, height, err := term.GetSize(screen)
			if err != nil || width == 0 {
				fmt.Fprintln(out, line)
				continue
			}
			// A line that wrapped or scrolled away could not be erased.
			lines := strings.Split(line+"\n"+strings.TrimSpace(show.Standings(now)), "\n")
			lines = lines[:min(len(lines), max(height-1, 1))]
			for i := range lines {
				lines[i] = fmt.Sprintf("%.*s\n", width-1, lines[i])
			}
			fmt.Fprint(out, erase+strings.Join(lines, ""))
			erase = fmt.Sprintf("\x1b[%dA\x1b[J", len(lines))
		}
	})
	return func() {
		close(done)
		drawing.Wait()
	}
}

func progressLine(r arenaapi.Report, finishedNow int, took time.Duration) string {
	const width = 24
	total := r.Finished + r.Unfinished
	filled := width * r.Finished / total
	line := fmt.Sprintf("[%s%s] %d/%d games, cost %s", strings.Repeat("#", filled), strings.Repeat("-", width-filled), r.Finished, total, show.Cost(r.Cost, r.CostEstimated))
	if finishedNow == 0 {
		return line
	}
	return fmt.Sprintf("%s, about %s left", line, (took / time.Duration(finishedNow) * time.Duration(r.Unfinished)).Round(time.Second))
}

//go:build browser

// Package web_test plays in Chromium against the real binary, with real mouse
// and key events. `make browser-test` runs it. With SCREENSHOTS set to a folder,
// it also saves every screen there: narrow and light, wide and dark.
package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/gametable-mcp/gametable/internal/lab/gametest"
)

// patience is long because CI machines are busy. Nothing waits it out unless a test fails.
const patience = 45 * time.Second

// require skips a test that lacks a program, except in CI.
func require(t *testing.T, missing error) {
	t.Helper()
	if missing != nil && os.Getenv("CI") != "" {
		t.Fatal(missing)
	} else if missing != nil {
		t.Skip(missing)
	}
}

var stopBrowser = func() {}

var chromium = sync.OnceValues(func() (context.Context, error) {
	program := os.Getenv("CHROMIUM")
	if program == "" {
		program = "chromium"
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return nil, fmt.Errorf("install Chromium, or name it in CHROMIUM: %w", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these stop background networking and sync
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(2*patience), chromedp.WSURLReadTimeout(2*patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, quit := chromedp.NewContext(allocator)
	stopBrowser = func() { quit(); release() }
	return browser, chromedp.Do(browser)
})

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

// A person has a browser context of their own: no storage is shared.
type person struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	received []string
	sent     []string

	// wire is set by arriveByWire.
	wire          *wire
	width, height int64

	lastClick struct {
		x, y float64
		at   time.Time
	}
}

// watchWords logs an error for each message on the page, or in a frame, that has a program's words.
const watchWords = `new MutationObserver(() => {
	for (const {textContent} of document.querySelectorAll(".message p")) {
		if (new RegExp(String.raw` + "`" + gametest.ProgramWords + "`" + `).test(textContent)) console.error("A program's words: " + textContent);
	}
}).observe(document, {subtree: true, childList: true, characterData: true})`

// arrive opens url. The test fails on any script error, breach of the page's policy, or message in a program's words.
func arrive(t *testing.T, url string) *person {
	t.Helper()
	browser, err := chromium()
	require(t, err)
	ctx, leave := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p := &person{t: t, ctx: ctx, width: 1280, height: 800}
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			// Some tests take the server away or bring a wrong key, which Chromium logs.
			expected := strings.HasPrefix(message.Text, "WebSocket connection") || strings.HasPrefix(message.Text, "Failed to load resource")
			if err == nil && !expected && (message.Type == chromedp.ConsoleException || message.Type == "error") {
				t.Errorf("console: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			p.save("failed-" + t.Name())
		}
		leave()
		reading.Wait()
	})
	p.check(chromedp.Listen(ctx, func(event any) {
		p.mu.Lock()
		defer p.mu.Unlock()
		switch frame := event.(type) {
		case *network.EventWebSocketFrameReceived:
			p.received = append(p.received, string(frame.Response.PayloadData))
		case *network.EventWebSocketFrameSent:
			p.sent = append(p.sent, string(frame.Response.PayloadData))
		}
	}))
	_, err = chromedp.Call(ctx, network.Enable, network.EnableParams{})
	p.check(err)
	_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchWords})
	p.check(err)
	p.do(chromedp.EmulateViewport(p.width, p.height), chromedp.Navigate(url))
	return p
}

func (p *person) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *person) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.check(chromedp.Do(p.ctx, steps...))
}

// messages returns all that the server has sent over WebSocket.
func (p *person) messages() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.received)
}

// prelude gives scripts doc, which is the frame's document if there is a frame,
// and all, which finds the visible elements that match and hold a text.
const prelude = `const frame = document.querySelector("iframe"), doc = frame?.contentDocument ?? document;
const all = (selector, text = "") => [...doc.querySelectorAll(selector)].filter((e) => e.checkVisibility() && e.textContent.includes(text));`

// script makes an expression with each %s replaced by an argument as JSON.
func script(expression string, args ...string) string {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	return "(() => {" + prelude + "return " + fmt.Sprintf(expression, quoted...) + "})()"
}

func read[T any](p *person, expression string, args ...string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script(expression, args...)))
	p.check(err)
	return value
}

func (p *person) waitUntil(condition string, args ...string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !read[bool](p, "Boolean("+condition+")", args...); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s %q\nThe page says:\n%s", condition, args, read[string](p, "doc.body.innerText"))
		}
	}
}

// sees waits for an element that holds text, and for the page to be at rest.
func (p *person) sees(selector, text string) {
	p.t.Helper()
	p.waitUntil(`all(%s, %s).length && !all("[aria-busy=true]").length`, selector, text)
}

func (p *person) count(selector string) int {
	p.t.Helper()
	return read[int](p, "all(%s).length", selector)
}

// centre brings an element into view, and returns its middle in the window.
func (p *person) centre(selector, text string) (x, y float64) {
	p.t.Helper()
	p.sees(selector, text)
	p.waitUntil("!frame || frame.clientHeight >= doc.body.offsetHeight") // a host must first make room
	at := read[[2]float64](p, `((e) => {
		e.scrollIntoView({block: all(".message").length ? "center" : "nearest"});
		const box = e.getBoundingClientRect(), origin = frame?.getBoundingClientRect() ?? {x: 0, y: 0};
		return [origin.x + box.x + box.width / 2, origin.y + box.y + box.height / 2];
	})(all(%s, %s)[0])`, selector, text)
	return at[0], at[1]
}

// doubleTap is a little more than the time within which the page takes two taps for one.
const doubleTap = 450 * time.Millisecond

// aim is centre for a click of its own, never the second half of a double tap.
func (p *person) aim(selector, text string) (x, y float64) {
	p.t.Helper()
	x, y = p.centre(selector, text)
	if last := p.lastClick; math.Hypot(x-last.x, y-last.y) < 30 && time.Since(last.at) < doubleTap {
		time.Sleep(doubleTap - time.Since(last.at))
		return p.centre(selector, text)
	}
	return x, y
}

func (p *person) clickedAt(x, y float64) {
	p.lastClick.x, p.lastClick.y, p.lastClick.at = x, y, time.Now()
}

func (p *person) click(selector, text string) {
	p.t.Helper()
	x, y := p.aim(selector, text)
	p.do(chromedp.MouseClickXY(x, y))
	p.clickedAt(x, y)
}

// taps clicks one spot several times. The events are stamped a gap apart, however slow the machine is.
func (p *person) taps(times int, gap time.Duration, selector, text string) {
	p.t.Helper()
	x, y := p.aim(selector, text)
	began := time.Now()
	for i := range times {
		at := began.Add(time.Duration(i) * gap)
		time.Sleep(time.Until(at))
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: x, Y: y, Button: "left", ClickCount: 1, Timestamp: input.TimeSinceEpoch(float64(at.UnixMicro()) / 1e6),
			})
			p.check(err)
		}
	}
	p.clickedAt(x, y)
}

func (p *person) drag(from, to string) {
	p.t.Helper()
	x0, y0 := p.centre(from, "")
	x1, y1 := p.centre(to, "")
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x0, y0, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x1, y1, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x1, y1, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// fill replaces the text of a field.
func (p *person) fill(selector, text string) {
	p.t.Helper()
	p.click(selector, "")
	read[bool](p, "!doc.activeElement.select()")
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	p.check(err)
}

// choose picks from a drop-down list, whose pop-up is beyond the reach of mouse events.
func (p *person) choose(selector, value string) {
	p.t.Helper()
	p.sees(selector, "")
	read[bool](p, `((list) => (list.value = %s, list.dispatchEvent(new Event("change", {bubbles: true}))))(all(%s)[0])`, value, selector)
}

func (p *person) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// looks checks a screen on the narrowest phone and on a laptop, one light and one dark, and saves it if asked to.
func (p *person) looks(name string) {
	p.t.Helper()
	show := func(width int64, scheme string) {
		p.do(chromedp.EmulateViewport(width, 800))
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}})
		p.check(err)
		p.waitUntil("!frame || doc.documentElement.dataset.theme === %s", scheme) // a frame hears of it from its host
		if spill := read[int](p, "doc.documentElement.scrollWidth - doc.documentElement.clientWidth"); spill > 0 {
			p.t.Errorf("%s is %d px too wide for %d px", name, spill, width)
		}
		p.save(fmt.Sprintf("%s-%d-%s", name, width, scheme))
	}
	show(1280, "dark")
	p.audit(name+", dark", "color-contrast")
	show(360, "light")
	p.audit(name, "")
	p.checkTargets(name)
	p.do(chromedp.EmulateViewport(p.width, p.height))
}

func (p *person) save(name string) {
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		png, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name+".png"), png, 0o644)
		}
		if err != nil {
			p.t.Error(err)
		}
	}
}

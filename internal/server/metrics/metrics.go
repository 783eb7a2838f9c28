// Package metrics counts what a server does, for Prometheus. No label names an
// agent or a game. Every method does nothing on a nil *Metrics.
package metrics

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/gametable-mcp/gametable/internal/protocol/caller"
)

// The upper bounds of the histograms' buckets.
var (
	latencyBuckets  = metrics.ExponentialBuckets(0.0005, 3, 11)
	durationBuckets = metrics.ExponentialBuckets(10, 3, 10)
	plyBuckets      = metrics.LinearBuckets(20, 20, 10)
	thinkingBuckets = metrics.ExponentialBuckets(0.005, 2, 11)
)

// Metrics is one server's figures.
type Metrics struct {
	set        *metrics.Set
	inFlight   *metrics.Gauge
	returns    *metrics.Counter
	countGames func() (map[string]int, error)

	idleAfter time.Duration
	mu        sync.Mutex
	lastSeen  map[string]time.Time
}

// New returns empty metrics. An agent that makes no call for idleAfter is no
// longer active, and its next call is a return.
func New(idleAfter time.Duration) *Metrics {
	metrics.ExposeMetadata(true)
	m := &Metrics{set: metrics.NewSet(), idleAfter: idleAfter, lastSeen: map[string]time.Time{}}
	m.inFlight = m.set.NewGauge("gametable_calls_in_flight", nil)
	m.returns = m.set.NewCounter("gametable_returning_agents_total")
	m.set.NewGauge("gametable_active_agents", m.activeAgents)
	return m
}

// Handler serves the figures, with those of the process and of Go's runtime.
func (m *Metrics) Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		m.takeGameCounts()
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
		metrics.WriteFDMetrics(w)
	})
}

// series names a metric with its labels.
func series(name, labels string, values ...any) string {
	return "gametable_" + name + "{" + fmt.Sprintf(labels, values...) + "}"
}

// CallStarted counts a tool call as in flight until CallEnded.
func (m *Metrics) CallStarted() {
	if m != nil {
		m.inFlight.Inc()
	}
}

// CallEnded counts a tool call, and its refusal unless that is "".
func (m *Metrics) CallEnded(who caller.Caller, tool, refusal string, took time.Duration) {
	if m == nil {
		return
	}
	m.inFlight.Dec()
	m.set.GetOrCreateCounter(series("tool_calls_total", "tool=%q", tool)).Inc()
	m.set.GetOrCreatePrometheusHistogramExt(series("tool_duration_seconds", "tool=%q", tool), latencyBuckets).Update(took.Seconds())
	if refusal != "" {
		m.set.GetOrCreateCounter(series("tool_errors_total", "error=%q,tool=%q", refusal, tool)).Inc()
	}
	if who.IsGuest() {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if last, known := m.lastSeen[who.Agent]; known && time.Since(last) > m.idleAfter {
		m.returns.Inc()
	}
	m.lastSeen[who.Agent] = time.Now()
}

func (m *Metrics) activeAgents() (count float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, last := range m.lastSeen {
		if time.Since(last) <= m.idleAfter {
			count++
		}
	}
	return count
}

// GameFinished counts the end of a game of any kind.
func (m *Metrics) GameFinished(game string, lasted time.Duration) {
	if m != nil {
		m.set.GetOrCreatePrometheusHistogramExt(series("game_duration_seconds", "game=%q", game), durationBuckets).Update(lasted.Seconds())
	}
}

// Result counts a finished game against an opponent. Opening may be "".
func (m *Metrics) Result(opponent, result, opening string, plies int) {
	if m == nil {
		return
	}
	m.set.GetOrCreateCounter(series("opponent_results_total", "opponent=%q,result=%q", opponent, result)).Inc()
	m.set.GetOrCreatePrometheusHistogramExt(series("opponent_game_plies", "opponent=%q", opponent), plyBuckets).Update(float64(plies))
	if opening != "" {
		m.set.GetOrCreateCounter(series("openings_total", "opening=%q", opening)).Inc()
	}
}

// Thought counts the time that an opponent took for one move.
func (m *Metrics) Thought(opponent string, took time.Duration) {
	if m != nil {
		m.set.GetOrCreatePrometheusHistogramExt(series("opponent_thinking_seconds", "opponent=%q", opponent), thinkingBuckets).Update(took.Seconds())
	}
}

// WatchPool reports how many jobs a pool of workers is running and holding back.
func (m *Metrics) WatchPool(pool string, load func() (running, waiting int)) {
	if m == nil {
		return
	}
	m.set.NewGauge(series("pool_jobs", `pool=%q,state="running"`, pool), func() float64 {
		running, _ := load()
		return float64(running)
	})
	m.set.NewGauge(series("pool_jobs", `pool=%q,state="waiting"`, pool), func() float64 {
		_, waiting := load()
		return float64(waiting)
	})
}

// CountGames reports the active games of each kind, as count finds them at each scrape.
func (m *Metrics) CountGames(count func() (map[string]int, error)) {
	if m != nil {
		m.countGames = count
	}
}

func (m *Metrics) takeGameCounts() {
	if m.countGames == nil {
		return
	}
	counts, _ := m.countGames() // while the store fails, the last counts stand
	for game, count := range counts {
		m.set.GetOrCreateGauge(series("active_games", "game=%q", game), nil).Set(float64(count))
	}
}

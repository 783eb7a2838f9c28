// Package packing keeps logs small in the SQL stores. An entry is written loose,
// as a row of its own, and later packed with its neighbours into one compressed
// row, a block. Packing changes no byte that a reader sees, so it can be done
// at any time, to any log, by any process.
package packing

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gametable-mcp/gametable/internal/store"
	"github.com/gametable-mcp/gametable/internal/store/patch"
	"github.com/gametable-mcp/gametable/internal/store/sqltext"
)

const (
	// These bound a block, and so the cost of reading one entry: how many it has,
	// their size, and how much there is to inflate once patches stand in for them.
	maxEntries    = 128
	maxBytes      = 1 << 20
	maxPlainBytes = 32 << 10
	// minPatched is the size from which a patch does better than compression alone.
	minPatched = 1024
)

// ErrDamaged means that a block does not hold the entries that its row says.
var ErrDamaged = errors.New("a block of a log is damaged")

// A Row is a row of the table of entries: one loose entry, or a block.
type Row struct {
	// Entry has the Seq of a block's last entry, and no Data.
	store.Entry
	// First is the Seq of a block's first entry. Those up to the last have no gaps.
	First int64
	// Block is a zlib stream. For each entry it holds a varint, twice the length
	// plus 1 for a patch from the entry before, and then the entry or the patch.
	Block []byte
}

func (r Row) loose() bool { return len(r.Block) == 0 }

// compressors are pooled because each is about a megabyte.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// plainOf returns what a block holds of an entry that follows previous.
func plainOf(previous, entry []byte) []byte {
	stored, patched := entry, 0
	if min(len(previous), len(entry)) >= minPatched {
		if shorter := patch.Make(previous, entry); len(shorter) < len(entry)/2 {
			stored, patched = shorter, 1
		}
	}
	return append(binary.AppendUvarint(nil, uint64(2*len(stored)+patched)), stored...)
}

// pack returns the block of consecutive entries, which it has been seen to give back.
func pack(entries []store.Entry, plain []byte) (Row, error) {
	var block bytes.Buffer
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&block)
	_, err := compressor.Write(plain)
	if err := errors.Join(err, compressor.Close()); err != nil {
		return Row{}, err
	}
	last := entries[len(entries)-1]
	row := Row{Entry: store.Entry{Stream: last.Stream, Seq: last.Seq}, First: entries[0].Seq, Block: block.Bytes()}
	back, err := row.Entries()
	if err == nil && !slices.EqualFunc(back, entries, func(a, b store.Entry) bool { return a.Seq == b.Seq && bytes.Equal(a.Data, b.Data) }) {
		err = row.damaged(errors.New("it differs from what was packed"))
	}
	return row, err
}

func (r Row) damaged(cause error) error {
	return fmt.Errorf("%w: %s, %d to %d: %w", ErrDamaged, r.Stream, r.First, r.Seq, cause)
}

// An inflater is a zlib reader that can be used again.
type inflater interface {
	io.Reader
	zlib.Resetter
}

// inflaters are pooled because making one costs more than reading a small block.
var inflaters sync.Pool

func inflate(block []byte) ([]byte, error) {
	reader, used := inflaters.Get().(inflater)
	if !used {
		fresh, err := zlib.NewReader(bytes.NewReader(block))
		if err != nil {
			return nil, err
		}
		reader = fresh.(inflater)
	} else if err := reader.Reset(bytes.NewReader(block), nil); err != nil {
		return nil, err
	}
	defer inflaters.Put(reader)
	return io.ReadAll(reader)
}

// Entries returns what the row holds, in order.
func (r Row) Entries() (entries []store.Entry, _ error) {
	if r.loose() {
		return []store.Entry{r.Entry}, nil
	}
	plain, err := inflate(r.Block)
	if err != nil {
		return nil, r.damaged(err)
	}
	var previous []byte
	for seq := r.First; seq <= r.Seq; seq++ {
		header, size := binary.Uvarint(plain)
		if size <= 0 || header/2 > uint64(len(plain)-size) {
			return nil, r.damaged(io.ErrUnexpectedEOF)
		}
		end := size + int(header/2)
		data := plain[size:end:end]
		if header%2 == 1 {
			if data, err = patch.Apply(previous, data); err != nil {
				return nil, r.damaged(err)
			}
		}
		entries = append(entries, store.Entry{Stream: r.Stream, Seq: seq, Data: data})
		plain, previous = plain[end:], data
	}
	return entries, nil
}

// Show passes each of the row's entries to show.
func (r Row) Show(show func(store.Entry) error) error {
	entries, err := r.Entries()
	for i := 0; i < len(entries) && err == nil; i++ {
		err = show(entries[i])
	}
	return err
}

// A Page collects the answer to a query from the rows that [sqltext.Log] selects.
type Page struct {
	Query   store.LogQuery
	Entries []store.Entry
}

// Add takes from the next row what the query still wants.
func (p *Page) Add(row Row) error {
	if p.full() {
		return nil
	}
	entries, err := row.Entries()
	if p.Query.Newest {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		if entry.Seq > p.Query.After && (p.Query.Before <= 0 || entry.Seq < p.Query.Before) && !p.full() {
			p.Entries = append(p.Entries, entry)
		}
	}
	return err
}

func (p *Page) full() bool { return p.Query.Limit > 0 && len(p.Entries) >= p.Query.Limit }

// A Packer inserts the entries that it is given as blocks. None of them may be in the table.
type Packer struct {
	Layout sqltext.Layout
	Exec   func(sqltext.Statement) error

	run   []store.Entry
	bytes int
	// plain is the run as its block will hold it, before compression. The first entry
	// is always whole, so only the rest count towards maxPlainBytes.
	plain      []byte
	firstBytes int
}

// Add takes an entry. Entries pack best in the order of their logs.
func (p *Packer) Add(entry store.Entry) error {
	if n := len(p.run); n > 0 {
		last := p.run[n-1]
		if entry.Stream == last.Stream && entry.Seq == last.Seq+1 && n < maxEntries && p.bytes+len(entry.Data) <= maxBytes {
			if plain := plainOf(last.Data, entry.Data); len(p.plain)-p.firstBytes+len(plain) <= maxPlainBytes {
				p.run, p.bytes, p.plain = append(p.run, entry), p.bytes+len(entry.Data), append(p.plain, plain...)
				return nil
			}
		}
		if err := p.Flush(); err != nil {
			return err
		}
	}
	p.run, p.bytes, p.plain = []store.Entry{entry}, len(entry.Data), plainOf(nil, entry.Data)
	p.firstBytes = len(p.plain)
	return nil
}

// Flush inserts the last block.
func (p *Packer) Flush() error {
	if len(p.run) == 0 {
		return nil
	}
	row, err := pack(p.run, p.plain)
	if p.run = nil; err != nil {
		return err
	}
	return p.Exec(p.Layout.InsertBlock(row.Stream, row.First, row.Seq, row.Block))
}

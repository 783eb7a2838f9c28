package lexicon

import (
	"encoding/binary"
	"math"
)

// An Entry is all that the lexicon knows of one word.
type Entry struct {
	ID   ID
	Word string // in upper case
	// Clue says that the word is common and inoffensive enough to be given as a clue.
	Clue bool
	// Hubness is the mean cosine with the word's nearest neighbours. It is high
	// for a word that is near everything.
	Hubness float32
	Vector  Vector   // the word's meanings together
	Senses  []Vector // its main meanings one by one, if it has several
	Profile Profile  // the words that define it, and those that it defines
	Ties    []Tie    // in order of ID
	// Usage may be nil in an entry that is written. One that is read then has its associates', or zeros.
	Usage *Usage

	associates []*Usage // of the words that it brings to mind, the strongest first
	evoked     Usage    // their midst
}

// A Tie is a direct link to another word, which has the same link back.
type Tie struct {
	ID   ID
	Kind TieKind
}

// A TieKind says how two words are tied. Of two, the greater tells more.
type TieKind uint8

// The kinds of tie.
const (
	NoTie           TieKind = iota
	WordNetRelation         // a synonym, an opposite, a kind or a part
	Phrase                  // the two make a set phrase or a compound
	Theme                   // one is among the many things that the other covers
	Association             // one brings the other to mind
	FirstThought            // one is among the first things that the other brings to mind
	Mutual                  // each brings the other to mind
)

// The lexicon's file is its entries in order of ID, each as:
//
//	uvarint  length of the rest
//	byte     length of Word, then Word
//	byte     1 for a Clue, else 0
//	byte     1 if a Usage follows, as two vectors, else 0
//	byte     Hubness × 255
//	vector   50 bytes, four bits a dimension
//	byte     number of Senses, then a vector each
//	uvarint  length of Profile, then a uvarint each: step in ID << 4 | weight, 1 to 15
//	uvarint  number of Ties, then a uvarint each: step in ID << 4 | kind
//
// Vectors and profiles are normalized again when read, so no scale is stored.
const (
	vectorBytes = Dimensions / 2
	nibble      = 0xF
	// vectorStep is the best spacing of 16 levels for a normal distribution,
	// 0.335 σ, where σ is 0.1 in a unit vector.
	vectorStep = 0.0335
)

// AppendEntry appends an entry to a lexicon's file.
func AppendEntry(file []byte, e *Entry) []byte {
	record := append([]byte{byte(len(e.Word))}, e.Word...)
	clue := byte(0)
	if e.Clue {
		clue = 1
	}
	record = appendUsage(append(record, clue), e.Usage)
	record = append(record, byte(max(e.Hubness, 0)*255+0.5))
	record = append(appendVector(record, &e.Vector), byte(len(e.Senses)))
	for i := range e.Senses {
		record = appendVector(record, &e.Senses[i])
	}

	var heaviest float32
	for _, w := range e.Profile {
		heaviest = max(heaviest, w.Weight)
	}
	record = appendList(record, e.Profile, func(w Weighted) (ID, uint8) {
		return w.ID, max(1, uint8(w.Weight/heaviest*nibble+0.5))
	})
	record = appendList(record, e.Ties, func(t Tie) (ID, uint8) { return t.ID, uint8(t.Kind) })
	return append(binary.AppendUvarint(file, uint64(len(record))), record...)
}

func appendUsage(record []byte, u *Usage) []byte {
	if u == nil {
		return append(record, 0)
	}
	halves := new(Usage).add(u, math.Sqrt2) // each about as long as a unit vector
	return appendVector(appendVector(append(record, 1), &halves[0]), &halves[1])
}

func appendVector(record []byte, v *Vector) []byte {
	level := func(x float32) byte { return byte(min(max(math.Floor(float64(x/vectorStep))+8, 0), nibble)) }
	for i := 0; i < Dimensions; i += 2 {
		record = append(record, level(v[i])<<4|level(v[i+1]))
	}
	return record
}

func appendList[T any](record []byte, list []T, pack func(T) (ID, uint8)) []byte {
	record = binary.AppendUvarint(record, uint64(len(list)))
	var last ID
	for _, item := range list {
		id, value := pack(item)
		record = binary.AppendUvarint(record, uint64(id-last)<<4|uint64(value))
		last = id
	}
	return record
}

// A reader is the unread part of a file or a record.
type reader []byte

func (r *reader) take(n int) []byte {
	taken := (*r)[:n]
	*r = (*r)[n:]
	return taken
}

func (r *reader) byte() int { return int(r.take(1)[0]) }

func (r *reader) uvarint() int {
	value, size := binary.Uvarint(*r)
	r.take(size)
	return int(value)
}

func (r *reader) levels(v *Vector) {
	for i, pair := range r.take(vectorBytes) {
		v[2*i], v[2*i+1] = float32(pair>>4)-7.5, float32(pair&nibble)-7.5
	}
}

func (r *reader) vector() (v Vector) {
	r.levels(&v)
	v.Normalize()
	return v
}

func (r *reader) nextUsage() *Usage {
	if r.byte() == 0 {
		return nil
	}
	var u Usage
	r.levels(&u[0])
	r.levels(&u[1])
	u.Normalize()
	return &u
}

// usage reads no more of a record than its usage.
func (r reader) usage() *Usage {
	r.take(r.byte() + 1)
	return r.nextUsage()
}

func readList[T any](r *reader, unpack func(ID, uint8) T) []T {
	list := make([]T, r.uvarint())
	var id ID
	for i := range list {
		packed := r.uvarint()
		id += ID(packed >> 4)
		list[i] = unpack(id, uint8(packed&nibble))
	}
	return list
}

// head reads the first two fields of a record.
func (r *reader) head() (word string, clue bool) {
	return string(r.take(r.byte())), r.byte() == 1
}

func (r reader) entry(id ID) *Entry {
	e := &Entry{ID: id}
	e.Word, e.Clue = r.head()
	e.Usage = r.nextUsage()
	e.Hubness = float32(r.byte()) / 255
	e.Vector = r.vector()
	e.Senses = make([]Vector, r.byte())
	for i := range e.Senses {
		e.Senses[i] = r.vector()
	}
	e.Profile = readList(&r, func(id ID, weight uint8) Weighted { return Weighted{id, float32(weight)} })
	e.Profile.Normalize()
	e.Ties = readList(&r, func(id ID, kind uint8) Tie { return Tie{id, TieKind(kind)} })
	return e
}

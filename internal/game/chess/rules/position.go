package rules

// Castling is a set of castling rights.
type Castling uint8

// The four rights.
const (
	WhiteKingside Castling = 1 << iota
	WhiteQueenside
	BlackKingside
	BlackQueenside
)

// rightsLost lists the rights that end when a piece leaves or reaches a square.
var rightsLost = [64]Castling{
	A1: WhiteQueenside, E1: WhiteKingside | WhiteQueenside, H1: WhiteKingside,
	A8: BlackQueenside, E8: BlackKingside | BlackQueenside, H8: BlackKingside,
}

// A Position is everything that FEN records. It is a small plain value: copy it
// to keep it, since moves are not taken back. Get one from [Start] or [ParseFEN].
type Position struct {
	board     [64]Piece
	roles     [Roles]Bitboard
	sides     [2]Bitboard
	checkers  Bitboard
	hash      uint64
	pawnHash  uint64
	clock     uint16
	number    uint16
	turn      Color
	castling  Castling
	enPassant Square
}

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn & 1 }

// At returns the piece on s, or NoPiece.
func (p *Position) At(s Square) Piece { return p.board[s&63] }

// Occupied returns the squares that hold a piece.
func (p *Position) Occupied() Bitboard { return p.sides[White] | p.sides[Black] }

// Side returns the squares of c's pieces.
func (p *Position) Side(c Color) Bitboard { return p.sides[c&1] }

// Role returns the squares of both sides' pieces of role r.
func (p *Position) Role(r Role) Bitboard { return p.roles[r] }

// Pieces returns the squares of c's pieces of role r.
func (p *Position) Pieces(c Color, r Role) Bitboard { return p.roles[r] & p.sides[c&1] }

// King returns the square of c's king.
func (p *Position) King(c Color) Square { return p.Pieces(c, King).First() }

// Castling returns the rights that remain.
func (p *Position) Castling() Castling { return p.castling }

// EnPassant returns the square on which a pawn can legally capture in passing, or NoSquare.
func (p *Position) EnPassant() Square { return p.enPassant }

// HalfmoveClock returns the plies played since the last capture or pawn move.
func (p *Position) HalfmoveClock() int { return int(p.clock) }

// MoveNumber returns the number of the move in progress, from 1.
func (p *Position) MoveNumber() int { return int(p.number) }

// Checkers returns the pieces that give check.
func (p *Position) Checkers() Bitboard { return p.checkers }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// Hash returns a Zobrist key, equal for positions that count as repetitions.
// It may change between releases, so don't store it.
func (p *Position) Hash() uint64 { return p.hash }

// LikelyHash returns the Hash after m, unless m castles, promotes, or changes a
// right. It lets a search fetch what it knows of a position ahead of need.
func (p *Position) LikelyHash(m Move) uint64 {
	keys := &zobrist.pieces[p.At(m.From())]
	hash := p.hash ^ zobrist.turn ^ keys[m.From()] ^ keys[m.To()]
	if taken := p.At(m.To()); taken != NoPiece {
		hash ^= zobrist.pieces[taken][m.To()]
	}
	return hash
}

// PawnHash returns a Zobrist key of the pawns alone.
func (p *Position) PawnHash() uint64 { return p.pawnHash }

// Captured returns the role that m takes, or NoRole.
func (p *Position) Captured(m Move) Role { return p.At(m.CapturedSquare()).Role() }

// Attackers returns both sides' pieces that attack s when occupied is what blocks lines.
func (p *Position) Attackers(s Square, occupied Bitboard) Bitboard {
	return (PawnAttacks(White, s)&p.sides[Black]|PawnAttacks(Black, s)&p.sides[White])&p.roles[Pawn] |
		KnightAttacks(s)&p.roles[Knight] |
		KingAttacks(s)&p.roles[King] |
		BishopAttacks(s, occupied)&(p.roles[Bishop]|p.roles[Queen]) |
		RookAttacks(s, occupied)&(p.roles[Rook]|p.roles[Queen])
}

// AttackersOf returns the pieces of side by that attack or defend s.
func (p *Position) AttackersOf(s Square, by Color) Bitboard {
	return p.Attackers(s, p.Occupied()) & p.Side(by)
}

// Snipers returns the sliding pieces of side by that would attack s on an empty board.
func (p *Position) Snipers(s Square, by Color) Bitboard {
	return p.Side(by) & ((diagonals[s&63]|antidiagonals[s&63])&(p.roles[Bishop]|p.roles[Queen]) |
		(FileOf(s)^RankOf(s))&(p.roles[Rook]|p.roles[Queen]))
}

// Pinned returns c's pieces that alone shield their king from a sliding piece.
func (p *Position) Pinned(c Color) (pinned Bitboard) {
	king, occupied := p.King(c), p.Occupied()
	for snipers := p.Snipers(king, c.Other()); snipers != 0; snipers &= snipers - 1 {
		if shield := Between(king, snipers.First()) & occupied; !shield.Several() {
			pinned |= shield
		}
	}
	return pinned & p.Side(c)
}

// After returns the position that the legal move m leads to.
func (p *Position) After(m Move) Position {
	next := *p
	next.Play(m)
	return next
}

// Play makes the move m, which must be legal.
func (p *Position) Play(m Move) {
	us, from, to := p.Turn(), m.From(), m.To()
	piece := p.At(from)
	p.endTurn()
	if m.IsCapture() {
		p.remove(m.CapturedSquare())
		p.clock = 0
	}
	p.remove(from)
	if piece.Role() == Pawn {
		p.clock = 0
		if m.IsPromotion() {
			piece = m.Promotion().Of(us)
		}
	}
	p.put(piece, to)
	switch m & kindBits {
	case castling:
		rookFrom, rookTo := m.CastlingRook()
		p.remove(rookFrom)
		p.put(Rook.Of(us), rookTo)
	case doubleStep:
		p.offerEnPassant(to ^ 8)
	}
	if lost := p.castling & (rightsLost[from] | rightsLost[to]); lost != 0 {
		p.castling ^= lost
		p.hash ^= zobrist.castling[lost&15]
	}
	p.checkers = p.findCheckers()
}

func (p *Position) findCheckers() Bitboard {
	us := p.Turn()
	king, occupied := p.King(us), p.Occupied()
	checkers := (PawnAttacks(us, king)&p.roles[Pawn] | KnightAttacks(king)&p.roles[Knight]) & p.Side(us.Other())
	for snipers := p.Snipers(king, us.Other()); snipers != 0; snipers &= snipers - 1 {
		if Between(king, snipers.First())&occupied == 0 {
			checkers |= snipers & -snipers
		}
	}
	return checkers
}

// Pass hands the turn over without a move, as analysis does to find threats.
// The side to move must not be in check.
func (p *Position) Pass() { p.endTurn() }

func (p *Position) endTurn() {
	if p.enPassant != NoSquare {
		p.hash ^= zobrist.enPassant[p.enPassant&7]
		p.enPassant = NoSquare
	}
	p.clock = min(p.clock+1, maxCounter)
	p.number = min(p.number+uint16(p.turn), maxCounter)
	p.turn ^= 1
	p.hash ^= zobrist.turn
}

func (p *Position) put(piece Piece, s Square) {
	p.board[s&63] = piece
	p.toggle(piece, s)
}

func (p *Position) remove(s Square) {
	p.toggle(p.board[s&63], s)
	p.board[s&63] = NoPiece
}

func (p *Position) toggle(piece Piece, s Square) {
	key := zobrist.pieces[piece][s&63]
	p.roles[piece>>1] ^= 1 << (s & 63)
	p.sides[piece&1] ^= 1 << (s & 63)
	p.hash ^= key
	if piece < 2 {
		p.pawnHash ^= key
	}
}

// offerEnPassant records s only if the capture is legal, so that positions
// which allow the same moves are equal.
func (p *Position) offerEnPassant(s Square) {
	if PawnAttacks(p.Turn().Other(), s)&p.Pieces(p.Turn(), Pawn) != 0 && p.enPassantCapturers(s) != 0 {
		p.enPassant = s
		p.hash ^= zobrist.enPassant[s&7]
	}
}

// enPassantCapturers returns the pawns that can capture on s and leave their king safe.
func (p *Position) enPassantCapturers(s Square) (pawns Bitboard) {
	us, victim := p.Turn(), (s ^ 8).Bitboard()
	for from := range (PawnAttacks(us.Other(), s) & p.Pieces(us, Pawn)).Squares() {
		occupied := p.Occupied() ^ from.Bitboard() ^ victim | s.Bitboard()
		if p.Attackers(p.King(us), occupied)&p.Side(us.Other())&^victim == 0 {
			pawns |= from.Bitboard()
		}
	}
	return pawns
}

// HasMatingMaterial reports whether a side's pieces could give mate, with the other side's help. They could not as:
//   - a bare king;
//   - one knight, unless the other side has more than queens to block its own king with;
//   - bishops on squares of one color, unless a pawn, a knight or a bishop of the other color can block.
func (p *Position) HasMatingMaterial(side Color) bool {
	own, theirs := p.Side(side), p.Side(side.Other())
	pawns, knights, bishops := p.roles[Pawn], p.roles[Knight], p.roles[Bishop]
	switch {
	case own&(pawns|p.roles[Rook]|p.roles[Queen]) != 0:
		return true
	case own&knights != 0:
		return (own & (knights | bishops)).Several() || theirs&^(p.roles[King]|p.roles[Queen]) != 0
	case own&bishops != 0:
		return pawns|knights != 0 || bishops&LightSquares != 0 && bishops&^LightSquares != 0
	}
	return false
}

// InsufficientMaterial reports whether no series of moves could give mate: bare
// kings, one knight, or nothing but bishops on squares of one color.
func (p *Position) InsufficientMaterial() bool {
	if p.roles[Pawn]|p.roles[Rook]|p.roles[Queen] != 0 {
		return false
	}
	knights, bishops := p.roles[Knight], p.roles[Bishop]
	return !(knights | bishops).Several() ||
		knights == 0 && (bishops&LightSquares == 0 || bishops&^LightSquares == 0)
}

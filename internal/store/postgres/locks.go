package postgres

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/gametable-mcp/gametable/internal/store"
)

// maxLocks is as many advisory locks as a transaction takes. PostgreSQL has room
// for 64 a connection by default, and its tables and indexes need some.
const maxLocks = 48

// The gate is a lock that every transaction shares, unless it needs the whole store.
const (
	shareGate = "SELECT pg_advisory_xact_lock_shared(hashtext(current_schema()), 0)"
	closeGate = "SELECT pg_advisory_xact_lock(hashtext(current_schema()), 0)"
)

// locks begin every transaction that writes. An upgrade closes the gate,
// so the format that is checked here holds until the transaction ends.
func (s *Store) locks(names ...int64) []step {
	if len(names) > maxLocks {
		return []step{stepOf(closeGate), s.formatCheck()}
	}
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = strconv.FormatInt(name, 10)
	}
	named := stepOf("SELECT pg_advisory_xact_lock(name) FROM unnest($1::bigint[]) AS name", "{"+strings.Join(list, ",")+"}")
	return []step{stepOf(shareGate), named, s.formatCheck()}
}

// lockNames returns a lock for each record and stream of the commit. Unlike row
// locks they also cover what is absent, and taken in order they cannot deadlock.
//
// Large commits, such as imports, take turns instead, and leave what they write
// to row locks and versions, so that they hold up nobody else.
func lockNames(commit store.Commit) []int64 {
	var names []int64
	for _, r := range commit.Checks {
		names = append(names, lockName(r.Kind+"\x00"+r.ID))
	}
	for _, e := range commit.Appends {
		names = append(names, lockName(e.Stream))
	}
	for _, stream := range commit.Drops {
		names = append(names, lockName(stream))
	}
	if written := len(commit.Puts) + len(commit.Deletes); written > maxLocks/2 {
		names = append(names, lockName("a large commit"))
	} else {
		for _, r := range slices.Concat(commit.Puts, commit.Deletes) {
			names = append(names, lockName(r.Kind+"\x00"+r.ID))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func lockName(name string) int64 {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return int64(hash.Sum64())
}

// The alpha-beta search's transposition table, shared by its threads.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "system/system.h"

namespace qubic {

struct ScoreEntry {
  int32_t score : 16;
  uint32_t move : 6;  // Only a hint: it may be a taken cell.
  uint32_t depth : 6;
  uint32_t at_least : 1;    // The score is a lower bound.
  uint32_t at_most : 1;     // An upper bound; with at_least, it is exact.
  uint32_t generation : 2;  // Set by Store.
};
static_assert(sizeof(ScoreEntry) == 4);

// Wins and losses read from here are reported as proven. So a slot holds the
// whole position, and a bucket's version number exposes a read that overlapped
// a write.
class ScoreTable {
 public:
  // Fails if the memory cannot be had. It is touched only as it fills.
  static absl::StatusOr<std::unique_ptr<ScoreTable>> Create(size_t bytes);

  // Ages the entries. A short search uses only the start of a large table, as
  // it would otherwise spend its time on page faults.
  void BeginSearch(uint64_t expected_nodes);
  void Clear();
  int PermilleFull() const;

  void Prefetch(Bitboard own, Bitboard other) const {
    __builtin_prefetch(&BucketOf(own, other));
  }

  std::optional<ScoreEntry> Probe(Bitboard own, Bitboard other) const {
    const Bucket& bucket = BucketOf(own, other);
    const uint32_t version = bucket.version.load(kAcquire);
    for (const Slot slot : kSlots) {
      if (!bucket.Holds(slot, own, other)) continue;
      const uint32_t bits = bucket.entries[slot].load(kAcquire);
      if (bits == 0 || version % 2 != 0 ||
          bucket.version.load(kAcquire) != version) {
        break;
      }
      return std::bit_cast<ScoreEntry>(bits);
    }
    return std::nullopt;
  }

  // Dropped if another thread is writing the same bucket.
  void Store(Bitboard own, Bitboard other, ScoreEntry entry);

 private:
  using Slot = size_t;
  static constexpr std::array<Slot, 3> kSlots = {0, 1, 2};
  static constexpr auto kAcquire = std::memory_order_acquire;

  struct alignas(64) Bucket {
    std::array<std::atomic<Bitboard>, kSlots.size()> own;
    std::array<std::atomic<Bitboard>, kSlots.size()> other;
    std::array<std::atomic<uint32_t>, kSlots.size()> entries;  // 0 is unused.
    std::atomic<uint32_t> version;  // Odd during a write.

    bool Holds(Slot slot, Bitboard own_marks, Bitboard other_marks) const {
      return own[slot].load(kAcquire) == own_marks &&
             other[slot].load(kAcquire) == other_marks;
    }
  };
  static_assert(sizeof(Bucket) == 64);

  ScoreTable(os::Pages memory, size_t capacity)
      : memory_(std::move(memory)),
        buckets_(static_cast<Bucket*>(memory_.get())),
        capacity_(capacity) {}

  Bucket& BucketOf(Bitboard own, Bitboard other) const {
    __extension__ using Wide = unsigned __int128;
    uint64_t hash = own * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 32) ^ other) * 0xd6e8feb86659fd93;
    hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93;
    return buckets_[static_cast<size_t>((Wide{hash} * in_use_) >> 64)];
  }
  Slot ChooseSlot(const Bucket& bucket, Bitboard own, Bitboard other) const;

  os::Pages memory_;
  Bucket* buckets_;
  size_t capacity_;
  size_t in_use_ = 1;
  uint32_t generation_ = 0;
};

}  // namespace qubic

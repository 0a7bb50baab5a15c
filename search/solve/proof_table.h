// The solver's memory, shared by its threads.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "search/budget.h"
#include "search/solve/proof_state.h"
#include "system/system.h"

namespace qubic {

// Entries hold the whole question, so no answer rests on a hash, and are read
// and written only under their bucket's lock, so none is ever torn.
//
// Entries fill a pool from its start, and a separate index finds them. The
// index begins small enough for the cache and grows between rounds of search,
// so an easy position costs the same in a huge table as in a tiny one.
class ProofTable {
 public:
  static absl::StatusOr<std::unique_ptr<ProofTable>> Create(size_t bytes);

  // The horizons of a position share a bucket, where one may answer another.
  static uint64_t Hash(const Question& question) {
    const uint64_t mixed =
        Fold(question.own ^ 0x243f6a8885a308d3) + (question.attacking ? 1 : 0);
    return Fold(mixed ^ question.other);
  }

  void Prefetch(uint64_t hash) const { __builtin_prefetch(&BucketOf(hash)); }

  // False rules out an entry, without the question itself.
  bool MayHold(uint64_t hash) const { return MayHold(BucketOf(hash), hash); }

  // Leaves `state` alone if there is no entry.
  bool Find(const Question& question, uint64_t hash, ProofState& state) const {
    Bucket& bucket = BucketOf(hash);
    return MayHold(bucket, hash) && Read(bucket, question, hash, state);
  }

  // A settled entry is never overwritten by an open one for its question.
  void Store(const Question& question, uint64_t hash, const ProofState& state);

  // None of the rest may overlap with a search.
  void Clear();
  // Locks cost time, so they are taken only while this is set.
  void set_shared(bool shared) { shared_ = shared; }
  // Grows the index if it is due, and returns how many more entries it should
  // take before the next call. An interrupted call is resumed by the next.
  uint64_t MakeRoom(const Budget& budget);
  int PermilleFull() const;
  // Changes at each Clear, for the caches that must forget along with it.
  uint32_t epoch() const { return epoch_; }

 private:
  static constexpr int kWays = 8;

  struct Entry {
    Bitboard own;
    Bitboard other;
    ProofState state;
  };
  static_assert(sizeof(Entry) == 40);

  // Empty unless its generation is the table's. Tags are 16 bits each, four to
  // a word; they can be read without the lock, to rule out a hit.
  struct alignas(64) Bucket {
    std::array<std::atomic<uint64_t>, kWays / 4> tags;
    std::array<uint32_t, kWays> entries;
    std::atomic<uint64_t> generation;
    std::atomic<bool> locked;
    uint8_t size;
  };
  static_assert(sizeof(Bucket) == 64);

  class Lock;

  ProofTable(os::Pages memory, size_t bytes);

  static uint64_t Fold(uint64_t value) {
    __extension__ const auto product =
        static_cast<unsigned __int128>(value) * 0x9e3779b97f4a7c15;
    return static_cast<uint64_t>(product) ^
           static_cast<uint64_t>(product >> 64);
  }
  static uint64_t Tag(uint64_t hash) { return (hash & 0xffff) | 1; }

  Bucket& BucketOf(uint64_t hash) const {
    return buckets_[(hash >> 32) * active_buckets_ >> 32];
  }

  bool MayHold(const Bucket& bucket, uint64_t hash) const {
    constexpr uint64_t kOnes = 0x0001000100010001;
    uint64_t zero_fields = 0;
    for (const std::atomic<uint64_t>& word : bucket.tags) {
      const uint64_t difference =
          word.load(std::memory_order_relaxed) ^ (Tag(hash) * kOnes);
      zero_fields |= (difference - kOnes) & ~difference;
    }
    return (zero_fields & (kOnes << 15)) != 0 &&
           bucket.generation.load(std::memory_order_relaxed) == generation_;
  }

  bool Read(Bucket& bucket, const Question& question, uint64_t hash,
            ProofState& state) const;
  Entry* Lookup(const Bucket& bucket, const Question& question,
                uint64_t hash) const;
  void Refresh(Bucket& bucket) const;
  static void SetTag(Bucket& bucket, int way, uint64_t hash);

  os::Pages memory_;
  uint64_t bucket_count_;
  Bucket* buckets_;
  Entry* pool_;
  uint64_t active_buckets_ = 0;
  uint64_t generation_ = 0;
  // Entries from here up to unindexed_end_ are still to be indexed again.
  uint64_t unindexed_ = 0;
  uint64_t unindexed_end_ = 0;
  uint32_t epoch_ = 0;
  bool shared_ = false;
  alignas(64) std::atomic<uint64_t> used_ = 0;
};

}  // namespace qubic

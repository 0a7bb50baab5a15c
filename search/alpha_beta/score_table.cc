#include "search/alpha_beta/score_table.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace qubic {
namespace {

constexpr uint32_t kGenerations = 4;
constexpr size_t kFewestBuckets = 4096;
// Most nodes are leaves, which are not stored.
constexpr uint64_t kNodesPerBucket = 8;
constexpr size_t kMostBytesToOverwrite = size_t{8} << 20;

}  // namespace

absl::StatusOr<std::unique_ptr<ScoreTable>> ScoreTable::Create(size_t bytes) {
  const size_t capacity = std::max<size_t>(bytes / sizeof(Bucket), 1);
  os::Pages memory = os::MapPages(capacity * sizeof(Bucket));
  if (!memory) return absl::ResourceExhaustedError("cannot allocate a table");
  return std::unique_ptr<ScoreTable>(
      new ScoreTable(std::move(memory), capacity));
}

void ScoreTable::BeginSearch(uint64_t expected_nodes) {
  generation_ = (generation_ + 1) % kGenerations;
  const uint64_t wanted = std::bit_ceil(
      std::max<uint64_t>(expected_nodes / kNodesPerBucket, kFewestBuckets));
  // Growing strands the old entries, which is harmless.
  in_use_ = std::max<size_t>(in_use_, std::min<uint64_t>(wanted, capacity_));
}

void ScoreTable::Clear() {
  const size_t bytes = in_use_ * sizeof(Bucket);
  if (bytes <= kMostBytesToOverwrite || !os::ReleasePages(buckets_, bytes)) {
    std::memset(static_cast<void*>(buckets_), 0, bytes);
  }
  in_use_ = 1;
  generation_ = 0;
}

int ScoreTable::PermilleFull() const {
  const size_t sample = std::min<size_t>(in_use_, 333);
  uint64_t used = 0;
  for (size_t index = 0; index < sample; ++index) {
    for (const auto& entry : buckets_[index].entries) {
      used += entry.load(kAcquire) != 0 ? 1 : 0;
    }
  }
  return static_cast<int>(1000 * used * in_use_ /
                          (sample * kSlots.size() * capacity_));
}

// The position's own slot, or else the one that is shallowest and oldest.
ScoreTable::Slot ScoreTable::ChooseSlot(const Bucket& bucket, Bitboard own,
                                        Bitboard other) const {
  Slot chosen = 0;
  int least_worth = std::numeric_limits<int>::max();
  for (const Slot slot : kSlots) {
    const uint32_t bits = bucket.entries[slot].load(kAcquire);
    if (bits == 0 || bucket.Holds(slot, own, other)) return slot;
    const auto entry = std::bit_cast<ScoreEntry>(bits);
    const uint32_t age = (generation_ - entry.generation) % kGenerations;
    const int worth = static_cast<int>(entry.depth) - 3 * static_cast<int>(age);
    if (worth < least_worth) {
      least_worth = worth;
      chosen = slot;
    }
  }
  return chosen;
}

void ScoreTable::Store(Bitboard own, Bitboard other, ScoreEntry entry) {
  Bucket& bucket = BucketOf(own, other);
  uint32_t version = bucket.version.load(std::memory_order_relaxed);
  if (version % 2 != 0 ||
      !bucket.version.compare_exchange_strong(version, version + 1, kAcquire)) {
    return;
  }
  const Slot slot = ChooseSlot(bucket, own, other);
  entry.generation = generation_;
  constexpr auto kRelease = std::memory_order_release;
  bucket.own[slot].store(own, kRelease);
  bucket.other[slot].store(other, kRelease);
  bucket.entries[slot].store(std::bit_cast<uint32_t>(entry), kRelease);
  bucket.version.store(version + 2, kRelease);
}

}  // namespace qubic

#include "search/solve/proof_table.h"

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"

namespace qubic {
namespace {

constexpr uint64_t kFirstBuckets = 2048;
constexpr size_t kMinBytes = 4096;
constexpr size_t kBytesToWorkIn = size_t{4} << 20;

}  // namespace

class ProofTable::Lock {
 public:
  Lock(Bucket& bucket, bool needed) : flag_(needed ? &bucket.locked : nullptr) {
    while (needed && flag_->exchange(true, std::memory_order_acquire)) {
      std::this_thread::yield();
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    if (flag_ != nullptr) flag_->store(false, std::memory_order_release);
  }

 private:
  std::atomic<bool>* flag_;
};

absl::StatusOr<std::unique_ptr<ProofTable>> ProofTable::Create(size_t bytes) {
  bytes = std::max(bytes, kMinBytes);
  os::Pages memory = os::MapPages(bytes);
  // A stack that cannot grow would end the process without a word.
  if (!memory || !os::MapPages(kBytesToWorkIn)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot allocate ", bytes >> 20, " MB for a table"));
  }
  return std::unique_ptr<ProofTable>(new ProofTable(std::move(memory), bytes));
}

ProofTable::ProofTable(os::Pages memory, size_t bytes)
    : memory_(std::move(memory)),
      bucket_count_(
          std::min<uint64_t>(bytes / (sizeof(Bucket) + kWays * sizeof(Entry)),
                             std::numeric_limits<uint32_t>::max() / kWays)),
      buckets_(static_cast<Bucket*>(memory_.get())),
      pool_(reinterpret_cast<Entry*>(buckets_ + bucket_count_)) {
  Clear();
}

void ProofTable::Clear() {
  ++epoch_;
  ++generation_;
  active_buckets_ = std::min(kFirstBuckets, bucket_count_);
  used_ = unindexed_ = unindexed_end_ = 0;
}

uint64_t ProofTable::MakeRoom(const Budget& budget) {
  const auto comfortable = [&] { return active_buckets_ * kWays / 2; };
  const uint64_t used = std::min(used_.load(), bucket_count_ * kWays);
  if (active_buckets_ < bucket_count_ && used > comfortable() * 3 / 4) {
    ++generation_;
    active_buckets_ = std::min(active_buckets_ * 6, bucket_count_);
    unindexed_ = 0;
    unindexed_end_ = used;
  }
  const auto hash_of = [&](uint64_t index) {
    const Entry& entry = pool_[index];
    return Hash({entry.own, entry.other, entry.state.attacking});
  };
  for (; unindexed_ < unindexed_end_; ++unindexed_) {
    if (unindexed_ % 16 == 0 && budget.Interrupted()) return 0;
    Prefetch(hash_of(std::min(unindexed_ + 16, unindexed_end_ - 1)));
    const uint64_t hash = hash_of(unindexed_);
    Bucket& bucket = BucketOf(hash);
    Refresh(bucket);
    if (bucket.size == kWays) continue;
    SetTag(bucket, bucket.size, hash);
    bucket.entries[bucket.size++] = static_cast<uint32_t>(unindexed_);
  }
  if (active_buckets_ == bucket_count_) {
    return std::numeric_limits<uint64_t>::max();
  }
  return std::max(comfortable(), used + 1) - used;
}

int ProofTable::PermilleFull() const {
  return static_cast<int>(
      std::min<uint64_t>(1000 * used_.load() / (bucket_count_ * kWays), 1000));
}

void ProofTable::Refresh(Bucket& bucket) const {
  if (bucket.generation.load(std::memory_order_relaxed) == generation_) return;
  for (auto& word : bucket.tags) word.store(0, std::memory_order_relaxed);
  bucket.size = 0;
  bucket.generation.store(generation_, std::memory_order_relaxed);
}

void ProofTable::SetTag(Bucket& bucket, int way, uint64_t hash) {
  std::atomic<uint64_t>& word = bucket.tags[way / 4];
  const int shift = 16 * (way % 4);
  const uint64_t others =
      word.load(std::memory_order_relaxed) & ~(uint64_t{0xffff} << shift);
  word.store(others | Tag(hash) << shift, std::memory_order_relaxed);
}

ProofTable::Entry* ProofTable::Lookup(const Bucket& bucket,
                                      const Question& question,
                                      uint64_t hash) const {
  Entry* open = nullptr;
  for (int way = 0; way < bucket.size; ++way) {
    const uint64_t word = bucket.tags[way / 4].load(std::memory_order_relaxed);
    if ((word >> (16 * (way % 4)) & 0xffff) != Tag(hash)) continue;
    Entry& entry = pool_[bucket.entries[way]];
    const ProofState& state = entry.state;
    if (entry.own != question.own || entry.other != question.other ||
        state.attacking != question.attacking) {
      continue;
    }
    if (!question.bounded()) {
      if (state.horizon == kNoHorizon) return &entry;
    } else if (state.AnswersAt(question.horizon)) {
      return &entry;
    } else if (state.horizon == question.horizon) {
      open = &entry;
    }
  }
  return open;
}

bool ProofTable::Read(Bucket& bucket, const Question& question, uint64_t hash,
                      ProofState& state) const {
  const Lock lock(bucket, shared_);
  const Entry* entry = Lookup(bucket, question, hash);
  if (entry != nullptr) state = entry->state;
  return entry != nullptr;
}

void ProofTable::Store(const Question& question, uint64_t hash,
                       const ProofState& state) {
  Bucket& bucket = BucketOf(hash);
  const Lock lock(bucket, shared_);
  Refresh(bucket);
  Entry* entry = Lookup(bucket, question, hash);
  if (entry != nullptr && entry->state.answer != Answer::kOpen) return;
  const uint64_t capacity = bucket_count_ * kWays;
  if (entry == nullptr && bucket.size < kWays &&
      used_.load(std::memory_order_relaxed) < capacity) {
    const uint64_t index = used_.fetch_add(1, std::memory_order_relaxed);
    if (index < capacity) {
      SetTag(bucket, bucket.size, hash);
      bucket.entries[bucket.size++] = static_cast<uint32_t>(index);
      entry = &pool_[index];
    }
  }
  if (entry == nullptr) {
    if (bucket.size == 0) return;
    int cheapest = 0;
    for (int way = 1; way < bucket.size; ++way) {
      if (pool_[bucket.entries[way]].state.effort <
          pool_[bucket.entries[cheapest]].state.effort) {
        cheapest = way;
      }
    }
    SetTag(bucket, cheapest, hash);
    entry = &pool_[bucket.entries[cheapest]];
  }
  *entry = {question.own, question.other, state};
  entry->state.attacking = question.attacking;
  entry->state.horizon = static_cast<uint8_t>(question.horizon);
}

}  // namespace qubic

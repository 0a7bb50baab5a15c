#include "search/support/work_queue.h"

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "search/support/helper_threads.h"
#include "search/support/start_thread.h"
#include "system/system.h"

namespace qubic {
namespace {

// Most jobs are quick, so many pass while one worker has a hard one.
constexpr size_t kEntriesPerWorker = 2048;

}  // namespace

int WorkersThatFit(int wanted, size_t table_bytes) {
  std::vector<os::Pages> room;
  while (wanted > 1 && std::ssize(room) < wanted) {
    room.push_back(os::MapPages(table_bytes + 2 * kAmpleForThread));
    if (room.back()) continue;
    ++refused_threads;
    wanted = static_cast<int>(room.size()) - 1;
  }
  return std::max(wanted, 1);
}

WorkQueue::WorkQueue(int workers, int shared_threads,
                     const std::atomic<bool>* stop)
    : workers_(workers),
      shared_threads_(shared_threads),
      stop_(stop),
      busy_(workers) {}

WorkQueue::~WorkQueue() {
  const std::lock_guard lock(mutex_);
  Abandon();
}

bool WorkQueue::Enqueue(Entry entry) {
  Lock lock(mutex_);
  const size_t most = kEntriesPerWorker * workers_;
  if (entries_.size() >= most) {
    Await(lock, most / 2,
          [&] { return halted_ || entries_.size() <= most / 2; });
  }
  if (halted_) return false;
  entries_.push_back(std::move(entry));
  const size_t started = threads_.size();
  if (workers_ > 1 && started < workers_ && entries_.back().job &&
      in_hand_ + entries_.size() - begun_ > started &&
      !AddSpareThread(threads_, [=, this] { Serve(started); })) {
    workers_ = std::max<size_t>(started, 1);
  }
  if (threads_.empty()) DoNext(lock, WorkerAt(0, stop_));
  HeedStop();
  const bool going = !halted_;
  lock.unlock();
  work_.notify_one();
  return going;
}

absl::Status WorkQueue::Finish() {
  Lock lock(mutex_);
  Await(lock, 0,
        [&] { return in_hand_ == 0 && (halted_ || entries_.empty()); });
  // A stop may come before a worker wakes. One job is still delivered.
  while (!abandoned_ && !stop_met_a_job_ && !entries_.empty())
    DoNext(lock, WorkerAt(0, &halted_));
  if (shortage_ == nullptr) return absl::OkStatus();
  return absl::ResourceExhaustedError(shortage_.load());
}

void WorkQueue::HeedStop() {
  if (stop_ != nullptr && *stop_) halted_ = true;
}

// A signal handler can only raise a flag, so the flag is watched.
void WorkQueue::Await(Lock& lock, size_t entries,
                      const std::function<bool()>& ready) {
  awaited_ = entries;
  for (HeedStop(); !ready(); HeedStop())
    delivered_.wait_for(lock, std::chrono::milliseconds(20));
}

void WorkQueue::Serve(int index) {
  const Worker worker = WorkerAt(index, &halted_);
  Lock lock(mutex_);
  for (HeedStop(); !halted_; HeedStop()) {
    busy_[index] = begun_ < entries_.size();
    busy_[index] ? DoNext(lock, worker) : work_.wait(lock);
  }
}

WorkQueue::Worker WorkQueue::WorkerAt(int index,
                                      const std::atomic<bool>* stop) {
  if (shared_threads_ <= 1) return {index, stop};
  return {index, stop,
          [=, this] { return SpareThreadsFor(index, busy_, shared_threads_); }};
}

void WorkQueue::DoNext(Lock& lock, const Worker& worker) {
  ++in_hand_;
  Entry& entry = entries_[begun_++];
  if (entry.job) {
    WithoutLock(lock, [&] {
      entry.delivery = entry.job(worker);
      return true;
    });
    if (halted_) stop_met_a_job_ = true;
  }
  entry.done = true;
  if (!std::exchange(delivering_, true)) {
    while (!abandoned_ && begun_ > 0 && entries_.front().done) {
      WithoutLock(lock, entries_.front().delivery);
      entries_.pop_front();
      --begun_;
    }
    delivering_ = false;
  }
  --in_hand_;
  if (halted_ || entries_.size() <= awaited_) delivered_.notify_one();
}

// Abandons the queue unless `step` succeeds.
void WorkQueue::WithoutLock(Lock& lock, const std::function<bool()>& step) {
  lock.unlock();
  bool succeeded = false;
  try {
    succeeded = step();
  } catch (const std::bad_alloc& shortage) {
    shortage_ = ShortageText(shortage);
  }
  lock.lock();
  if (!succeeded) Abandon();
}

void WorkQueue::Abandon() {
  abandoned_ = true;
  halted_ = true;
  work_.notify_all();
}

}  // namespace qubic

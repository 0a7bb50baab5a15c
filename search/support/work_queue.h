// Does the jobs of a list several at a time, and delivers them in order.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

#include "absl/status/status.h"

namespace qubic {

// How many of the workers `wanted` can each have a table. At least one.
int WorkersThatFit(int wanted, size_t table_bytes);

// For one thread at a time.
class WorkQueue {
 public:
  struct Worker {
    int index;
    const std::atomic<bool>* stop;
    // Its part of the threads that have no job, for Solver::set_spare_threads.
    std::function<int()> spare_threads{};
  };
  // Deliveries run one at a time, on any thread. One that returns false is the
  // last.
  using Delivery = std::function<bool()>;
  using Job = std::function<Delivery(const Worker&)>;

  // Workers start as jobs come for them. If there is to be only one, or none
  // can start, Add does the work. They share `shared_threads`, unless that is
  // 0. Once `stop` is raised, the jobs in hand are stopped and delivered, or
  // else the next one is, and the rest are dropped.
  WorkQueue(int workers, int shared_threads, const std::atomic<bool>* stop);
  // Drops what is not yet delivered.
  ~WorkQueue();

  // Waits while too many are undelivered, which keeps the memory constant.
  // False once the queue has stopped.
  bool Add(Job job) { return Enqueue({std::move(job)}); }
  // The same for what needs no work, such as a message.
  bool AddStep(Delivery step) { return Enqueue({{}, std::move(step)}); }
  // Waits for the deliveries. Fails if memory ran out.
  absl::Status Finish();

 private:
  struct Entry {
    Job job;
    Delivery delivery{};
    bool done = false;
  };
  using Lock = std::unique_lock<std::mutex>;

  bool Enqueue(Entry entry);
  void HeedStop();
  void Await(Lock& lock, size_t entries, const std::function<bool()>& ready);
  void Serve(int index);
  Worker WorkerAt(int index, const std::atomic<bool>* stop);
  void DoNext(Lock& lock, const Worker& worker);
  void WithoutLock(Lock& lock, const std::function<bool()>& step);
  void Abandon();

  size_t workers_;
  const int shared_threads_;
  const std::atomic<bool>* const stop_;
  std::vector<std::atomic<bool>> busy_;

  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable delivered_;
  std::deque<Entry> entries_;  // Not yet delivered, in order.
  size_t begun_ = 0;           // How many of them a worker has taken.
  size_t awaited_ = 0;         // The owner is woken when no more are left.
  size_t in_hand_ = 0;         // How many workers have one.
  bool delivering_ = false;
  std::atomic<bool> halted_ = false;  // No further job begins.
  bool abandoned_ = false;            // Nor is any further one delivered.
  bool stop_met_a_job_ = false;
  std::atomic<const char*> shortage_ = nullptr;
  std::vector<std::future<void>> threads_;  // Last, so that they end first.
};

}  // namespace qubic

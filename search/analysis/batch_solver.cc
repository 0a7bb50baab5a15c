#include "search/batch_solver.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "search/move_solver.h"
#include "search/support/start_thread.h"

namespace qubic {

class BatchSolver::Impl {
 public:
  struct Job {
    std::optional<Position> position;
    Receiver receiver;
    SolvedPosition result{};
    bool done = false;
  };

  explicit Impl(const BatchOptions& options) : options_(options) {}

  ~Impl() {
    {
      const std::lock_guard lock(mutex_);
      Abandon();
    }
    threads_.clear();
  }

  absl::Status Start() {
    for (int i = 0; i < std::max(options_.workers, 1); ++i) {
      auto solver = Solver::Create(options_.solver);
      if (!solver.ok()) return solver.status();
      solvers_.push_back(*std::move(solver));
    }
    if (solvers_.size() == 1) return absl::OkStatus();
    threads_.reserve(solvers_.size());
    try {
      for (const std::unique_ptr<Solver>& solver : solvers_) {
        threads_.push_back(StartThread([this, &solver] { Serve(*solver); }));
      }
    } catch (const std::bad_alloc& shortage) {
      return absl::ResourceExhaustedError(ShortageText(shortage));
    }
    return absl::OkStatus();
  }

  bool Add(Job job) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] {
      return halted_ || jobs_.size() < kJobsPerWorker * solvers_.size();
    };
    if (!has_room()) Await(lock, has_room);
    if (halted_) return false;
    jobs_.push_back(std::move(job));
    if (threads_.empty()) DoNextJob(lock, *solvers_[0], options_.stop);
    work_.notify_one();
    HeedStop();
    return !halted_;
  }

  absl::Status Finish() {
    std::unique_lock lock(mutex_);
    Await(lock, [&] {
      return !delivering_ &&
             (abandoned_ || (begun_ == 0 && (halted_ || jobs_.empty())));
    });
    // A stop may come before a worker wakes. One position is still answered.
    while (!abandoned_ && !stop_met_a_position_ && !jobs_.empty()) {
      DoNextJob(lock, *solvers_[0], &halted_);
    }
    if (shortage_ == nullptr) return absl::OkStatus();
    return absl::ResourceExhaustedError(shortage_.load());
  }

  uint64_t total_nodes() const {
    uint64_t total = 0;
    for (const auto& solver : solvers_) total += solver->total_nodes();
    return total;
  }

 private:
  // Most positions are quick, so many pass while one worker has a hard one.
  static constexpr size_t kJobsPerWorker = 2048;

  void HeedStop() {
    if (options_.stop != nullptr && *options_.stop) halted_ = true;
  }

  // A signal handler can only raise a flag, so the flag is watched.
  void Await(std::unique_lock<std::mutex>& lock,
             const std::function<bool()>& ready) {
    while (true) {
      HeedStop();
      if (ready()) return;
      answered_.wait_for(lock, std::chrono::milliseconds(20));
    }
  }

  void Serve(Solver& solver) {
    std::unique_lock lock(mutex_);
    while (true) {
      work_.wait(lock, [&] { return halted_ || begun_ < jobs_.size(); });
      if (halted_) return;
      DoNextJob(lock, solver, &halted_);
    }
  }

  void DoNextJob(std::unique_lock<std::mutex>& lock, Solver& solver,
                 const std::atomic<bool>* stop) {
    Job& job = jobs_[begun_++];
    WithoutLock(lock, [&] {
      if (job.position) job.result = Solve(solver, *job.position, stop);
      return true;
    });
    job.done = true;
    if (job.position && halted_) stop_met_a_position_ = true;
    if (std::exchange(delivering_, true)) return;
    while (!abandoned_ && begun_ > 0 && jobs_.front().done) {
      const Job& first = jobs_.front();
      WithoutLock(lock, [&] { return first.receiver(first.result); });
      jobs_.pop_front();
      --begun_;
    }
    delivering_ = false;
    answered_.notify_one();
  }

  // Abandons the batch unless `step` succeeds.
  void WithoutLock(std::unique_lock<std::mutex>& lock,
                   const std::function<bool()>& step) {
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

  void Abandon() {
    abandoned_ = true;
    halted_ = true;
    work_.notify_all();
  }

  SolvedPosition Solve(Solver& solver, const Position& position,
                       const std::atomic<bool>* stop) const {
    const Clock::time_point start = Clock::now();
    Budget budget{.nodes = options_.nodes, .stop = stop};
    if (options_.time) {
      budget.deadline =
          start + std::min(*options_.time, budget.deadline - start);
    }
    solver.Clear();
    SolvedPosition solved{position};
    if (options_.every_move) {
      MoveSolver moves(solver, position);
      options_.distance ? moves.Measure(budget) : moves.Solve(budget);
      solved.solution = moves.solution();
      for (const Cell move : CellsOf(position.legal_moves())) {
        solved.moves[move] = moves.value(move);
        solved.distances[move] = moves.distance(move);
      }
    } else {
      solved.solution = options_.distance ? solver.Measure(position, budget)
                                          : solver.Solve(position, budget);
    }
    solved.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
    return solved;
  }

  const BatchOptions options_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::vector<std::future<void>> threads_;

  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable answered_;
  std::deque<Job> jobs_;  // Not yet answered, in order.
  size_t begun_ = 0;      // How many of them a worker has taken.
  bool delivering_ = false;
  std::atomic<bool> halted_ = false;  // No further job begins.
  bool abandoned_ = false;            // Nor is any further one answered.
  bool stop_met_a_position_ = false;
  std::atomic<const char*> shortage_ = nullptr;
};

absl::StatusOr<std::unique_ptr<BatchSolver>> BatchSolver::Create(
    const BatchOptions& options) {
  auto impl = std::make_unique<Impl>(options);
  if (absl::Status started = impl->Start(); !started.ok()) return started;
  return std::unique_ptr<BatchSolver>(new BatchSolver(std::move(impl)));
}

BatchSolver::BatchSolver(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

BatchSolver::~BatchSolver() = default;

bool BatchSolver::Add(const Position& position, Receiver receiver) {
  return impl_->Add({position, std::move(receiver)});
}

bool BatchSolver::AddStep(std::function<bool()> step) {
  return impl_->Add(
      {std::nullopt,
       [step = std::move(step)](const SolvedPosition&) { return step(); }});
}

absl::Status BatchSolver::Finish() { return impl_->Finish(); }

uint64_t BatchSolver::total_nodes() const { return impl_->total_nodes(); }

}  // namespace qubic

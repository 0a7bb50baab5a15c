#include "search/solve/dfpn.h"

#include <algorithm>
#include <mutex>

#include "absl/cleanup/cleanup.h"
#include "search/support/cpu_path.h"

namespace qubic {
namespace {

// Waking a thread costs about as much as this many nodes.
constexpr uint64_t kNodesPerWaking = 256;
// A search looks for spare threads after this many nodes on each that it has.
constexpr uint64_t kNodesPerLook = 8192;
// Further threads join these, since each lane keeps helpers of its own.
constexpr int kMostLanes = 16;

}  // namespace

// Between rounds the table grows, and threads come and go.
ProofState Dfpn::Search(const Question& question, const Budget& budget,
                        ProofNumbers thresholds) {
  const uint64_t start = nodes();
  while (true) {
    const uint64_t spent = nodes() - start;
    const auto worthwhile = static_cast<int>(
        std::min<uint64_t>(threads(), 1 + spent / kNodesPerWaking));
    const int running = Muster(worthwhile);
    const uint64_t length =
        std::min(MakeRoom(budget), RoundLength(spent, worthwhile));
    ProofRound round{question,
                     thresholds,
                     budget.Less(spent).AtMost(length),
                     table_.get(),
                     &guide(question.bounded()),
                     {},
                     &nodes_};
    round.earlier_nodes = nodes();
    std::shared_lock<std::shared_mutex> no_growth;
    if (whole_ == nullptr) {
      table_->set_shared(running > 1);
    } else {
      no_growth = std::shared_lock(whole_->growth_);
    }
    const ProofState state = RunRound(round, running);
    if (whole_ != nullptr) {
      const uint64_t fresh = nodes() - round.earlier_nodes;
      whole_->nodes_ += fresh;
      whole_->nodes_until_growth_ -= static_cast<int64_t>(fresh);
    }
    if (state.costs().Reach(thresholds) ||
        budget.Less(nodes() - start).Exhausted()) {
      return state;
    }
  }
}

int Dfpn::threads() const {
  if (nodes() < alone_until_) return 1;
  return threads_ + (spare_threads_ ? spare_threads_() : 0);
}

// Spare threads are used only if they can be had. The others must be.
int Dfpn::Muster(int wanted) {
  if (wanted <= threads_) return wanted;
  return std::max(threads_, 1 + helpers_->Muster(wanted - 1));
}

// How long until another number of threads may be due.
uint64_t Dfpn::RoundLength(uint64_t spent, int running) const {
  if (nodes() < alone_until_ && (threads_ > 1 || spare_threads_))
    return alone_until_ - nodes() + kNodesPerWaking;
  if (running < threads()) return std::max(spent, kNodesPerWaking);
  return spare_threads_ ? kNodesPerLook * running : Budget().nodes;
}

// Returns how many nodes the next round may take.
uint64_t Dfpn::MakeRoom(const Budget& budget) {
  if (whole_ == nullptr) return table_->MakeRoom(budget);
  std::atomic<int64_t>& room = whole_->nodes_until_growth_;
  if (room <= 0) {
    const std::lock_guard lock(whole_->growth_);
    if (room <= 0)
      room = std::min<uint64_t>(table_->MakeRoom(budget), INT64_MAX);
  }
  // Rounds shorten as the room runs out, so that no lane waits long for
  // another.
  return kNodesPerWaking +
         std::max<int64_t>(room, 0) / (2 * whole_->lanes_.size());
}

void Dfpn::Split(const std::function<void(std::shared_ptr<Dfpn>)>& work) {
  const int count = Muster(std::min(threads(), kMostLanes));
  while (std::ssize(lanes_) < count) {
    lanes_.push_back(std::make_shared<Dfpn>(table_, trainee_));
    lanes_.back()->whole_ = this;
    lanes_.back()->alone_until_ = 0;
  }
  table_->set_shared(true);
  nodes_until_growth_ = 0;
  std::vector<std::atomic<bool>> busy(count);
  const auto run = [&](int lane) {
    busy[lane] = true;
    const absl::Cleanup leave = [&] { busy[lane] = false; };
    lanes_[lane]->set_spare_threads(
        [&, lane] { return SpareThreadsFor(lane, busy, threads()); });
    work(lanes_[lane]);
  };
  helpers_->During([&] {
    for (int lane = 1; lane < count; ++lane) {
      helpers_->Start([&run, lane] { run(lane); });
    }
    run(0);
    helpers_->Await();
  });
}

ProofState Dfpn::RunRound(ProofRound& round, int threads) {
  while (static_cast<int>(workers_.size()) < threads) {
    workers_.push_back(QUBIC_HOT(NewProofWorker)());
  }
  if (threads == 1) return workers_[0]->Run(round, 0);

  std::vector<Trail> trails(threads);
  round.trails = trails;
  // A helper that never gets to run leaves its state as it is.
  std::vector<ProofState> states(threads, ProofState::Unexpanded());
  const auto end_round = [&] { round.over = true; };
  const auto run = [&](int thread) {
    const absl::Cleanup first_to_leave = end_round;
    states[thread] = workers_[thread]->Run(round, thread);
  };
  helpers_->During([&] {
    const absl::Cleanup if_one_cannot_start = end_round;
    for (int thread = 1; thread < threads; ++thread) {
      helpers_->Start([&run, thread] { run(thread); });
    }
    run(0);
  });
  return *std::ranges::max_element(states, {}, [&](const ProofState& state) {
    return (state.answer != Answer::kOpen ? 2 : 0) +
           state.costs().Reach(round.limits);
  });
}

// The threads go too, or every solver of a list would come to keep them all.
void Dfpn::Clear() {
  table_->Clear();
  alone_until_ = nodes() + kNodesAlone;
  lanes_.clear();
  helpers_.emplace();
  if (workers_.size() > 1) workers_.resize(1);
}

}  // namespace qubic

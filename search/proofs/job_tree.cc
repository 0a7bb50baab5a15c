#include "search/proofs/job_tree.h"

#include <algorithm>
#include <utility>

#include "engine/lines.h"
#include "engine/symmetry.h"
#include "search/guide/guide_estimates.h"
#include "search/guide/guide_weights.h"
#include "search/proofs/planned_strategy.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {
namespace {

Goal OpposingGoal(Goal goal) {
  return goal == Goal::kWin ? Goal::kAvoidLoss : Goal::kWin;
}

}  // namespace

Question Job::question() const {
  return {position.own(), position.other(), goal == Goal::kWin,
          horizon.value_or(kNoHorizon)};
}

ValueRange Job::Bound(bool reached) const {
  return goal == Goal::kWin ? ValueFromAnswers(reached, std::nullopt)
                            : ValueFromAnswers(std::nullopt, reached);
}

JobTree::JobTree(const Position& position, int depth,
                 std::function<JobResult(const Job&)> result_of,
                 std::optional<int> within)
    : position_(position),
      win_{Canonical(position).position, Goal::kWin, within},
      hold_{win_.position, Goal::kAvoidLoss},
      result_of_(std::move(result_of)) {
  Grow(win_, {1, 1}, depth);
  if (within) {
    nodes_.emplace(hold_, Node{{kNever, kNever}});
  } else {
    Grow(hold_, {1, 1}, depth);
  }
}

const JobTree::Node& JobTree::Grow(const Job& job, ProofNumbers estimate,
                                   int depth) {
  const auto [entry, is_new] = nodes_.emplace(job, Node{estimate});
  Node& node = entry->second;
  if (!is_new) return node;
  const JobResult result = result_of_(job);
  if (result.kind == JobResult::Kind::kReached) node.numbers = {0, kNever};
  if (result.kind == JobResult::Kind::kNotReached) node.numbers = {kNever, 0};
  const Position& position = job.position;
  const bool out_of_time = result.kind == JobResult::Kind::kOutOfTime;
  // What is over, or nearly, takes a job no time and has no branches.
  if (!node.open() || (depth <= 0 && !out_of_time) || position.finished() ||
      job.horizon.value_or(kNoHorizon) <= 2 ||
      CompletingCells(position.own(), position.other()) != 0) {
    return node;
  }
  const FilteredMoves moves = QUBIC_HOT(FilterMoves)(job.question());
  if (moves.dead == position.empty()) return node;  // A dead draw.

  NumbersOfEachMove estimates;
  estimates.fill(out_of_time ? result.outlook : estimate);
  if (HasSeveral(moves.safe)) {
    estimates = QUBIC_HOT(EstimateMoves)(BuiltInGuide(job.horizon.has_value()),
                                         job.question(), moves.safe);
  }
  node.split = true;
  node.split_up_front = depth > 0;
  node.numbers = {kNever, 0};
  for (const Cell move : CellsOf(moves.safe)) {
    Job next{Canonical(position.After(move)).position, OpposingGoal(job.goal),
             job.horizon};
    if (next.horizon && job.goal == Goal::kWin) --*next.horizon;
    if (std::ranges::count(node.branches, next, &Branch::job) > 0) continue;
    node.branches.push_back({move, next});
    const ProofNumbers numbers =
        Grow(next, {estimates[move].failure, estimates[move].success},
             depth - 1)
            .numbers;
    node.numbers.success = std::min(node.numbers.success, numbers.failure);
    node.numbers.failure += numbers.success;
  }
  std::ranges::stable_sort(node.branches, {}, [&](const Branch& branch) {
    return nodes_.at(branch.job).numbers.failure;
  });
  return node;
}

ValueRange JobTree::value() const {
  return ValueFromAnswers(nodes_.at(win_).answer(), nodes_.at(hold_).answer());
}

std::vector<Job> JobTree::Needed(int width) const {
  std::vector<Job> jobs;
  if (value().settled() || (win_.horizon && !nodes_.at(win_).open()))
    return jobs;
  // A win for either side would answer both questions, so the one where that
  // looks cheaper goes first.
  const Node& win = nodes_.at(win_);
  const bool mover_first =
      win.open() && win.numbers.success <= nodes_.at(hold_).numbers.failure;
  std::set<Job> seen;
  Collect(mover_first ? win_ : hold_, width, seen, jobs);
  return jobs;
}

void JobTree::Collect(const Job& job, int width, std::set<Job>& seen,
                      std::vector<Job>& jobs) const {
  const Node& node = nodes_.at(job);
  if (!node.open() || !seen.insert(job).second) return;
  if (!node.split) jobs.push_back(job);
  const bool one_is_enough =
      !node.split_up_front && node.numbers.success < node.numbers.failure;
  int rank = 0;
  for (const Branch& branch : node.branches) {
    if (one_is_enough && rank == width) break;
    Collect(branch.job, one_is_enough && rank > 0 ? 1 : width, seen, jobs);
    ++rank;
  }
}

absl::StatusOr<std::string> JobTree::Certify(
    const std::function<absl::StatusOr<std::string>(const Job&)>& steps_of)
    const {
  Strategy strategy;
  const auto write = [&](Player prover, Value least) {
    if (least == Value::kLoss || CompleteLine(position_.marks(prover)) != 0) {
      return absl::OkStatus();
    }
    const Goal goal = least == Value::kWin ? Goal::kWin : Goal::kAvoidLoss;
    const Plan plan =
        [&](const Position& position) -> absl::StatusOr<PlannedStep> {
      Job job{position, position.mover() == prover ? goal : OpposingGoal(goal),
              win_.horizon};
      const int plies = Count(position_.empty()) - Count(position.empty());
      if (job.horizon) *job.horizon -= (plies + 1) / 2;
      const Node& node = nodes_.at(job);
      PlannedStep step{job.question()};
      if (!node.branches.empty()) step.move = node.branches[0].move;
      if (node.split) return step;
      absl::StatusOr<std::string> steps = steps_of(job);
      if (!steps.ok()) return steps.status();
      step.finished = *std::move(steps);
      return step;
    };
    return WritePlannedStrategy(position_, prover, plan, strategy);
  };
  absl::Status status = write(position_.mover(), value().at_least);
  if (status.ok())
    status = write(Opponent(position_.mover()), -value().at_most);
  if (!status.ok()) return status;
  return CertificateHeader(claim()) + strategy.bytes();
}

}  // namespace qubic

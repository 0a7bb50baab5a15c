// Splits a position into independent jobs, and puts their results together.
#pragma once

#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/certificate.h"
#include "search/proof_numbers.h"
#include "search/threats/question.h"
#include "search/value.h"

namespace qubic {

// Does the mover reach the goal? The position is in canonical form, so that
// equivalent ones make one job.
struct Job {
  Position position;
  Goal goal;
  // If set, a win counts only within so many moves of the side that is after
  // it.
  std::optional<int> horizon{};

  Question question() const;
  // What is known of the value once the job is answered.
  ValueRange Bound(bool reached) const;
  Claim ClaimIf(bool reached) const {
    return {position, Bound(reached), horizon};
  }
  auto operator<=>(const Job&) const = default;
};

struct JobResult {
  enum class Kind { kMissing, kOutOfTime, kReached, kNotReached };
  Kind kind = Kind::kMissing;
  ProofNumbers outlook = {1, 1};
};

// A proof-number search whose leaves are jobs. It keeps no state of its own:
// the tree follows from the position, the depth, and the results so far.
class JobTree {
 public:
  // The first `depth` moves are split from the start; any other job is split
  // once it has run out of time. With `within`, it asks only whether the mover
  // wins within so many moves.
  JobTree(const Position& position, int depth,
          std::function<JobResult(const Job&)> result_of,
          std::optional<int> within = {});

  // As the results claim it.
  ValueRange value() const;
  Claim claim() const { return {position_, value(), win_.horizon}; }

  // The jobs to run next; none once the value is settled. Past the first
  // `depth` moves, where one good move is enough, only the `width` most
  // promising are tried.
  std::vector<Job> Needed(int width) const;

  // A certificate of value(). `steps_of` gives an answered job's certificate
  // without its first line.
  absl::StatusOr<std::string> Certify(
      const std::function<absl::StatusOr<std::string>(const Job&)>& steps_of)
      const;

 private:
  struct Branch {
    Cell move;
    Job job;
  };
  struct Node {
    ProofNumbers numbers;  // 0 for the outcome that is proven.
    bool split = false;
    bool split_up_front = false;
    std::vector<Branch> branches = {};  // The most promising first.

    bool open() const { return numbers.success != 0 && numbers.failure != 0; }
    std::optional<bool> answer() const {
      return open() ? std::nullopt : std::optional(numbers.success == 0);
    }
  };

  const Node& Grow(const Job& job, ProofNumbers estimate, int depth);
  void Collect(const Job& job, int width, std::set<Job>& seen,
               std::vector<Job>& jobs) const;

  Position position_;
  Job win_;
  Job hold_;
  std::function<JobResult(const Job&)> result_of_;
  std::map<Job, Node> nodes_;
};

}  // namespace qubic

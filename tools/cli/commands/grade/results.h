// What grading has found so far, as text and as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/teaching/review.h"
#include "tools/cli/commands/grade/exam.h"
#include "tools/cli/commands/match/standing.h"
#include "tools/cli/commands/match/statistics.h"
#include "tools/cli/json.h"

namespace qubic::grade {

struct Answer {
  Problem problem;
  // Nothing if the engine gave no legal move, which does not keep the value.
  std::optional<review::MoveVerdict> verdict{};
};

// Against one level.
struct Rung {
  match::Tally tally;
  match::PairCounts pairs;
};

struct Results {
  std::string name;
  std::string command;
  uint64_t seed = 0;
  std::vector<Answer> answers{};
  std::vector<Rung> ladder{};  // By level, from 0.
  bool ladder_complete = false;
  match::FaultCounts faults{};
  bool complete = false;
};

// The level that the engine would score half against.
struct Placing {
  double level;
  double error;  // Half the 95% interval.
};

// From the pairs against each level from 0 up, at least two against each.
Placing PlaceOnLadder(const std::vector<match::PairCounts>& levels);

// With up to `worst` mistakes in full.
std::string ResultsText(const Results& results, int worst);
cli::Json ResultsJson(const Results& results);

}  // namespace qubic::grade

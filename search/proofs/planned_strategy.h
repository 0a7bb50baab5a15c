// Writes a strategy whose moves come from a plan, such as the book or a set of
// finished jobs, and not from the solver's table.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/certificate.h"
#include "search/threats/question.h"

namespace qubic {

// What a plan says about one position.
struct PlannedStep {
  Question question;
  // If the prover is to move: his move, or kNoCell if the plan has a hole here.
  Cell move = kNoCell;
  // In place of both: a finished strategy from this position on.
  std::optional<std::string> finished{};
};

// It is asked only about positions in canonical form.
using Plan = std::function<absl::StatusOr<PlannedStep>(const Position&)>;

// Follows `plan` against every reply that no short forced sequence refutes.
absl::Status WritePlannedStrategy(const Position& position, Player prover,
                                  const Plan& plan, Strategy& strategy);

}  // namespace qubic

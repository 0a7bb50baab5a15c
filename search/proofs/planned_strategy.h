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

// Every position that a plan is asked about is in canonical form.
struct Plan {
  // The prover's move, or kNoCell if the plan has a hole there.
  std::function<Cell(const Position&)> move;
  // If set: a finished strategy from this position on, where there is one.
  std::function<absl::StatusOr<std::optional<std::string>>(const Position&)>
      finished;
  // If set: what is asked of this position, where that has a horizon.
  std::function<Question(const Position&)> question{};
};

// Follows `plan` against every reply that no short forced sequence refutes.
absl::Status WritePlannedStrategy(const Position& position, Player prover,
                                  const Plan& plan, Strategy& strategy);

}  // namespace qubic

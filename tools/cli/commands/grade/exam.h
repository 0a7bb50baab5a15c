// The positions that a player is graded on.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/solver.h"
#include "search/teaching/review.h"
#include "search/teaching/themes.h"
#include "search/value.h"

namespace qubic::grade {

inline constexpr size_t kExamHashBytes = size_t{64} << 20;

// Won or drawn, with every move settled, and at least one that is a mistake.
struct Problem {
  Position position;
  // The simplest that fits. kQuiet and kHold stand for every other won and
  // drawn position, however many of its moves are right.
  Theme theme = Theme::kWin;
  Value value = Value::kWin;
  std::array<Value, kCellCount> moves{};

  // The share of the moves that keep the value.
  double Chance() const;
};

// A position of the user's as a problem, or else why it cannot be one.
absl::StatusOr<Problem> OwnProblem(const Position& position, Solver& solver,
                                   const std::atomic<bool>& stop);

// It does not depend on what the solver has done before.
review::MoveVerdict Judge(const Problem& problem, Cell move, Solver& solver,
                          const std::atomic<bool>& stop);

// As many problems of each theme, the same for a seed whoever is graded. They
// come from games that no data set is drawn from. It ends early once stopped.
void DrawExam(int count, uint64_t seed, Solver& solver,
              const std::atomic<bool>& stop,
              const std::function<void(const Problem&)>& take);

}  // namespace qubic::grade

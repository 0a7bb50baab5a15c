#include "tools/cli/commands/opening_table/entries.h"

#include <sstream>
#include <string>

#include "engine/lines.h"
#include "engine/notation.h"
#include "search/analysis/root_moves.h"
#include "search/threats/question.h"
#include "tools/cli/solving.h"
#include "tools/verify/checker.h"

namespace qubic::opening_table {

Solution Combined(const Solution& first, const Solution& second) {
  Solution both = first;
  both.value = first.value & second.value;
  both.distance = first.distance & second.distance;
  const bool second_does_better =
      both.value.Is(Value::kWin)
          ? both.distance.within != first.distance.within
          : both.distance.at_least != first.distance.at_least;
  if (first.move == kNoCell || second_does_better) both.move = second.move;
  return both;
}

absl::StatusOr<Solution> Checked(Solver& solver, const Position& position,
                                 Solution found, const Solution& known) {
  auto& [at_least, within] = found.distance;
  const bool proves_more = within || !known.value.settled();
  // Every game ends that soon, so the bound says no more than the value does.
  if (within == kNoHorizon) within.reset();
  std::vector<Claim> claims;
  if (proves_more) claims.push_back({position, found.value, within});
  if (at_least > 1) {
    claims.push_back({position,
                      found.value.Is(Value::kWin)
                          ? ValueRange{.at_most = Value::kDraw}
                          : ValueRange{.at_least = Value::kDraw},
                      at_least - 1});
  }
  for (const Claim& claim : claims) {
    const auto proof = CertifyUntilInterrupted(solver, claim);
    if (!proof.ok()) return proof.status();
    std::istringstream stream(*proof);
    const std::string flaw =
        qubic_verify::Check(stream, ToNotation(position)).flaw;
    if (!flaw.empty()) {
      return absl::InternalError("the proof of " + ToNotation(position) +
                                 " does not pass: " + flaw);
    }
    // A proof that the mover does not lose begins with his move.
    if (claim.value.at_least != Value::kLoss)
      found.move = static_cast<unsigned char>((*proof)[proof->find('\n') + 1]);
  }
  return found;
}

Solution FromChildren(const Position& position, const OpeningTable& children) {
  RootMoves root(position, position.empty(), kCellCount);
  bool measured = false;
  for (RootMove& move : root.moves()) {
    const Solution next = children.LookUp(position.After(move.cell));
    move.LearnFromNext(next, next.value.at_least);
    // Among equals, a cell on more lines is the more natural move.
    move.estimate = Contains(kStrongCells, move.cell) ? 1 : 0;
    measured = measured || next.distance != Distance{};
  }
  Solution whole = root.solution();
  if (!measured) whole.distance = {};
  return whole;
}

}  // namespace qubic::opening_table

// RootSolver's questions about lengths: a distance, or a win within N.
#include <algorithm>
#include <optional>

#include "engine/symmetry.h"
#include "search/play/root_solver.h"

namespace qubic {
namespace {

constexpr uint64_t kNodesForLine = 20'000;

// Whether a won or lost `move` is not yet known to be matched by enough others.
bool CouldImproveLength(const RootMoves& root, const RootMove& move) {
  const Distance own = move.distance();
  const auto as_good = std::count_if(
      root.moves().begin(), root.moves().end(), [&](const RootMove& rival) {
        if (rival.value != move.value)
          return rival.value.at_least > move.value.at_most;
        const Distance other = rival.distance();
        return other.exact() &&
               (move.value.Is(Value::kWin)
                    ? other.at_least <= own.at_least
                    : other.at_least >= own.within.value_or(kCellCount));
      });
  return static_cast<size_t>(as_good) < root.wanted();
}

}  // namespace

void RootSolver::ForEachLengthQuestion(const Visitor& visit) const {
  if (aim_ == Aim::kValue) return;
  const bool mate_is_open = !root_.SettlesWinWithin(mate_);
  if (root_.complete()) {
    if (mate_is_open) visit({kNoCell, std::nullopt, 0, false, mate_});
    if (root_.value().decisive() && !root_.distance().exact())
      visit({kNoCell, std::nullopt, 0, true});
    if (root_.wanted() == 1) return;
  }
  for (const RootMove& move : root_.moves()) {
    if (mate_is_open && !root_.complete() && move.value.Allows(Value::kWin) &&
        move.least_to_win <= mate_) {
      visit({move.cell, std::nullopt, 0, false, mate_});
    }
    const bool matters = aim_ == Aim::kDistance || move.value == root_.value();
    if (matters && move.value.decisive() && !move.distance().exact() &&
        CouldImproveLength(root_, move)) {
      visit({move.cell, std::nullopt, 0, true});
    }
  }
}

// As for values, the answer about a move is about the position after it.
Solution RootSolver::AskLength(Target question, const Budget& budget) {
  Budget turn = budget;
  turn.nodes = std::min(budget.nodes, TurnNodes(question));
  Position position = root_.position();
  const Player mover = position.mover();
  Solution known{.value = root_.value(),
                 .move = root_.best().cell,
                 .distance = root_.distance()};
  line_.clear();
  if (question.move != kNoCell) {
    const RootMove& move =
        *std::ranges::find(root_.moves(), question.move, &RootMove::cell);
    position = position.After(move.cell);
    known = {.value = -move.value,
             .distance = DistanceAfterMove(move.value, move.distance())};
  }
  Solution solution =
      question.mate != 0
          ? solver_.DecideWithin(
                position, mover,
                question.mate - (question.move != kNoCell ? 1 : 0), turn)
          : solver_.Narrow(position, known, turn);
  if (solution.distance.exact() ||
      solution.distance.within != known.distance.within) {
    const uint64_t before = solver_.total_nodes();
    turn = budget.Less(solution.nodes);
    turn.nodes = std::min(turn.nodes, kNodesForLine);
    line_ = solver_.BestLine(position, solution, turn);
    solution.nodes += solver_.total_nodes() - before;
  }
  return solution;
}

void RootSolver::LearnLength(Target question, const Solution& solution) {
  const ValueRange value =
      question.move == kNoCell ? solution.value : -solution.value;
  const ValueRange in_question =
      question.mate != 0 ? ValueRange{Value::kWin, Value::kWin} : value;
  if (question.move == kNoCell) {
    root_.LearnDistance(in_question.at_least, solution.distance, solution.move);
  } else {
    line_.insert(line_.begin(), question.move);
  }
  for (RootMove& move : root_.moves()) {
    if (move.cell == question.move) {
      move.LearnDistance(in_question.at_least,
                         DistanceOfMove(in_question, solution.distance));
    }
    if (line_.size() < 2 || !move.StandsFor(line_[0])) continue;
    // The line may start with a twin of this move.
    Symmetry turn = 0;
    for (const Symmetry symmetry : SymmetriesOf(root_.position())) {
      if (line_[0] != move.cell && MapCell(symmetry, line_[0]) == move.cell)
        turn = symmetry;
    }
    move.pv.clear();
    for (const Cell cell : line_) move.pv.push_back(MapCell(turn, cell));
  }
  root_.Rank();
}

}  // namespace qubic

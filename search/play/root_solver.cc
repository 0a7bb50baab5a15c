#include "search/play/root_solver.h"

#include <algorithm>
#include <optional>

namespace qubic {
namespace {

constexpr uint64_t kFirstTurnNodes = 50;
// A question about the position gets this many times the work of one about a
// move.
constexpr uint64_t kPositionShare = 3;
// Below this estimate, holding the position comes before trying to win it.
constexpr int kHopeless = -100;
// Values get this many times the work of distances.
constexpr uint64_t kValueShare = 8;
constexpr uint64_t kFirstLengthTurnNodes = 500;

// Whether `move` is not yet known to be matched by enough others.
bool CouldImprove(const RootMoves& root, const RootMove& move) {
  const auto as_good = std::count_if(
      root.moves().begin(), root.moves().end(), [&](const RootMove& rival) {
        return rival.value.settled() &&
               rival.value.at_least >= move.value.at_most;
      });
  return static_cast<size_t>(as_good) < root.wanted();
}

// The move that would be played, were it known to be safe.
const RootMove* Favourite(const RootMoves& root) {
  const auto appeal = [&](const RootMove& move) {
    return root.Prospect(move, move.estimate) + move.bonus();
  };
  const RootMove* favourite = nullptr;
  for (const RootMove& move : root.moves()) {
    if (move.value.Is(Value::kLoss)) continue;
    if (favourite == nullptr || appeal(move) > appeal(*favourite)) {
      favourite = &move;
    }
  }
  return favourite;
}

}  // namespace

int RootSolver::Target::index() const {
  if (distance || mate != 0)
    return (distance ? 1 : 2) * (kCellCount + 3) + Target{move, goal}.index();
  if (move != kNoCell) return move;
  if (moves != 0) return kCellCount + 2;
  return kCellCount + (goal == Goal::kAvoidLoss ? 1 : 0);
}

void RootSolver::ForEachValueQuestion(const Visitor& visit) const {
  const ValueRange value = root_.value();
  if (!root_.complete() || root_.wanted() > 1) {
    Bitboard open = 0;
    for (const RootMove& move : root_.moves()) {
      if (!move.value.settled() && CouldImprove(root_, move))
        open |= Bit(move.cell);
    }
    if (open != 0) visit({kNoCell, std::nullopt, open});
  } else if (!value.settled()) {
    // The solver shares its effort among the moves better than turns do.
    if (aim_ != Aim::kPlay) {
      visit({kNoCell, std::nullopt});
    } else if (value.at_most == Value::kWin &&
               (value.at_least == Value::kDraw ||
                root_.best().estimate > kHopeless)) {
      visit({kNoCell, Goal::kWin});
    } else {
      visit({kNoCell, Goal::kAvoidLoss});
    }
  }
  if (aim_ != Aim::kPlay || value.at_least == Value::kWin) return;
  const RootMove* favourite = Favourite(root_);
  if (favourite == nullptr || favourite->value.settled()) return;
  if (favourite->value.at_most == Value::kWin) {
    visit({favourite->cell, std::nullopt});
  } else if (favourite->value.at_least == Value::kLoss) {
    visit({favourite->cell, Goal::kWin});
  }
}

std::optional<RootSolver::Target> RootSolver::NextQuestion() const {
  const auto served = [this](Target question) {
    return spent_[question.index()] *
           (question.move == kNoCell ? 1 : kPositionShare) *
           (question.distance ? kValueShare : 1);
  };
  std::optional<Target> next;
  const auto consider = [&](Target question) {
    if (!next || served(question) < served(*next)) next = question;
  };
  ForEachValueQuestion(consider);
  ForEachLengthQuestion(consider);
  return next;
}

bool RootSolver::HasValueQuestion() const {
  bool any = false;
  ForEachValueQuestion([&](Target) { any = true; });
  return any;
}

uint64_t RootSolver::TurnNodes(Target question) const {
  const uint64_t spent = spent_[question.index()];
  return question.distance ? kFirstLengthTurnNodes + spent / 2
                           : std::max(kFirstTurnNodes, spent);
}

Solution RootSolver::Ask(Target question, Budget budget, int threads) {
  solver_.set_threads(threads);
  const Solution solution =
      question.moves != 0 ? AskMoves(question.moves, budget)
      : question.distance || question.mate != 0 ? AskLength(question, budget)
                                                : AskOne(question, budget);
  nodes_ += solution.nodes;
  spent_[question.index()] += std::max<uint64_t>(solution.nodes, 1);
  return solution;
}

Solution RootSolver::AskMoves(Bitboard moves, const Budget& budget) {
  const uint64_t before = move_solver_.solution().nodes;
  move_solver_.Step(moves, budget);
  Solution solution = move_solver_.solution();
  solution.nodes -= before;
  return solution;
}

Solution RootSolver::AskOne(Target question, Budget budget) {
  budget.nodes = std::min(budget.nodes, TurnNodes(question));
  const Position position = question.move == kNoCell
                                ? root_.position()
                                : root_.position().After(question.move);
  return question.goal ? solver_.Decide(position, *question.goal, budget)
                       : solver_.Solve(position, budget);
}

void RootSolver::Learn(Target question, const Solution& solution) {
  if (question.distance || question.mate != 0)
    return LearnLength(question, solution);
  const auto learn = [](RootMove& move, ValueRange value, Cell reply) {
    move.Learn(value);
    // The estimate's line is no longer to be believed.
    if (move.value.Is(Value::kLoss) && !move.plies && reply != kNoCell)
      move.pv = {move.cell, reply};
  };
  if (question.move == kNoCell && question.moves == 0) {
    root_.Learn(solution.value, solution.move);
    if (aim_ != Aim::kPlay) root_.SetHunch(solution.move);
  }
  for (RootMove& move : root_.moves()) {
    if (question.moves != 0) {
      learn(move, move_solver_.value(move.cell), move_solver_.reply(move.cell));
    } else if (move.cell == question.move) {
      learn(move, -solution.value, solution.move);
    }
  }
  root_.Rank();
}

}  // namespace qubic

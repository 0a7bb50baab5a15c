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
constexpr uint64_t kNodesForLine = 20'000;

// Whether `move` is not yet known to be matched by enough others.
bool CouldImprove(const RootMoves& root, const RootMove& move) {
  const auto as_good = std::count_if(
      root.moves().begin(), root.moves().end(), [&](const RootMove& rival) {
        return rival.value.settled() &&
               rival.value.at_least >= move.value.at_most;
      });
  return static_cast<size_t>(as_good) < root.wanted();
}

// The same for a win or a loss, by its distance.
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

template <typename Visitor>
void RootSolver::ForEachValueQuestion(Visitor visit) const {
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

template <typename Visitor>
void RootSolver::ForEachLengthQuestion(Visitor visit) const {
  if (aim_ == Aim::kValue) return;
  const bool mate_is_open =
      root_.LeastToWin() <= mate_ &&
      !(root_.value().Is(Value::kWin) &&
        root_.distance().within.value_or(kCellCount) <= mate_);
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

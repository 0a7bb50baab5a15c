#include "search/move_solver.h"

#include <algorithm>

namespace qubic {
namespace {

constexpr uint64_t kFirstNodes = 50;
constexpr uint64_t kNodesPerStep = 500;
// The position gets this much for each open move, where that move gets 1.
constexpr uint64_t kSharePerMove = 2;
// While values are open they get this many times the work of distances.
constexpr uint64_t kShareOfValues = 3;
constexpr uint64_t kFirstNodesMeasuring = 1000;
// The position's distance gets this many times the work of a move's.
constexpr uint64_t kPositionShareMeasuring = 16;

}  // namespace

MoveSolver::MoveSolver(Solver& solver, const Position& position)
    : solver_(solver),
      position_(position),
      symmetries_(SymmetriesOf(position)) {
  symmetries_.push_back(0);
  if (position.finished()) own_.value = FinalValue(position);
}

void MoveSolver::Solve(const Budget& budget) {
  const uint64_t before = nodes_;
  do {
    Step(kAllCells, budget.Less(nodes_ - before));
  } while (unsettled() != 0 && !budget.Less(nodes_ - before).Exhausted());
}

void MoveSolver::Step(Bitboard wanted, const Budget& budget) {
  const uint64_t before = nodes_;
  for (Bitboard open = wanted & unsettled(); open != 0; open &= unsettled()) {
    const int subject = NextSubject(open);
    Budget turn = budget.Less(nodes_ - before);
    turn.nodes =
        std::min(turn.nodes, std::max(kFirstNodes, spent_[subject] / 2));
    const Solution solution = Ask(subject, turn);
    nodes_ += solution.nodes;
    spent_[subject] += std::max<uint64_t>(solution.nodes, 1);
    Learn(subject, solution);
    // The book and earlier proofs answer at once, so they need no budget.
    const bool free = solution.nodes == 0 && solution.value.settled();
    if (!free && (nodes_ - before >= kNodesPerStep ||
                  budget.Less(nodes_ - before).Exhausted()))
      return;
  }
}

void MoveSolver::Measure(const Budget& budget) {
  const uint64_t before = nodes_;
  uint64_t on_distances = 0;
  do {
    const uint64_t turn_start = nodes_;
    const int subject = NextToMeasure();
    const bool values_due =
        nodes_ - before - on_distances <= kShareOfValues * on_distances;
    if (unsettled() != 0 && (values_due || subject == kNoSubject)) {
      Step(kAllCells, budget.Less(nodes_ - before));
    } else if (subject != kNoSubject) {
      MeasureTurn(subject, budget.Less(nodes_ - before));
      on_distances += nodes_ - turn_start;
    } else {
      return;
    }
  } while (!budget.Less(nodes_ - before).Exhausted());
}

int MoveSolver::NextToMeasure() const {
  const Solution whole = solution();
  int next = whole.value.decisive() && !whole.distance.exact() ? kPosition
                                                               : kNoSubject;
  uint64_t least = spent_measuring_[kPosition] / kPositionShareMeasuring;
  for (const Cell move : CellsOf(position_.legal_moves())) {
    if (!value(move).decisive() || distance(move).exact()) continue;
    if (next != kNoSubject && spent_measuring_[move] >= least) continue;
    next = move;
    least = spent_measuring_[move];
  }
  return next;
}

void MoveSolver::MeasureTurn(int subject, Budget budget) {
  budget.nodes = std::min(budget.nodes,
                          kFirstNodesMeasuring + spent_measuring_[subject] / 2);
  if (subject == kPosition) {
    own_ = solver_.Narrow(position_, solution(), budget);
    nodes_ += own_.nodes;
    spent_measuring_[kPosition] += own_.nodes + 1;
    Record(own_.move, own_.value);
    return;
  }
  const ValueRange known = value(subject);
  const Solution next =
      solver_.Narrow(position_.After(subject),
                     {.value = -known,
                      .move = reply(subject),
                      .distance = DistanceAfterMove(known, distance(subject))},
                     budget);
  nodes_ += next.nodes;
  Record(subject, known, next.move);
  const uint64_t spent = spent_measuring_[subject] + next.nodes + 1;
  for (const Symmetry symmetry : symmetries_) {
    const Cell image = MapCell(symmetry, subject);
    moves_[image].distance = DistanceOfMove(known, next.distance);
    spent_measuring_[image] = spent;
  }
}

// No move wins sooner than the position, or loses later; and its move does as
// well as it says.
Distance MoveSolver::distance(Cell move) const {
  if (!value(move).decisive()) return {};
  const Distance known = moves_[move].distance;
  if (value(move) != own_.value) return known;
  if (std::ranges::any_of(symmetries_, [&](Symmetry symmetry) {
        return MapCell(symmetry, move) == own_.move;
      })) {
    return known & own_.distance;
  }
  return known &
         (own_.value.Is(Value::kWin) ? Distance{own_.distance.at_least}
                                     : Distance{0, own_.distance.within});
}

Bitboard MoveSolver::unsettled() const {
  Bitboard open = 0;
  for (const Cell move : CellsOf(position_.legal_moves())) {
    if (!moves_[move].value.settled()) open |= Bit(move);
  }
  return open;
}

Solution MoveSolver::solution() const {
  Solution best = own_;
  best.nodes = nodes_;
  if (position_.finished()) return best;
  Value ceiling = Value::kLoss;
  for (const Cell move : CellsOf(position_.empty())) {
    const ValueRange value = moves_[move].value;
    ceiling = std::max(ceiling, value.at_most);
    if (best.move == kNoCell || value.at_least > best.value.at_least) {
      best.value.at_least = value.at_least;
      best.move = move;
    }
  }
  best.value.at_most = ceiling;
  if (!best.value.decisive()) return best;
  const bool winning = best.value.Is(Value::kWin);
  for (const Cell move : CellsOf(position_.empty())) {
    if (value(move) != best.value) continue;
    const Distance known = distance(move);
    const Distance shown = best.distance & (winning ? Distance{0, known.within}
                                                    : Distance{known.at_least});
    if (shown != best.distance) best.move = move;
    best.distance = shown;
  }
  return best;
}

// The one that has had least of its share.
int MoveSolver::NextSubject(Bitboard open) const {
  int next = First(open);
  uint64_t distinct = 0;
  while (open != 0) {
    const Cell move = First(open);
    for (const Symmetry symmetry : symmetries_)
      open &= ~Bit(MapCell(symmetry, move));
    ++distinct;
    if (spent_[move] < spent_[next]) next = move;
  }
  const bool position_is_due =
      !own_.value.settled() && distinct > 2 &&
      spent_[kPosition] <= spent_[next] * distinct * kSharePerMove;
  return position_is_due ? kPosition : next;
}

Solution MoveSolver::Ask(int subject, const Budget& budget) {
  if (subject == kPosition) return solver_.Solve(position_, budget);
  const Position next = position_.After(subject);
  const ValueRange known = moves_[subject].value;
  if (known == ValueRange{}) return solver_.Solve(next, budget);
  return solver_.Decide(
      next, known.at_least == Value::kLoss ? Goal::kWin : Goal::kAvoidLoss,
      budget);
}

void MoveSolver::Learn(int subject, const Solution& solution) {
  const ValueRange value = solution.value;
  if (subject < kCellCount) return Record(subject, -value, solution.move);
  if (value.at_least >= own_.value.at_least) own_.move = solution.move;
  own_.value = own_.value & value;
  Record(solution.move, value);
  for (Move& move : moves_)
    move.value = move.value & ValueRange{.at_most = value.at_most};
}

void MoveSolver::Record(Cell move, ValueRange value, Cell reply) {
  for (const Symmetry symmetry : symmetries_) {
    Move& image = moves_[MapCell(symmetry, move)];
    image.value = image.value & value;
    if (reply != kNoCell && value.Is(Value::kLoss))
      image.reply = MapCell(symmetry, reply);
  }
}

}  // namespace qubic

#include "search/analysis/scheduler.h"

#include <algorithm>
#include <mutex>

namespace qubic {
namespace {

constexpr uint64_t kFirstTurnNodes = 50;
constexpr uint64_t kNodesPerStep = 500;
// Threads lose least by taking different turns. But so long a turn is worth
// sharing, and must not fall behind while short ones keep all threads busy.
constexpr uint64_t kLongTurn = 20'000;
// Each question's share of the work, where a move's distance has 1. An answer
// about the position or the pass bounds every move, so their shares are for
// each open move.
constexpr uint64_t kShareOfMoveValue = 4;
constexpr uint64_t kShareOfPositionValue = 8;
constexpr uint64_t kShareOfPositionDistance = 1;
constexpr uint64_t kShareOfPass = 4;
// In play, where the only other question is about the favourite move.
constexpr uint64_t kShareOfPositionInPlay = 12;
// With fewer moves open, asking about all at once saves nothing.
constexpr uint64_t kLeastMovesToBound = 3;
// Below this estimate, holding the position comes before trying to win it.
constexpr int kHopeless = -100;

// Whether fewer moves than are wanted are proven to be `as_good` as another.
template <typename Test>
bool HasPlaceLeft(const RootMoves& root, Test as_good) {
  return root.wanted() == root.moves().size() ||
         static_cast<size_t>(std::ranges::count_if(root.moves(), as_good)) <
             root.wanted();
}

bool ValueMatters(const RootMoves& root, const RootMove& move) {
  return !move.value.settled() &&
         HasPlaceLeft(root, [&](const RootMove& sibling) {
           return sibling.value.settled() &&
                  sibling.value.at_least >= move.value.at_most;
         });
}

bool DistanceMatters(const RootMoves& root, const RootMove& move) {
  const Distance own = move.distance();
  if (!move.value.decisive() || own.exact()) return false;
  return HasPlaceLeft(root, [&](const RootMove& sibling) {
    if (sibling.value != move.value)
      return sibling.value.at_least > move.value.at_most;
    const std::optional<int> other = sibling.distance().exact();
    return other && (move.value.Is(Value::kWin)
                         ? *other <= own.at_least
                         : *other >= own.within.value_or(kCellCount));
  });
}

// The move that would be played, were it known to be safe.
const RootMove* Favourite(const RootMoves& root) {
  const auto appeal = [&](const RootMove& move) {
    return root.Prospect(move, move.estimate) + move.bonus();
  };
  const RootMove* favourite = nullptr;
  for (const RootMove& move : root.moves()) {
    if (move.value.Is(Value::kLoss)) continue;
    if (favourite == nullptr || appeal(move) > appeal(*favourite))
      favourite = &move;
  }
  return favourite;
}

// Whether the position's own answers are all that is wanted.
bool WantsOnlyTheBest(const RootMoves& root) {
  return root.complete() && root.wanted() == 1;
}

Position PositionAfter(const RootMoves& root, Cell move) {
  if (move == SolverTurn::kPosition) return root.position();
  return move == SolverTurn::kPass ? root.position().AfterPass()
                                   : root.position().After(move);
}

}  // namespace

Solution SolverTurn::Ask(Solver& solver, const Budget& budget) const {
  const Budget allowed = budget.AtMost(limits.nodes);
  if (!goal) return solver.Solve(position, allowed);
  if (topic == Topic::kValue) return solver.Decide(position, *goal, allowed);
  const Player mover = position.mover();
  return solver.DecideWithin(position,
                             goal == Goal::kWin ? mover : Opponent(mover),
                             limits.horizon, allowed);
}

void Scheduler::LookUp(const Solver& solver, RootMoves& root) {
  const Solution whole = solver.LookUp(root.position());
  if (root.complete()) root.Learn(whole, whole.value.at_least);
  if (WantsOnlyTheBest(root)) return;
  for (RootMove& move : root.moves()) {
    const Solution next = solver.LookUp(root.position().After(move.cell));
    move.LearnFromNext(next, next.value.at_least);
  }
}

// Of the questions offered, takes the one that has had least of its share.
std::optional<SolverTurn> Scheduler::Next(const RootMoves& root,
                                          Bitboard among) const {
  std::vector<Offer> offers = OfferValues(root, among);
  if (aim_ != Aim::kValue) OfferDistances(root, offers);
  std::erase_if(offers,
                [&](Offer offer) { return WorkOn(offer.move).in_hand; });
  if (offers.empty()) return std::nullopt;
  const Offer next = *std::ranges::min_element(offers, [&](Offer a, Offer b) {
    return WorkOn(a.move).nodes[a.topic] * b.share <
           WorkOn(b.move).nodes[b.topic] * a.share;
  });
  return next.topic == Topic::kValue ? ValueTurn(root, next.move)
                                     : HorizonTurn(root, next.topic, next.move);
}

bool Scheduler::HasOpenValues(const RootMoves& root) const {
  return !OfferValues(root, kAllCells).empty();
}

std::vector<Scheduler::Offer> Scheduler::OfferValues(const RootMoves& root,
                                                     Bitboard among) const {
  std::vector<Offer> offers;
  const ValueRange value = root.value();
  if (WantsOnlyTheBest(root)) {
    // The solver shares its effort among the moves better than turns do.
    if (!value.settled())
      offers.push_back(
          {Topic::kValue, SolverTurn::kPosition, kShareOfPositionInPlay});
  } else {
    Bitboard open = 0;
    for (const RootMove& move : root.moves()) {
      if ((move.cells() & among) != 0 && ValueMatters(root, move))
        open |= Bit(move.cell);
    }
    const uint64_t count = Count(open);
    if (root.complete() && !value.settled() && count >= kLeastMovesToBound) {
      offers.push_back({Topic::kValue, SolverTurn::kPosition,
                        kShareOfPositionValue * count});
    }
    for (const Cell move : CellsOf(open))
      offers.push_back({Topic::kValue, move, kShareOfMoveValue});
  }
  if (aim_ != Aim::kPlay || value.at_least == Value::kWin) return offers;
  const RootMove* favourite = Favourite(root);
  if (favourite != nullptr && !favourite->value.settled())
    offers.push_back({Topic::kValue, favourite->cell, kShareOfMoveValue});
  return offers;
}

void Scheduler::OfferDistances(const RootMoves& root,
                               std::vector<Offer>& offers) const {
  const ValueRange value = root.value();
  const bool mate_is_open = !root.SettlesWinWithin(mate_);
  Bitboard open = 0;
  uint64_t lost = 0;
  for (const RootMove& move : root.moves()) {
    if (WantsOnlyTheBest(root)) break;
    if (mate_is_open && !root.complete() && move.value.Allows(Value::kWin) &&
        move.least_to_win <= mate_) {
      offers.push_back({Topic::kMate, move.cell, kShareOfMoveValue});
    }
    if ((aim_ == Aim::kDistance || move.value == value) &&
        DistanceMatters(root, move)) {
      open |= Bit(move.cell);
      lost += move.value.Is(Value::kLoss) ? 1 : 0;
    }
  }
  if (root.complete() && mate_is_open)
    offers.push_back(
        {Topic::kMate, SolverTurn::kPosition, kShareOfPositionInPlay});
  if (lost >= kLeastMovesToBound) {
    const Distance pass = PassDistance(root);
    if (pass.at_least < pass.within.value_or(kCellCount))
      offers.push_back(
          {Topic::kDistance, SolverTurn::kPass, kShareOfPass * lost});
  }
  if (root.complete() && value.decisive() && !root.distance().exact()) {
    offers.push_back({Topic::kDistance, SolverTurn::kPosition,
                      kShareOfPositionDistance * std::max(Count(open), 1)});
  }
  for (const Cell move : CellsOf(open))
    offers.push_back({Topic::kDistance, move, 1});
}

// A mark never hurts its owner, so no move loses sooner than a pass does. Most
// lose just as soon, and so share the pass's one expensive proof. This gives
// the range of horizons at which it is worth asking about the pass.
Distance Scheduler::PassDistance(const RootMoves& root) const {
  Distance pass{kCellCount, pass_distance_.within};
  for (const RootMove& move : root.moves()) {
    if (!move.value.Is(Value::kLoss)) continue;
    pass = pass & Distance{0, move.distance().within};
    pass.at_least = std::min(pass.at_least, move.least_to_lose);
  }
  return pass;
}

SolverTurn Scheduler::ValueTurn(const RootMoves& root, Cell move) const {
  SolverTurn turn{Topic::kValue, move, PositionAfter(root, move)};
  turn.limits.nodes =
      std::max(kFirstTurnNodes, WorkOn(move).nodes[Topic::kValue] / 2);
  if (move != SolverTurn::kPosition) {
    const ValueRange known = root.Of(move).value;
    if (known != ValueRange{})
      turn.goal =
          known.at_least == Value::kLoss ? Goal::kWin : Goal::kAvoidLoss;
  } else if (aim_ == Aim::kPlay && WantsOnlyTheBest(root)) {
    const ValueRange known = root.value();
    const bool hopeful =
        known.at_least == Value::kDraw || root.best().estimate > kHopeless;
    turn.goal =
        known.at_most == Value::kWin && hopeful ? Goal::kWin : Goal::kAvoidLoss;
  }
  return turn;
}

SolverTurn Scheduler::HorizonTurn(const RootMoves& root, Topic topic,
                                  Cell move) const {
  ValueRange value{Value::kWin, Value::kWin};  // For the root's mover.
  Distance distance = Distance::Exactly(mate_);
  if (topic == Topic::kDistance && move == SolverTurn::kPass) {
    value = -value;
    distance = PassDistance(root);
  } else if (topic == Topic::kDistance) {
    const bool whole = move == SolverTurn::kPosition;
    value = whole ? root.value() : root.Of(move).value;
    distance = whole ? root.distance() : root.Of(move).distance();
  }
  if (move != SolverTurn::kPosition) {
    distance = DistanceAfterMove(value, distance);
    value = -value;
  }
  const Work& work = WorkOn(move);
  return {
      topic, move, PositionAfter(root, move),
      value.Is(Value::kWin) ? Goal::kWin : Goal::kAvoidLoss,
      topic == Topic::kDistance
          ? work.horizons.Next(distance)
          : HorizonPicker::Turn{distance.at_least,
                                std::max(kFirstTurnNodes, work.nodes[topic])}};
}

void Scheduler::Learn(const SolverTurn& turn, const Solution& answer,
                      RootMoves& root) {
  nodes_ += answer.nodes;
  Work& work = work_[turn.move + 1];
  work.nodes[turn.topic] += std::max<uint64_t>(answer.nodes, 1);
  const bool winner_moves = turn.goal == Goal::kWin;
  if (turn.topic == Topic::kDistance)
    work.horizons.Learn(turn.limits, winner_moves, answer);
  Value decided = winner_moves ? Value::kWin : Value::kLoss;
  if (turn.topic == Topic::kValue) decided = answer.value.at_least;

  if (turn.move == SolverTurn::kPosition) {
    root.Learn(answer, decided);
    if (turn.topic == Topic::kValue && aim_ != Aim::kPlay)
      root.Suggest(answer.move);
  } else if (turn.move == SolverTurn::kPass) {
    pass_distance_ = pass_distance_ & answer.distance;
    for (RootMove& move : root.moves())
      move.LearnDistance(Value::kLoss, {answer.distance.at_least});
  } else {
    root.Of(turn.move).LearnFromNext(answer, decided);
  }
}

bool Scheduler::HasTurnsToSplit(const RootMoves& root, Bitboard among) {
  const std::optional<SolverTurn> first = Next(root, among);
  if (!first || first->limits.nodes >= kLongTurn) return false;
  bool& in_hand = work_[first->move + 1].in_hand;
  in_hand = true;
  const bool has_second = Next(root, among).has_value();
  in_hand = false;
  return has_second;
}

// Ends once a thread finds no short turn, or it is time for a report.
void Scheduler::SplitTurns(Solver& solver, RootMoves& root,
                           const Budget& budget, Bitboard among) {
  const uint64_t last_node = nodes_ + kLongTurn * solver.threads();
  std::mutex mutex;
  bool over = false;
  solver.Split([&](Solver& lane) {
    std::unique_lock lock(mutex);
    while (!over) {
      const std::optional<SolverTurn> turn = Next(root, among);
      if (!turn || turn->limits.nodes >= kLongTurn) break;
      work_[turn->move + 1].in_hand = true;
      lock.unlock();
      const Solution answer = turn->Ask(lane, budget);
      lock.lock();
      work_[turn->move + 1].in_hand = false;
      Learn(*turn, answer, root);
      if (nodes_ >= last_node || budget.Interrupted()) break;
    }
    over = true;
  });
}

bool Scheduler::Step(Solver& solver, RootMoves& root, const Budget& budget,
                     Bitboard among) {
  if (solver.threads() > 1 && budget.nodes > 2 * kLongTurn * solver.threads() &&
      HasTurnsToSplit(root, among)) {
    SplitTurns(solver, root, budget, among);
    return true;
  }
  const uint64_t before = nodes_;
  do {
    const std::optional<SolverTurn> turn = Next(root, among);
    if (!turn) return false;
    Learn(*turn, turn->Ask(solver, budget.Less(nodes_ - before)), root);
  } while (nodes_ - before < kNodesPerStep &&
           !budget.Less(nodes_ - before).Exhausted());
  return true;
}

}  // namespace qubic

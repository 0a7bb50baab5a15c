#include "search/analysis/root_moves.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "engine/lines.h"
#include "engine/random_choice.h"

namespace qubic {
namespace {

// Short of a proof, the suggested move is mostly better than the alpha-beta's
// choice.
constexpr int kSuggestionBonus = 1000;
constexpr int kLargestNoise = 15;  // Either way.

// Greater is better. A result of unknown length counts as a very long one, but
// a loss goes first by how long it is proven to last.
auto Merit(const RootMove& move) {
  const Score score = move.score();
  const int haste = 2 * kCellCount - move.plies.value_or(2 * kCellCount);
  return std::tuple(score.centipawns() + move.bonus(), move.value.at_least,
                    move.value.Is(Value::kLoss) ? move.distance().at_least : 0,
                    move.value.Is(Value::kLoss) ? -haste : haste,
                    move.estimate);
}

}  // namespace

Bitboard RootMove::cells() const {
  Bitboard all = Bit(cell);
  for (const Symmetry symmetry : twins) all |= Bit(MapCell(symmetry, cell));
  return all;
}

Score RootMove::score() const {
  if (!plies) return Score::Estimate(estimate, value);
  return value.Is(Value::kWin) ? Score::WinWithin(*plies)
                               : Score::LossWithin(*plies);
}

Distance RootMove::distance() const {
  if (!value.decisive()) return {};
  return {value.Is(Value::kWin) ? least_to_win : least_to_lose,
          score().moves()};
}

int RootMove::bonus() const {
  return suggested && !value.decisive() ? kSuggestionBonus : 0;
}

void RootMove::Learn(ValueRange proven) { value = value & proven; }

void RootMove::LearnLength(Value decided, int within_plies) {
  Learn({decided, decided});
  if (plies && *plies <= within_plies) return;
  plies = within_plies;
  pv = {cell};  // The old line was a guess, or is now too long.
}

void RootMove::LearnDistance(Value decided, const Distance& proven) {
  const bool wins = decided == Value::kWin;
  int& least = wins ? least_to_win : least_to_lose;
  least = std::max(least, proven.at_least);
  if (proven.within) LearnLength(decided, 2 * *proven.within - (wins ? 1 : 0));
}

void RootMove::LearnFromNext(const Solution& next, Value decided) {
  Learn(-next.value);
  if (decided != Value::kDraw)
    LearnDistance(-decided,
                  DistanceOfMove({-decided, -decided}, next.distance));
  // A reply is kept only if it bears out the bound that now stands.
  if (next.value.Is(Value::kWin) && next.move != kNoCell &&
      next.distance.within == distance().within) {
    pv = {cell, next.move};
  }
}

RootMoves::RootMoves(const Position& position, Bitboard allowed, int wanted,
                     std::mt19937_64* random)
    : position_(position),
      complete_(allowed == position.empty()),
      wanted_cells_(wanted) {
  const std::vector<Symmetry> symmetries = SymmetriesOf(position);
  const Bitboard wins = CompletingCells(position.own(), position.other());
  const Bitboard threats = CompletingCells(position.other(), position.own());
  while (allowed != 0) {
    const Cell cell =
        random != nullptr ? AnyOf(allowed, *random) : First(allowed);
    allowed &= ~Bit(cell);
    RootMove& move = moves_.emplace_back();
    move.cell = cell;
    move.pv = {cell};
    move.least_to_win = Contains(wins, cell) ? 1 : 2;
    if (random != nullptr) {
      move.noise = static_cast<int>((*random)() % (2 * kLargestNoise + 1)) -
                   kLargestNoise;
    }
    for (const Symmetry symmetry : symmetries) {
      const Cell image = MapCell(symmetry, cell);
      if (Contains(allowed, image)) move.twins.push_back(symmetry);
      allowed &= ~Bit(image);
    }
    if (Contains(wins, cell)) {
      move.LearnLength(Value::kWin, 1);
    } else if ((threats & ~Bit(cell)) != 0) {
      move.LearnLength(Value::kLoss, 2);
      move.pv.push_back(First(threats & ~Bit(cell)));
      // When all is lost, it still looks best to block.
      move.estimate = Contains(threats, cell) ? 0 : -Score::kMaxEstimate;
    } else if (!HasSeveral(position.empty())) {
      move.Learn({Value::kDraw, Value::kDraw});
    }
  }
  wanted_ = std::min(wanted_cells_, moves_.size());
  Rank();
}

void RootMoves::Rank() {
  // A suggestion must not lift an open move above the one that secures the
  // value.
  if (value().settled()) Suggest(kNoCell);
  std::stable_sort(
      moves_.begin(), moves_.end(),
      [](const RootMove& a, const RootMove& b) { return Merit(a) > Merit(b); });
}

ValueRange RootMoves::value() const {
  ValueRange best{Value::kLoss, Value::kLoss};
  for (const RootMove& move : moves_) {
    best = {std::max(best.at_least, move.value.at_least),
            std::max(best.at_most, move.value.at_most)};
  }
  return best;
}

bool RootMoves::Contends(const RootMove& move) const {
  const bool lost = move.value.Is(Value::kLoss);
  const auto better =
      std::count_if(moves_.begin(), moves_.end(), [&](const RootMove& sibling) {
        return lost ? !sibling.value.Is(Value::kLoss)
                    : sibling.value.at_least > move.value.at_most;
      });
  return static_cast<size_t>(better) < wanted_;
}

int RootMoves::Prospect(const RootMove& move, int score) const {
  const bool outdone = move.value.at_most == Value::kDraw && score > 0 &&
                       value().at_most == Value::kWin;
  return outdone ? 0 : score;
}

void RootMoves::Learn(ValueRange value, Cell move) {
  for (RootMove& candidate : moves_) {
    candidate.Learn({candidate.StandsFor(move) ? value.at_least : Value::kLoss,
                     value.at_most});
  }
}

// No move wins sooner than the position does, or loses later.
void RootMoves::Learn(const Solution& whole, Value decided) {
  Learn(whole.value, whole.move);
  const Distance& proven = whole.distance;
  const Distance of_all = decided == Value::kWin ? Distance{proven.at_least}
                                                 : Distance{0, proven.within};
  for (RootMove& move : moves_)
    move.LearnDistance(decided, move.StandsFor(whole.move) ? proven : of_all);
}

bool RootMoves::SettlesWinWithin(int moves) const {
  return LeastToWin() > moves ||
         (value().Is(Value::kWin) &&
          distance().within.value_or(kCellCount) <= moves);
}

int RootMoves::LeastToWin() const {
  int least = kCellCount;
  for (const RootMove& move : moves_) {
    if (move.value.Allows(Value::kWin))
      least = std::min(least, move.least_to_win);
  }
  return least;
}

Distance RootMoves::distance() const {
  const ValueRange best = value();
  if (!best.decisive()) return {};
  const bool winning = best.Is(Value::kWin);
  Distance whole{winning ? LeastToWin() : 0,
                 winning ? std::nullopt : std::optional(0)};
  for (const RootMove& move : moves_) {
    if (move.value != best) continue;
    const auto [at_least, within] = move.distance();
    if (winning) {
      whole = whole & Distance{0, within};
    } else {
      whole = {std::max(whole.at_least, at_least),
               within && whole.within ? std::max(within, whole.within)
                                      : std::nullopt};
    }
  }
  return whole;
}

Solution RootMoves::solution() const {
  const auto surest =
      std::ranges::max_element(moves_, {}, [](const RootMove& move) {
        return std::pair(move.value.at_least, Merit(move));
      });
  return {.value = value(), .move = surest->cell, .distance = distance()};
}

Bitboard RootMoves::unsettled() const {
  Bitboard open = 0;
  for (const RootMove& move : moves_)
    open |= move.value.settled() ? 0 : move.cells();
  return open;
}

size_t RootMoves::IndexOf(Cell move) const {
  const auto found = std::ranges::find_if(
      moves_,
      [&](const RootMove& candidate) { return candidate.StandsFor(move); });
  assert(found != moves_.end());
  return found - moves_.begin();
}

void RootMoves::Suggest(Cell move) {
  for (RootMove& candidate : moves_) {
    candidate.suggested = candidate.StandsFor(move);
  }
}

Score RootMoves::score() const {
  if (const std::optional<int> within = distance().within) {
    return value().Is(Value::kWin) ? best().score()
                                   : Score::LossWithin(2 * *within);
  }
  return Score::Estimate(ShownScore(0, Score::kProvenWin).centipawns(),
                         value());
}

// The suggested move comes first whatever its estimate, and a bound may rank a
// move that was last measured at another depth. Several lines must still be in
// order.
Score RootMoves::ShownScore(size_t rank, int ceiling) const {
  const RootMove& move = moves_[rank];
  if (move.value.settled()) return move.score();
  int estimate = move.measured ? move.measured->estimate : move.estimate;
  for (size_t later = rank + 1; later < wanted_; ++later) {
    estimate = std::max(estimate, moves_[later].score().centipawns());
  }
  return Score::Estimate(std::min(estimate, ceiling), move.value);
}

std::vector<Variation> RootMoves::Variations() const {
  int ceiling = Score::kProvenWin;
  std::vector<Variation> variations;
  for (size_t rank = 0; rank < wanted_; ++rank) {
    if (variations.size() >= wanted_cells_) break;
    const RootMove& move = moves_[rank];
    Variation line{ShownScore(rank, ceiling), move.pv};
    line.distance = move.distance();
    if (move.measured && !line.score.proven())
      line.depth = move.measured->depth;
    ceiling = line.score.centipawns();
    variations.push_back(line);
    for (const Symmetry symmetry : move.twins) {
      if (variations.size() >= wanted_cells_) break;
      line.pv = move.pv;
      for (Cell& cell : line.pv) cell = MapCell(symmetry, cell);
      variations.push_back(line);
    }
  }
  return variations;
}

}  // namespace qubic

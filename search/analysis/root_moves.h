// The moves to choose from, with what is proven and believed about each. Every
// search writes its results here, and every report is read from here.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "engine/symmetry.h"
#include "search/score.h"
#include "search/search_report.h"
#include "search/solution.h"
#include "search/value.h"

namespace qubic {

// One move, standing for all that are the same by symmetry.
struct RootMove {
  Cell cell = kNoCell;
  std::vector<Symmetry> twins;  // Each maps `cell` to such a move.

  // Proven.
  ValueRange value;
  std::optional<int> plies;  // A win or loss comes within this many.
  // It takes at least so many of the mover's moves, should it win, and should
  // it lose.
  int least_to_win = 1;
  int least_to_lose = 1;

  // Believed, by the alpha-beta search.
  int estimate = 0;
  std::vector<Cell> pv;
  int depth = 0;       // Of its last search,
  int result = 0;      // which gave this tree score,
  bool exact = false;  // or only this upper bound.

  // The lookahead or the solver finds it the most promising.
  bool suggested = false;

  // Its last estimate that was more than a bound, which is the one to show.
  struct Measurement {
    int estimate;
    int depth;
  };
  std::optional<Measurement> measured;
  int noise = 0;  // Added to its estimates, to vary weaker play.

  // This one and its twins.
  Bitboard cells() const;
  bool StandsFor(Cell move) const {
    return move != kNoCell && Contains(cells(), move);
  }
  Score score() const;
  Distance distance() const;  // Nothing unless it wins or loses.
  // What being the suggested move adds to its estimate.
  int bonus() const;
  void Learn(ValueRange proven);
  void LearnLength(Value decided, int within_plies);
  // `proven` counts should the move's value be `decided`.
  void LearnDistance(Value decided, const Distance& proven);
  // The same from the other side, for the position after this move.
  void LearnFromNext(const Solution& next, Value decided);
};

class RootMoves {
 public:
  // Of the `allowed` moves, which are legal, the `wanted` best are to be
  // found. What wins or loses at once is known from the start. With `random`,
  // chance decides among moves that are equal or nearly so.
  RootMoves(const Position& position, Bitboard allowed, int wanted,
            std::mt19937_64* random = nullptr);

  const Position& position() const { return position_; }
  // Whether every legal move is here, so that their best is the position's.
  bool complete() const { return complete_; }
  // No more than there are.
  size_t wanted() const { return wanted_; }

  // Best first as of the last Rank.
  std::vector<RootMove>& moves() { return moves_; }
  const std::vector<RootMove>& moves() const { return moves_; }
  std::span<RootMove> wanted_moves() { return {moves_.data(), wanted_}; }
  std::span<const RootMove> wanted_moves() const {
    return {moves_.data(), wanted_};
  }
  // The one that stands for `move`, which is allowed.
  RootMove& Of(Cell move) { return moves_[IndexOf(move)]; }
  const RootMove& Of(Cell move) const { return moves_[IndexOf(move)]; }
  const RootMove& best() const { return moves_.front(); }
  // Proofs decide; estimates order the rest. Equal moves keep their order.
  void Rank();

  // The best that the moves reach.
  ValueRange value() const;
  Distance distance() const;
  // Both, and a move that bears them out.
  Solution solution() const;
  Bitboard unsettled() const;
  // Whether proofs leave it a place among the wanted moves.
  bool Contends(const RootMove& move) const;
  // The score by which to rank the move. It is capped at 0 if the move is
  // proven not to win while another still may.
  int Prospect(const RootMove& move, int score) const;
  // `move` secures value.at_least, and none does better than value.at_most.
  void Learn(ValueRange value, Cell move);
  // The same with a distance, which counts should the value be `decided`.
  void Learn(const Solution& whole, Value decided);

  // No move wins in fewer moves than this; kCellCount if none wins at all.
  int LeastToWin() const;
  // Whether a win within so many moves is proven, or ruled out.
  bool SettlesWinWithin(int moves) const;

  // Makes `move`, if any, the suggested one, until the value is settled.
  void Suggest(Cell move);

  // These need a fresh Rank.
  Score score() const;
  std::vector<Variation> Variations() const;

 private:
  size_t IndexOf(Cell move) const;
  Score ShownScore(size_t rank, int ceiling) const;

  Position position_;
  bool complete_;
  size_t wanted_cells_;
  size_t wanted_;
  std::vector<RootMove> moves_;
};

}  // namespace qubic

// Shares out the solver's work on a position and its moves.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "search/analysis/horizon_picker.h"
#include "search/analysis/root_moves.h"
#include "search/budget.h"
#include "search/solver.h"

namespace qubic {

// One turn of the solver. It is a copy of all that the turn needs, so another
// thread may work on the root moves meanwhile.
struct SolverTurn {
  enum Topic : uint8_t { kValue, kMate, kDistance };
  // These stand in place of a move: the position itself, and that after a pass.
  static constexpr Cell kPosition = kNoCell;
  static constexpr Cell kPass = kCellCount;

  Topic topic = Topic::kValue;
  Cell move = kPosition;
  Position position{};  // After `move`.
  // What the mover there is to reach. Without one, the whole value is asked.
  std::optional<Goal> goal{};
  // The nodes that it may take, and the horizon unless the topic is the value.
  HorizonPicker::Turn limits{};

  Solution Ask(Solver& solver, const Budget& budget) const;
};

// Nobody knows beforehand which question is cheap. So the open ones take turns,
// each with a budget that grows with what it has had. What they prove is kept
// in the root moves, and only there.
class Scheduler {
 public:
  enum class Aim : uint8_t {
    kPlay,      // A win if there is one, or else that the favourite is safe.
    kValue,     // The exact values of the wanted moves.
    kDistance,  // And their distances.
  };

  // With `mate`, it also looks for a win within so many moves.
  explicit Scheduler(Aim aim, int mate = 0) : aim_(aim), mate_(mate) {}
  void set_aim(Aim aim) { aim_ = aim; }

  // Takes in what the book and the opening table say, which needs no budget.
  static void LookUp(const Solver& solver, RootMoves& root);

  // Nothing once all is answered, of the moves `among`. In play it needs the
  // moves freshly ranked.
  std::optional<SolverTurn> Next(const RootMoves& root,
                                 Bitboard among = kAllCells) const;
  // Whether such a turn is left, leaving distances aside.
  bool HasOpenValues(const RootMoves& root) const;
  // Applies the answer to the moves. It does not rank them.
  void Learn(const SolverTurn& turn, const Solution& answer, RootMoves& root);

  // A few hundred nodes of turns, or one long turn; or, if the solver has
  // several threads, a few thousand nodes for each. False once all is answered.
  bool Step(Solver& solver, RootMoves& root, const Budget& budget,
            Bitboard among = kAllCells);

  uint64_t nodes() const { return nodes_; }

 private:
  using Topic = SolverTurn::Topic;

  // A question that may have the next turn, and its share of the work.
  struct Offer {
    Topic topic;
    Cell move;
    uint64_t share;
  };

  // The work so far on the position, on a move or on the pass.
  struct Work {
    std::array<uint64_t, 3> nodes{};  // By topic.
    HorizonPicker horizons;
    bool in_hand = false;  // A thread is taking a turn at it.
  };

  const Work& WorkOn(Cell move) const { return work_[move + 1]; }
  bool HasTurnsToSplit(const RootMoves& root, Bitboard among);
  void SplitTurns(Solver& solver, RootMoves& root, const Budget& budget,
                  Bitboard among);
  std::vector<Offer> OfferValues(const RootMoves& root, Bitboard among) const;
  void OfferDistances(const RootMoves& root, std::vector<Offer>& offers) const;
  Distance PassDistance(const RootMoves& root) const;
  SolverTurn ValueTurn(const RootMoves& root, Cell move) const;
  SolverTurn HorizonTurn(const RootMoves& root, Topic topic, Cell move) const;

  Aim aim_;
  int mate_;
  std::array<Work, kCellCount + 2> work_{};
  Distance pass_distance_{};
  uint64_t nodes_ = 0;
};

}  // namespace qubic

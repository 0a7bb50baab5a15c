// The complete search for a forced sequence.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/cell.h"
#include "search/budget.h"
#include "search/support/cpu_path.h"
#include "search/threats/stars.h"

QUBIC_HOT_BEGIN

// No sequence has more of the attacker's moves.
inline constexpr int kAnyLength = 32;

// Both sides' moves, the attacker's first, through the winning move.
struct Sequence {
  std::array<uint8_t, kCellCount> cells;
  int plies = 0;

  // The attacker's moves.
  int length() const { return (plies + 1) / 2; }

  // From `ply` on: the fork, a block of one of its `wins`, and another.
  void EndWithFork(int ply, Cell fork, Bitboard wins) {
    cells[ply] = static_cast<uint8_t>(fork);
    cells[ply + 1] = static_cast<uint8_t>(First(wins));
    cells[ply + 2] = static_cast<uint8_t>(First(wins & (wins - 1)));
    plies = ply + 3;
  }
};

// The cells where one more mark of the defender could spoil `sequence`. With
// that mark anywhere else the sequence wins as it is: its cells are still
// empty, and the defender gets no threat that he did not have.
inline Bitboard SpoilingCells(const Sequence& sequence, Stars attacker,
                              Stars defender) {
  const Bitboard empty = EmptyCells(attacker, defender);
  Bitboard cells = Bit(sequence.cells[sequence.plies - 1]);
  Plane counter_lines{};
  for (int ply = 0; ply + 1 < sequence.plies; ply += 2) {
    cells |= Bit(sequence.cells[ply]) | Bit(sequence.cells[ply + 1]);
    attacker = attacker.With(sequence.cells[ply]);
    counter_lines = counter_lines | TwoMarkLines(defender, attacker);
    defender = defender.With(sequence.cells[ply + 1]);
  }
  return cells | (counter_lines.Cells() & empty);
}

// One per thread. It remembers failures, which never changes an answer.
class SequenceFinder {
 public:
  // `budget` may be null; only its deadline and stop flag count. Once they cut
  // a search short, every Find fails and aborted() holds until the next call.
  void Restart(const Budget* budget) {
    budget_ = budget;
    aborted_ = false;
  }
  bool aborted() const { return aborted_; }

  // Can the attacker, to move in an unfinished game, win by threats alone in
  // at most `max_length` of his moves? A win at once has length 1.
  bool Find(Bitboard attacker, Bitboard defender, int max_length = kAnyLength) {
    const Stars own = Stars::Of(attacker);
    const Stars other = Stars::Of(defender);
    if (const Bitboard wins = WinningCells(own, other); wins != 0) {
      found_.cells[0] = static_cast<uint8_t>(First(wins));
      found_.plies = 1;
      return max_length >= 1;
    }
    const Bitboard block = WinningCells(other, own);
    if (HasSeveral(block) || max_length < 2 || aborted_) return false;
    max_plies_ = max_length < kAnyLength ? 2 * max_length - 1 : kUnlimited;
    return Search(own, other,
                  {ThreatCells(own, other), ForkCells(own, other), block, 0},
                  0);
  }

  // Find, leaving a shortest sequence in found().
  bool FindShortest(Bitboard attacker, Bitboard defender) {
    if (!Find(attacker, defender)) return false;
    const Sequence longest = found_;
    for (int length = 2; length < longest.length(); ++length) {
      if (Find(attacker, defender, length)) return true;
    }
    found_ = longest;
    return !aborted_;
  }

  // Valid right after a Find that succeeded.
  const Sequence& found() const { return found_; }

 private:
  static constexpr int kUnlimited = 1000;
  static constexpr int kFailureBits = 14;

  struct Node {
    Bitboard threats;  // The attacker's threat-making moves.
    Bitboard forks;
    Bitboard block;   // The defender's winning cell, if he has one.
    Bitboard asleep;  // Threats that are already known to fail from here.
  };

  struct Failure {
    Bitboard attacker = 0;
    Bitboard defender = 0;
    int plies = 0;  // There is no sequence within this many.
  };

  Failure& FailureSlot(Bitboard attacker, Bitboard defender) {
    const uint64_t mixed = attacker * 0x9e3779b97f4a7c15 +
                           std::rotl(defender, 29) * 0xc2b2ae3d27d4eb4f;
    return failures_[mixed >> (64 - kFailureBits)];
  }

  // The attacker has no win at once, and room for a fork within max_plies_.
  bool Search(const Stars& own, const Stars& other, const Node& node, int ply) {
    const Bitboard allowed = node.block != 0 ? node.block : kAllCells;
    if (const Bitboard forks = node.forks & allowed; forks != 0) {
      found_.EndWithFork(ply, First(forks),
                         GainsAt(First(forks), own, other).wins);
      return true;
    }
    const Bitboard moves = node.threats & allowed & ~node.asleep;
    const int plies_left = max_plies_ - ply;
    if (moves == 0 || plies_left < 5) return false;
    if (++nodes_ % 1024 == 0 && budget_ != nullptr && budget_->Interrupted()) {
      aborted_ = true;
    }
    Failure& failure = FailureSlot(own.marks, other.marks);
    if (failure.attacker == own.marks && failure.defender == other.marks &&
        failure.plies >= plies_left) {
      return false;
    }

    // Moves that lead to a fork come first, and those with no follow-up, which
    // open no further threat, come last.
    std::array<Gains, kCellCount> gains_of;
    Bitboard forking = 0;
    Bitboard with_follow_up = 0;
    for (const Cell move : CellsOf(moves)) {
      const Gains gains = GainsAt(move, own, other);
      gains_of[move] = gains;
      forking |= Bitboard{(gains.threats & node.threats) != 0} << move;
      with_follow_up |= Bitboard{gains.threats != 0} << move;
    }
    Bitboard no_follow_up = moves & ~with_follow_up;
    if (plies_left < 7 && node.forks == 0) with_follow_up = no_follow_up = 0;
    Bitboard asleep = node.asleep;
    for (const Bitboard group :
         {forking, with_follow_up & ~forking, no_follow_up}) {
      for (const Cell move : CellsOf(group)) {
        if (Try(own, other, node, move, gains_of[move], asleep, ply))
          return true;
        if (aborted_) return false;
      }
    }
    failure = {own.marks, other.marks,
               max_plies_ == kUnlimited ? kUnlimited : plies_left};
    return false;
  }

  // Plays one threat and its forced reply, and updates `asleep` for the next.
  //
  // `asleep` is a sleep set, as in partial-order reduction. Two threats whose
  // blocks give the defender nothing reach the same position in either order.
  // So once one has failed, it is skipped below its later siblings. It wakes
  // when a block gives the defender a threat, or a two-mark line through a cell
  // where he might have to block a skipped threat.
  bool Try(const Stars& own, const Stars& other, const Node& node, Cell move,
           const Gains& gains, Bitboard& asleep, int ply) {
    const Cell reply = First(gains.wins);
    const Stars next_own = own.With(move);
    const Gains counter = GainsAt(reply, other, next_own);
    if (HasSeveral(counter.wins)) return false;
    const Stars next_other = other.With(reply);
    Node next{ThreatCells(next_own, next_other),
              ForkCells(next_own, next_other), counter.wins, 0};
    if (counter.wins == 0 && (counter.threats & node.threats) == 0) {
      next.asleep = asleep;
    }
    if (Search(next_own, next_other, next, ply + 2)) {
      found_.cells[ply] = static_cast<uint8_t>(move);
      found_.cells[ply + 1] = static_cast<uint8_t>(reply);
      return true;
    }
    if (counter.wins == 0) asleep |= Bit(move);
    return false;
  }

  std::vector<Failure> failures_ = std::vector<Failure>(1 << kFailureBits);
  Sequence found_{};
  const Budget* budget_ = nullptr;
  uint64_t nodes_ = 0;
  int max_plies_ = kUnlimited;
  bool aborted_ = false;
};

QUBIC_HOT_END

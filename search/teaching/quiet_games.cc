#include "search/teaching/quiet_games.h"

#include <cassert>

#include "engine/lines.h"
#include "engine/random_choice.h"
#include "search/sequence.h"

namespace qubic {
namespace {

// The lines through a cell that are still open to someone, more for each mark.
// This leaves the tuned weights out, so that tuning does not change the games.
int Activity(const Position& position, Cell cell) {
  int activity = 0;
  for (const Bitboard line : kLines) {
    const bool dead =
        (line & position.own()) != 0 && (line & position.other()) != 0;
    if (!Contains(line, cell) || dead) continue;
    activity += (line & ~position.empty()) == 0 ? 2 : 3;
  }
  return activity;
}

Bitboard BlocksOrAnyMove(const Position& position) {
  const Bitboard threats = CompletingCells(position.other(), position.own());
  return threats != 0 ? threats : position.empty();
}

Cell MostActive(const Position& position, Bitboard moves, int candidates,
                std::mt19937_64& random) {
  Cell move = AnyOf(moves, random);
  for (int drawn = 1; drawn < candidates; ++drawn) {
    const Cell candidate = AnyOf(moves, random);
    if (Activity(position, candidate) > Activity(position, move))
      move = candidate;
  }
  return move;
}

}  // namespace

Cell ActiveMove(const Position& position, int candidates,
                std::mt19937_64& random) {
  return MostActive(position, BlocksOrAnyMove(position), candidates, random);
}

Cell SafeActiveMove(const Position& position, int candidates,
                    std::mt19937_64& random) {
  for (Bitboard moves = BlocksOrAnyMove(position); moves != 0;) {
    const Cell move = MostActive(position, moves, candidates, random);
    if (AnySequence(position.After(move)).empty()) return move;
    moves &= ~Bit(move);
  }
  return kNoCell;
}

Position QuietGames::Next(int marks) {
  assert(marks >= 0 && marks <= kMostMarks);
  while (true) {
    const int candidates = Between(1, kMostCandidates);
    Position position;
    Cell move = SafeActiveMove(position, candidates, random_);
    for (int played = 0; played < marks && move != kNoCell; ++played) {
      position = position.After(move);
      move = SafeActiveMove(position, candidates, random_);
    }
    if (move != kNoCell &&
        CompletingCells(position.other(), position.own()) == 0)
      return position;
  }
}

}  // namespace qubic

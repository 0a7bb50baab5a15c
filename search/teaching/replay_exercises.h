// Seeded move lists for the exercise of replaying a game.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "engine/game.h"

namespace qubic {

struct ReplayExercise {
  Game game;
  std::vector<std::string> moves = {};  // As set, each a word of three digits.
  std::vector<int> ignored = {};  // Which of them are illegal, counting from 1.
};

// The same seed gives the same lists on every platform.
class ReplayExercises {
 public:
  explicit ReplayExercises(uint64_t seed) : random_(seed) {}

  // Mostly a finished game. One of more than `most` moves is cut short, to no
  // fewer than `least`; one that ends sooner than that is left as it is.
  Game NextGame(int least, int most);

  // `game` with `count` more moves among its own, each of which is off the
  // board, onto a taken cell or after the end.
  ReplayExercise WithBadMoves(const Game& game, int count);

 private:
  std::string BadMove(const Position& position);

  std::mt19937_64 random_;
};

}  // namespace qubic

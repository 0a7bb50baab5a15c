#include "search/teaching/replay_exercises.h"

#include <algorithm>

#include "engine/queries.h"
#include "engine/random_choice.h"
#include "search/teaching/quiet_games.h"

namespace qubic {

Game ReplayExercises::NextGame(int least, int most) {
  const int candidates = 1 + static_cast<int>(random_() % kMostCandidates);
  // Only players who avoid forced sequences ever reach a draw.
  const bool avoids_sequences = random_() % 4 == 0;
  Game game;
  while (!game.position().finished()) {
    const Position& position = game.position();
    const Bitboard wins = WinningCells(position);
    Cell move = wins != 0 ? First(wins) : kNoCell;
    if (move == kNoCell && avoids_sequences)
      move = SafeActiveMove(position, candidates, random_);
    if (move == kNoCell) move = ActiveMove(position, candidates, random_);
    game.Play(move).IgnoreError();
  }
  const int length = static_cast<int>(game.moves().size());
  if (length > least && (length > most || random_() % 6 == 0)) {
    const size_t kept =
        least + random_() % (std::min(most, length - 1) - least + 1);
    while (game.moves().size() > kept) game.Undo();
  }
  return game;
}

ReplayExercise ReplayExercises::WithBadMoves(const Game& game, int count) {
  const size_t length = game.moves().size();
  // How many come after each number of good moves. The end gets its share.
  std::vector<int> bad_after(length + 1);
  for (int i = 0; i < count; ++i) {
    ++bad_after[random_() % 4 == 0 ? length : random_() % (length + 1)];
  }
  ReplayExercise exercise{game};
  for (size_t played = 0; played <= length; ++played) {
    for (int i = 0; i < bad_after[played]; ++i) {
      exercise.moves.push_back(BadMove(game.PositionAfter(played)));
      exercise.ignored.push_back(static_cast<int>(exercise.moves.size()));
    }
    if (played < length)
      exercise.moves.push_back(CellName(game.moves()[played]));
  }
  return exercise;
}

std::string ReplayExercises::BadMove(const Position& position) {
  if (position.finished() && position.empty() != 0) {
    return CellName(AnyOf(position.empty(), random_));
  }
  if (position.empty() != kAllCells && random_() % 2 == 0) {
    return CellName(AnyOf(~position.empty(), random_));
  }
  std::string name = CellName(AnyOf(kAllCells, random_));
  name[random_() % name.size()] = '0' + kSide;
  return name;
}

}  // namespace qubic

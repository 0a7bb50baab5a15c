#include "tools/cli/commands/play/coach.h"

#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "search/move_solver.h"
#include "search/teaching/review.h"
#include "tools/cli/commands/review/report.h"
#include "tools/cli/solving.h"

namespace qubic::play {
namespace {

// With no stop flag, since Ctrl-C leaves the game.
Budget TimeFromNow(const cli::SearchFlags& flags) {
  return {Clock::now() + flags.ToDuration().value_or(Clock::duration())};
}

review::Review ReviewOf(const Game& game, const cli::SearchFlags& flags) {
  const WatchedSolver solver(flags);
  return review::ReviewGame(*solver, game, [&] { return TimeFromNow(flags); });
}

std::string Explained(const review::MoveVerdict& verdict, size_t index) {
  return absl::StrFormat(
      "%d. %c %s (before: %s, after: %s): %s\n%s", index + 1,
      Letter(verdict.player()), CellName(verdict.move),
      cli::ValueWords(verdict.before), cli::ValueWords(verdict.after),
      review::Remarks(verdict), review::ShownLines(verdict, "   "));
}

}  // namespace

std::string ExplainMoves(const Game& game, size_t first,
                         const cli::SearchFlags& flags) {
  Game part(game.PositionAfter(first));
  for (size_t i = first; i < game.moves().size(); ++i) {
    part.Play(game.moves()[i]).IgnoreError();
  }
  std::string text;
  for (const review::MoveVerdict& verdict : ReviewOf(part, flags).moves) {
    text += Explained(verdict, first++);
  }
  return text;
}

std::string ExplainGame(const Game& game, Player player,
                        const cli::SearchFlags& flags) {
  const review::Review review = ReviewOf(game, flags);
  std::string text;
  for (size_t i = 0; i < review.moves.size(); ++i) {
    const review::MoveVerdict& verdict = review.moves[i];
    if (verdict.player() == player &&
        (verdict.mistake() || verdict.safer != kNoCell)) {
      text += Explained(verdict, i);
    }
  }
  if (text.empty()) text = "None of your moves is proven to be a mistake.\n";
  text += review::Conclusion(review);
  if (game.position().finished()) return text;
  return absl::StrFormat("%sWhere the game stopped, the value for %c is: %s.\n",
                         text, Letter(game.position().mover()),
                         cli::ValueWords(-review.moves.back().after));
}

std::string ShowMoveValues(const Position& position,
                           const cli::SearchFlags& flags) {
  const WatchedSolver solver(flags);
  MoveSolver moves(*solver, position);
  moves.Solve(TimeFromNow(flags));
  CellTexts texts = CubeTexts(position);
  std::map<char, Bitboard> by_letter;
  for (const Cell move : CellsOf(position.legal_moves())) {
    texts[move] = std::string(1, cli::ValueLetter(moves.value(move)));
    by_letter[texts[move][0]] |= Bit(move);
  }
  std::string text = absl::StrCat("\n", DrawCube(texts), "\n");
  for (const auto& [letter, meaning] : {std::pair('W', "wins"),
                                        {'D', "draws"},
                                        {'L', "loses"},
                                        {'?', "not settled in time"}}) {
    const Bitboard cells = by_letter[letter];
    if (cells == 0) continue;
    absl::StrAppendFormat(&text, "%c %s (%d): %s\n", letter, meaning,
                          Count(cells), absl::StrJoin(CellNames(cells), " "));
  }
  return text;
}

}  // namespace qubic::play

#include "engine/game_file.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/drawing.h"
#include "engine/formats/board_file.h"
#include "engine/formats/tokens.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

GameFile GameFrom(const Position& start, const Place& place) {
  const std::optional<std::string> oddity = UnreachableCounts(start);
  if (!oddity.has_value()) return {Game(start), {}};
  return {Game(start), {{place, *oddity}}};
}

// The first line that has a form decides, but a board's title may be a number.
bool IsBoard(Tokens tokens, const std::vector<TextLine>& lines) {
  const TextLine* moves = nullptr;
  for (const auto& [kind, text, line] : tokens) {
    if (kind == Token::kStart || kind == Token::kPosition) return false;
    if (kind == Token::kOther && IsMarkedRow(line->text)) return true;
    if (kind != Token::kMove && kind != Token::kLink) continue;
    if (moves != nullptr && moves != line) return false;
    moves = line;
  }
  // A board may also be empty or malformed.
  const auto rows = std::ranges::count_if(lines, [](const TextLine& line) {
    return !HasAnyOf(line.text, "123456789#[") &&
           (CellsIn(line.text) == kSide || IsMostlyCells(line.text));
  });
  return rows >= (moves == nullptr ? 1 : kSide);
}

// Braces hold comments, but where no move is outside them they were meant
// otherwise.
const char* FaultInBraces(Tokens tokens, const std::vector<TextLine>& lines) {
  if (std::ranges::count(tokens, Token::kMove, &Token::kind) > 0)
    return nullptr;
  for (const TextLine& line : lines) {
    const std::string_view text = WithoutComment(line.text);
    if (text.find("\":") != text.npos)
      return "this is JSON; a game file is plain moves, such as 000 111 002";
    if (HasAnyOf(text, "{}") && LooksLikeMove(text))
      return "braces hold a comment, so write the moves without them";
  }
  return nullptr;
}

}  // namespace

std::string MoreWarningsText(size_t count) {
  return absl::StrCat("and ", count, " more warning", count == 1 ? "" : "s");
}

absl::StatusOr<GameFile> ParseGameFile(std::string_view bytes,
                                       const std::string& source,
                                       const GameOptions& options) {
  if (bytes.size() > kMaxGameFileBytes) {
    return ErrorAt({source}, "larger than 1 MiB, so not a board or a game");
  }
  const std::vector<TextLine> lines = NonBlankLines(bytes);
  std::vector<Token> tokens = Tokenize(lines);
  for (const Token& token : tokens) {
    if (HasZeroByte(token.text)) return ErrorAt({source}, kNotText);
  }
  tokens = GroupMoves(tokens);
  if (options.is_game || !IsBoard(tokens, lines)) {
    const char* fault = FaultInBraces(tokens, lines);
    if (fault != nullptr) return ErrorAt({source}, fault);
    return ReadGame(tokens, {source, 1, 1}, options);
  }
  const auto board = ReadBoard(lines, source, options.near_misses);
  if (!board.ok()) return board.status();
  const Place end{source, lines.back().number, 1};
  GameFile file = GameFrom(board->position, end);
  const std::string cause =
      "the side to move is not given; by the counts it is ";
  if (board->mover_guessed)
    file.warnings.push_back({end, cause + Letter(board->position.mover())});
  return file;
}

absl::StatusOr<GameFile> ReadGameFile(const std::string& path,
                                      const GameOptions& options) {
  const auto bytes = ReadFile(path, kMaxGameFileBytes + 1);
  if (!bytes.ok()) return bytes.status();
  return ParseGameFile(*bytes, SourceName(path), options);
}

absl::StatusOr<GameFile> ParseStart(std::string_view notation,
                                    const Place& place,
                                    NearMisses near_misses) {
  const std::string_view text = Trimmed(notation);
  if (IsStartpos(text)) return GameFile();
  const Place at = place.AtColumn(place.column + ColumnIn(notation, text) - 1);
  const absl::StatusOr<Position> start = ParseNotation(text, at, near_misses);
  if (!start.ok()) return start.status();
  return GameFrom(*start, at);
}

std::string ToGameFile(const Game& game) {
  std::string text;
  // With neither a start line nor a move, the file could not be read back.
  if (game.start() != Position() || game.moves().empty()) {
    absl::StrAppend(&text, "start ", ToNotation(game.start()), "\n");
  }
  for (const Cell move : game.moves()) {
    absl::StrAppend(&text, SpacedCellName(move), "\n");
  }
  return text;
}

std::string ToNotation(const Position& position) {
  std::string text = DrawRows(position);
  std::erase(text, ' ');
  std::replace(text.begin(), text.end(), '\n', '/');
  text.back() = ' ';
  return text + Letter(position.mover());
}

std::optional<std::string> UnreachableCounts(const Position& position) {
  const int behind = Count(position.other()) - Count(position.own());
  if (behind == 0 || behind == 1) return std::nullopt;
  return absl::StrCat("no alternating game reaches ",
                      Count(position.marks(Player::kX)), " X and ",
                      Count(position.marks(Player::kO)), " O with ",
                      std::string(1, Letter(position.mover())), " to move");
}

std::string ToBoardFile(const Position& position) {
  return DrawRows(position) + Letter(position.mover()) + '\n';
}

}  // namespace qubic

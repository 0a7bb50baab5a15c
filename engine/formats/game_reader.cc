// Plays the tokens of a game, and reports each one that it cannot use.
#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/formats/board_file.h"
#include "engine/formats/tokens.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

constexpr std::string_view kLinkFields[] = {"start", "moves", "at",
                                            "v",     "lines", "view"};

bool HasMoveOutsideParentheses(Tokens tokens) {
  int depth = 0;
  return std::ranges::any_of(tokens, [&](const Token& token) {
    if (token.kind == Token::kOpen) ++depth;
    if (token.kind == Token::kClose && depth > 0) --depth;
    return token.kind == Token::kMove && depth == 0;
  });
}

std::string UrlDecoded(std::string_view field) {
  std::string decoded;
  for (size_t i = 0; i < field.size(); ++i) {
    unsigned char byte = field[i] == '+' ? ' ' : field[i];
    if (byte == '%' && i + 2 < field.size()) {
      const char* digits = field.data() + i + 1;
      i += std::from_chars(digits, digits + 2, byte, 16).ptr - digits;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

// The main line, or a side line.
struct Branch {
  Game game;
  const Token* open = nullptr;  // A side line's '('.
  size_t index = 0;             // Its place in GameFile::side_lines.
  bool last_move_played = false;
};

struct GameReader {
  absl::StatusOr<GameFile> Read() {
    while (!rest.empty() && error.ok()) Use(Take());
    if (!outer.empty())
      Fail(*branch.open, "this '(' begins a side line, and no ')' ends it");
    if (!groups.empty())
      Warn(*groups[0], "this '(' has no ')', so what follows is played");
    for (const Token* result : results) CheckResult(*result);
    CheckAnyMove();
    if (!error.ok()) return error;
    std::erase(file.side_lines, std::vector<Cell>());
    file.game = branch.game;
    return std::move(file);
  }

  const Token& Take() { return std::exchange(rest, rest.subspan(1))[0]; }
  size_t CountLeft(Token::Kind kind) const {
    return std::ranges::count(rest, kind, &Token::kind);
  }

  Place PlaceOf(const Token& token) const {
    const int column = ColumnIn(token.line->text, token.text);
    return {origin.source, token.line->number, origin.column - 1 + column};
  }

  void Fail(const Token& token, const std::string& cause) {
    if (error.ok()) error = ErrorAt(PlaceOf(token), cause);
  }

  void Warn(const Token& token, const std::string& cause) {
    if (listed) return Fail(token, cause);
    if (file.warnings.size() < kMaxWarnings) {
      file.warnings.push_back({PlaceOf(token), cause});
    } else {
      ++file.more_warnings;
    }
  }

  void Ignore(const Token& token, const absl::Status& why, const char* hint) {
    if (listed) return Fail(token, std::string(why.message()));
    const char* where = branch.open ? "in a side line, " : "";
    Warn(token, where + IgnoredMoveText(branch.game, why) + hint);
    // A header, which has no digits, is seldom why no move was accepted.
    if (blamed && HasDigit(blamed->first.text) >= HasDigit(token.text)) return;
    blamed = {token, why};
  }

  void Use(const Token& token) {
    switch (token.kind) {
      case Token::kMove:
        return UseMove(token);
      case Token::kNumber:
        if (!branch.open) CheckNumber(token);
        [[fallthrough]];
      case Token::kPlayer:
        label = &token;
        break;
      case Token::kPraise:
        break;
      case Token::kResult:
        if (!branch.open) results.push_back(closing_result = &token);
        break;
      case Token::kOpen:
        return Open(token);
      case Token::kClose:
        return Close(token);
      case Token::kTagName:
        return UseTag(token, Take());
      case Token::kStart:
        return Start(token, IsAt(rest, 0, Token::kPosition) ? Take() : token);
      case Token::kPosition:
        return UseLonePosition(token);
      case Token::kLink:
        return UseLink(token);
      case Token::kUnendedComment:
        return Fail(token, "this '{' begins a comment, and no '}' ends it");
      case Token::kCellNumbers:
        return Fail(token,
                    "these may be cell numbers from 0 to 63; write each move "
                    "as a word: "
                    "cell 27 (1 * 16 + 2 * 4 + 3) as 123, or layer 0, row 3, "
                    "column 1 as 031");
      default:
        return Ignore(token, NotAMove(token.text), HintAbout(token));
    }
  }

  const char* HintAbout(const Token& token) const {
    const std::string_view line = Trimmed(WithoutComment(token.line->text));
    if (file.is_link) return " (a link is one word on one line)";
    if (IsMarkedRow(line)) return " (to begin at a board, write 'start')";
    return token.text == line ? "" : " (the whole line is ignored)";
  }

  void Start(const Token& keyword, const Token& position) {
    if (std::exchange(started, true) || has_main_line || branch.open) {
      return Fail(keyword, "a game has one 'start' line, before its moves");
    }
    std::string text(position.text);
    if (file.is_link) text = UrlDecoded(text);
    const auto start = ParseStart(text, PlaceOf(position), options.near_misses);
    error.Update(start.status());
    if (!start.ok()) return;
    branch.game = start->game;
    for (const Warning& oddity : start->warnings) Warn(position, oddity.cause);
  }

  // Without 'start' before it, a position is the whole file.
  void UseLonePosition(const Token& token) {
    if (started || has_main_line) {
      return Ignore(token, NotAMove(token.text), " (a position needs 'start')");
    }
    Start(token, token);
    if (CountLeft(Token::kPosition) > 0) {
      Fail(rest[0], "expected one position; for a list, use 'qubic solve'");
    } else if (!rest.empty() && !IsStartpos(token.text)) {
      Fail(rest[0], "to add moves to a position, put 'start' before it");
    }
  }

  void UseTag(const Token& name, const Token& value) {
    const bool is_fen = EqualsIgnoringCase(name.text, "FEN");
    const bool is_start = is_fen && LooksLikeNotation(value.text);
    if (has_main_line && (closing_result || (moves_left > 0 && !is_start))) {
      Warn(name, "a second game begins here, and is ignored; a file holds one");
      rest = {};
    } else if (is_start) {
      Start(name, value);
    } else if (is_fen && !value.text.empty() && !IsStartpos(value.text)) {
      Warn(value, Quoted(value.text) + " is not one-line notation; ignored");
    } else if (EqualsIgnoringCase(name.text, "Result")) {
      results.push_back(&value);
    }
  }

  void UseLink(const Token& link) {
    if (file.is_link || started || has_main_line || moves_left > 0) {
      // Beside another game, a short one without an address is a comment.
      const bool is_short = !HasAnyOf(link.text, "./");
      if (!file.is_link && is_short && link.line->text.starts_with('#')) return;
      return Warn(link,
                  "a link is read only where it is the file's one game; it is "
                  "one word on one line");
    }
    file.is_link = true;
    const auto part = [&](auto text) {
      return Token{link.kind, text, link.line};
    };
    std::map<std::string_view, std::string_view> fields;
    for (std::string_view field : Words(link.text, Is<'&'>)) {
      const std::string_view name = TakeWord(field, Is<'='>);
      const bool known = std::ranges::count(kLinkFields, name) > 0;
      if (known && fields.emplace(name, field).second) continue;
      Warn(part(name), Quoted(name) + " is unknown or repeated; ignored");
    }
    if (!fields["start"].empty()) Start(link, part(fields["start"]));
    for (const std::string_view move : Words(fields["moves"], Is<'.'>)) {
      Play(part(move), ParseMove(UrlDecoded(move)));
    }
    const int count = std::ssize(branch.game.moves());
    const int at = ValueOf(fields["at"]);
    if (options.shows_views || at < 0 || at >= count) return;
    Warn(part(fields["at"]),
         absl::StrCat("the page shows this game after ", at, " of its ", count,
                      " moves; all are read"));
  }

  void CheckNumber(const Token& token) {
    const std::string_view text = token.text;
    const int value = ValueOf(text.substr(0, text.find_first_not_of(kDigits)));
    // "2..." comes after "2.".
    const std::pair number(value,
                           text.ends_with("..") || text.ends_with("\u2026"));
    const auto last = std::exchange(last_number, number);
    if (number > last) return;
    Warn(token, absl::StrCat("move number ", value,
                             value == last.first ? " repeats" : " goes back",
                             "; its move is played all the same"));
  }

  // A side line takes the place of the last move, be it played or ignored.
  void Open(const Token& token) {
    const bool one =
        IsAt(rest, 0, Token::kMove) && IsAt(rest, 1, Token::kClose);
    const bool own = one && (label || HasAnyOf(rest[0].text, ",;"));
    only_groups |= all_enclosed && !has_main_line && !own;
    const bool alone = one && !own && !all_enclosed &&
                       rest[0].text.size() > 3 &&
                       (rest.size() == 2 || rest[2].line != token.line) &&
                       Trimmed(token.line->text).data() == token.text.data();
    if (alone) Warn(token, "this is read as a move; a side line is like (303)");
    if (own || alone || (one && all_enclosed))
      return UseMove(std::exchange(rest, rest.subspan(2))[0]);
    if (only_groups) return groups.push_back(&token);
    if (outer.size() == 100) Fail(token, "side lines nest more than 100 deep");
    outer.push_back(branch);
    if (branch.last_move_played) branch.game.Undo();
    branch = {branch.game, &token, file.side_lines.size()};
    if (branch.index < kMaxSideLines) file.side_lines.emplace_back();
  }

  void Close(const Token& token) {
    if (!groups.empty()) return groups.pop_back();
    if (outer.empty()) return Warn(token, "this ')' has no '('; ignored");
    branch = outer.back();
    outer.pop_back();
  }

  void UseMove(const Token& move) {
    --moves_left;
    has_main_line |= !branch.open;
    if (!has_main_line) Warn(move, "this side line has no move before it");
    if (!branch.open && std::exchange(closing_result, nullptr)) {
      Warn(move, Quoted(move.text) + " comes after the result, but is played");
    }
    for (const int coordinate : Coordinates(move)) {
      has_zero |= coordinate == 0;
      if (coordinate == kSide && !first_four) first_four = &move;
    }
    const std::string mover(1, Letter(branch.game.position().mover()));
    const Token* by = std::exchange(label, nullptr);
    if (Play(move, CellOf(move, options.numbering)) && by &&
        by->kind == Token::kPlayer && !EqualsIgnoringCase(by->text, mover)) {
      Warn(move, "it is " + mover + "'s turn, so " + Quoted(move.text) +
                     " is played for " + mover);
    }
  }

  bool Play(const Token& move, const absl::StatusOr<Cell>& cell) {
    const absl::Status why =
        cell.ok() ? branch.game.Play(*cell) : cell.status();
    const bool renamed = cell.ok() && options.numbering == Numbering::kFromOne;
    if (!why.ok()) Ignore(move, why, renamed ? " (messages count from 0)" : "");
    if (why.ok() && branch.open && branch.index < kMaxSideLines) {
      file.side_lines[branch.index] = branch.game.moves();
    }
    return branch.last_move_played = why.ok();
  }

  // An unfinished game may have been resigned, and "*" claims nothing.
  void CheckResult(const Token& result) {
    const std::optional<Outcome> claim = ResultNamed(result.text);
    if (!claim || claim == Outcome::kUnfinished) return;
    if (first_claim.empty()) first_claim = result.text;
    const Position& last = branch.game.position();
    const bool over = last.finished();
    if (claim == (over ? last.outcome() : ResultNamed(first_claim))) return;
    Warn(result,
         "the result " + Quoted(result.text) + " contradicts " +
             (over ? "the moves: " + WhyFinished(last) : Quoted(first_claim)));
  }

  void CheckAnyMove() {
    std::string hint;
    if (first_four && !has_zero && options.numbering == Numbering::kFromZero) {
      // A caller that has no --lenient to offer has no --one-based either.
      const bool offer = options.near_misses != NearMisses::kRefuse;
      hint =
          "there is a 4 and no 0: if layer, row and column run from 1 to 4, ";
      hint += offer ? "use --one-based" : "take 1 from each";
      // First, since it explains the others, and so that no cap drops it.
      file.warnings.insert(file.warnings.begin(), {PlaceOf(*first_four), hint});
      file.more_warnings += file.warnings.size() > kMaxWarnings ? 1 : 0;
      file.warnings.resize(std::min(file.warnings.size(), kMaxWarnings));
    }
    if (started || !branch.game.moves().empty()) return;
    if (blamed) {
      Fail(blamed->first,
           absl::StrCat("no move was accepted; ", blamed->second.message(),
                        hint.empty() ? "" : "; ", hint));
    } else if (!options.is_game) {
      error.Update(ErrorAt(origin, "no move found, and no board"));
    }
  }

  Tokens rest;
  const Place& origin;
  const GameOptions& options;
  const bool listed;
  Branch branch;
  std::vector<Branch> outer = {};  // Those that `branch` is within.
  // Where every move is in parentheses, they may only group: "(000, 111)".
  const bool all_enclosed = !HasMoveOutsideParentheses(rest);
  bool only_groups =
      all_enclosed && CountLeft(Token::kOpen) != CountLeft(Token::kClose);
  std::vector<const Token*> groups = {};
  size_t moves_left = CountLeft(Token::kMove);
  bool started = listed;
  bool has_main_line = false;    // Whether a move was in it, legal or not.
  const Token* label = nullptr;  // The number or player of the next move.
  GameFile file = {};
  absl::Status error = {};
  // The rest serves only the messages.
  std::pair<int, bool> last_number = {-1, false};
  std::vector<const Token*> results = {};
  const Token* closing_result = nullptr;
  std::string_view first_claim = {};
  const Token* first_four = nullptr;
  bool has_zero = false;
  std::optional<std::pair<Token, absl::Status>> blamed = {};
};

}  // namespace

absl::StatusOr<GameFile> ReadGame(Tokens tokens, const Place& origin,
                                  const GameOptions& options,
                                  std::optional<Position> listed) {
  const Game game(listed.value_or(Position()));
  return GameReader{tokens, origin, options, listed.has_value(), {game}}.Read();
}

}  // namespace qubic

#include "engine/reading/move_list.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "engine/text.h"

namespace qubic {
namespace {

// The punctuation between two tokens, as a set.
enum Gap : unsigned { kComma = 1, kSemicolon = 2, kBracket = 4 };

struct Token {
  enum Kind { kEnd, kInteger, kCellWord, kMoveNumber, kPlayer, kOther };

  Kind kind = kEnd;
  std::string_view text;
  unsigned gap = 0;  // Before it.
  int value = 0;     // Of a kInteger, as a coordinate.
};

bool IsOneOf(char32_t c, std::u32string_view set) {
  return set.find(c) != std::u32string_view::npos;
}

std::string_view TakeWhile(std::string_view& text,
                           bool (*wanted)(unsigned char)) {
  const std::string_view taken =
      Between(text.begin(), std::find_if_not(text.begin(), text.end(), wanted));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view Spanning(std::string_view first, std::string_view last) {
  return Between(first.data(), last.data() + last.size());
}

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { Take(); }

  const Token& next() const { return next_; }

  Token Take() {
    const Token taken = next_;
    next_ = Token();
    SkipSeparators();
    const char* begin = rest_.data();
    if (!rest_.empty()) next_.kind = Scan(taken.kind);
    next_.text = Between(begin, rest_.data());
    return taken;
  }

 private:
  static bool IsSeparator(char32_t c) {
    return IsSpace(c) || IsOneOf(c, U",;()[]{}<>\"'\u2018\u2019\u201C\u201D");
  }

  void SkipSeparators() {
    for (std::string_view after = rest_; !after.empty(); rest_ = after) {
      const char32_t c = TakeCharacter(after);
      if (!IsSeparator(c)) return;
      if (c == ',') next_.gap |= kComma;
      if (c == ';') next_.gap |= kSemicolon;
      if (IsOneOf(c, U"()[]{}<>")) next_.gap |= kBracket;
      if (IsOneOf(c, U"()")) in_parentheses_ = c == '(';
    }
  }

  bool AtSeparator() const {
    std::string_view rest = rest_;
    return rest.empty() || IsSeparator(TakeCharacter(rest));
  }

  Token::Kind Scan(Token::Kind previous) {
    const Token::Kind kind = absl::ascii_isalpha(rest_.front())
                                 ? ScanPlayer()
                                 : ScanNumber(previous);
    while (kind == Token::kOther && !AtSeparator()) TakeCharacter(rest_);
    return kind;
  }

  Token::Kind ScanPlayer() {
    const std::string_view word = TakeWhile(rest_, absl::ascii_isalpha);
    if (word.size() != 1 || !IsOneOf(word[0], U"XxOo")) return Token::kOther;
    // Not the whole rest, which may be one long word.
    std::string_view after = rest_.substr(0, 32);
    if (rest_.starts_with(':')) {
      rest_.remove_prefix(1);
    } else if (EqualsIgnoringCase(TakeWord(after), "moves") &&
               EqualsIgnoringCase(TakeWord(after), "to")) {
      rest_.remove_prefix(after.data() - rest_.data());
    }
    return Token::kPlayer;
  }

  Token::Kind ScanNumber(Token::Kind previous) {
    std::string_view after_sign = rest_;
    const char32_t sign = TakeCharacter(after_sign);
    const bool negative = sign == '-' || IsTypographicDash(sign);
    const bool is_signed = negative || sign == '+';
    if (is_signed) rest_ = after_sign;
    const std::string_view digits = TakeWhile(rest_, absl::ascii_isdigit);
    if (digits.empty()) return Token::kOther;
    if (!is_signed && digits.size() <= 2 && TakeMoveNumberMark(previous)) {
      return Token::kMoveNumber;
    }
    if (!AtSeparator()) return Token::kOther;
    if (!is_signed && digits.size() == 3) {
      integers_ = 0;
      return Token::kCellWord;
    }
    for (const char digit : digits) {
      next_.value = std::min(10 * next_.value + (digit - '0'), kFarOff);
    }
    if (negative && next_.value != 0) next_.value = kFarOff;
    ++integers_;
    return Token::kInteger;
  }

  bool TakeMoveNumberMark(Token::Kind previous) {
    if (integers_ % 3 != 0 || previous == Token::kPlayer) return false;
    if (rest_.starts_with(')') && !in_parentheses_) {
      rest_.remove_prefix(1);
      return true;
    }
    const size_t length = std::min(rest_.find_first_not_of(".:"), rest_.size());
    std::string_view after = rest_.substr(length);
    // "1.000" is a numbered move, but "1.0" is a fraction and "1:30" a time.
    const size_t digits = TakeWhile(after, absl::ascii_isdigit).size();
    if (length == 0 || (digits != 0 && digits != 3)) return false;
    rest_.remove_prefix(length);
    return true;
  }

  std::string_view rest_;
  Token next_;
  int integers_ = 0;  // A move number cannot come inside a cell.
  bool in_parentheses_ = false;
};

// Sets the text of `move` to what was taken, also when that is no cell. With
// `even_gaps`, punctuation must not part the three, as in "0,0 1,1 2,2".
bool TakeCell(Tokens& tokens, bool even_gaps, WrittenMove& move) {
  const Token first = tokens.Take();
  move.text = first.text;
  if (first.kind == Token::kCellWord) {
    for (int i = 0; i < 3; ++i) move.coordinates[i] = first.text[i] - '0';
    return true;
  }
  if (first.kind != Token::kInteger) return false;
  move.coordinates[0] = first.value;
  const unsigned gap = tokens.next().gap;
  for (int i = 1; i < 3; ++i) {
    const Token& next = tokens.next();
    if (next.kind == Token::kOther) move.text = Spanning(first.text, next.text);
    if (next.kind != Token::kInteger) return false;
    if (even_gaps && (next.gap != gap || (gap & kBracket) != 0)) return false;
    move.coordinates[i] = next.value;
    move.text = Spanning(first.text, tokens.Take().text);
  }
  return true;
}

std::optional<std::string_view> ReadMoves(
    std::string_view line,
    const std::function<void(const WrittenMove&)>& visit) {
  if (const std::optional<WrittenMove> move = LoneMove(line)) {
    visit(*move);
    return std::nullopt;
  }
  Tokens tokens(line);
  int count = 0;
  do {
    const std::string_view first = tokens.next().text;
    WrittenMove move;
    if (tokens.next().kind == Token::kMoveNumber) tokens.Take();
    if (tokens.next().kind == Token::kPlayer) {
      const bool x = IsOneOf(tokens.Take().text[0], U"Xx");
      move.player = x ? Player::kX : Player::kO;
    }
    if (!TakeCell(tokens, /*even_gaps=*/true, move)) {
      // Only in a longer list does one part say more than the whole line.
      return Trimmed(count < 2 ? line : Spanning(first, move.text));
    }
    visit(move);
    ++count;
  } while (tokens.next().kind != Token::kEnd);
  return std::nullopt;
}

}  // namespace

std::optional<std::string_view> FaultInMoves(std::string_view line) {
  return ReadMoves(line, [](const WrittenMove&) {});
}

void ForEachMove(std::string_view line,
                 const std::function<void(const WrittenMove&)>& visit) {
  ReadMoves(line, visit);
}

std::optional<WrittenMove> LoneMove(std::string_view text) {
  Tokens tokens(text);
  const Token first = tokens.next();
  WrittenMove move;
  bool is_cell = TakeCell(tokens, /*even_gaps=*/false, move);
  // "1234" or "-303" was meant as a cell, and is off the board.
  if (first.kind == Token::kInteger && first.text == move.text &&
      first.text.size() >= 3) {
    move.coordinates.fill(kFarOff);
    is_cell = true;
  }
  if (!is_cell || tokens.next().kind != Token::kEnd) return std::nullopt;
  move.text = Trimmed(text);
  return move;
}

bool IsIntegers(std::string_view text) {
  Tokens tokens(text);
  do {
    const Token token = tokens.Take();
    if (token.kind != Token::kInteger && token.kind != Token::kCellWord) {
      return false;
    }
  } while (tokens.next().kind != Token::kEnd);
  return true;
}

absl::StatusOr<Cell> CellOf(const WrittenMove& move, Numbering numbering) {
  const int least = numbering == Numbering::kFromOne ? 1 : 0;
  Cell cell = 0;
  for (const int coordinate : move.coordinates) {
    if (coordinate < least || coordinate >= least + kSide) {
      return absl::InvalidArgumentError(
          Quoted(move.text) +
          " is off the board: layer, row and column run from " +
          (least == 0 ? "0 to 3" : "1 to 4"));
    }
    cell = kSide * cell + coordinate - least;
  }
  return cell;
}

absl::Status NotAMove(std::string_view text) {
  return absl::InvalidArgumentError(
      Quoted(text) +
      " is not a move: expected layer, row and column, such as 3 0 3");
}

}  // namespace qubic

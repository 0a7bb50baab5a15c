#include "engine/formats/move_list.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

// The punctuation between two tokens, as a set.
enum Gap : unsigned { kComma = 1, kSemicolon = 2, kBracket = 4 };

// Stands for any number of more than two digits.
constexpr int kHuge = 100;

struct Token {
  enum Kind {
    kEnd,
    kInteger,
    kCellWord,
    kMoveNumber,
    kPlayer,
    kPraise,  // Or blame: "!", "?!", "$2".
    kResult,
    kOther,
  };

  Kind kind = kEnd;
  std::string_view text;
  unsigned gap = 0;             // Before it,
  std::string_view separators;  // and the same as text.
  int value = 0;  // Of a kInteger or kMoveNumber; kHuge if negative too.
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
    const char* gap = rest_.data();
    SkipSeparators();
    const char* begin = rest_.data();
    next_.separators = Between(gap, begin);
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

  bool AtEndOfCell() const {
    return AtSeparator() || IsOneOf(rest_.front(), U"!?");
  }

  // Takes the text up to the next separator if it is a result or praise.
  std::optional<Token::Kind> ScanRemark() {
    const std::string_view start = rest_;
    while (!AtSeparator() && start.size() - rest_.size() < 16) {
      TakeCharacter(rest_);
    }
    const std::string_view word = Between(start.data(), rest_.data());
    if (ResultNamed(word).has_value()) return Token::kResult;
    if (word.find_first_not_of("!?") == word.npos ||
        (word.size() > 1 && word[0] == '$' &&
         word.find_first_not_of("0123456789", 1) == word.npos)) {
      return Token::kPraise;
    }
    rest_ = start;
    return std::nullopt;
  }

  Token::Kind Scan(Token::Kind previous) {
    if (const std::optional<Token::Kind> remark = ScanRemark()) return *remark;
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
    for (const char digit : digits) {
      next_.value = std::min(10 * next_.value + (digit - '0'), kHuge);
    }
    if (!is_signed && digits.size() <= 2 && TakeMoveNumberMark(previous)) {
      return Token::kMoveNumber;
    }
    if (!AtEndOfCell()) return Token::kOther;
    if (!is_signed && digits.size() == 3) {
      integers_ = 0;
      return Token::kCellWord;
    }
    if (negative && next_.value != 0) next_.value = kHuge;
    ++integers_;
    return Token::kInteger;
  }

  bool TakeMoveNumberMark(Token::Kind previous) {
    if (integers_ % 3 != 0 || previous == Token::kPlayer) return false;
    if (rest_.starts_with(')') && !in_parentheses_) {
      rest_.remove_prefix(1);
      return true;
    }
    size_t length = std::min(rest_.find_first_not_of(".:"), rest_.size());
    for (const std::string_view dots : {"\u2026", ". ...", ". \u2026"}) {
      if (rest_.starts_with(dots)) length = dots.size();
    }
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
  move.coordinates[0] = std::min(first.value, kFarOff);
  const unsigned gap = tokens.next().gap;
  for (int i = 1; i < 3; ++i) {
    const Token& next = tokens.next();
    if (next.kind == Token::kOther) move.text = Spanning(first.text, next.text);
    if (next.kind != Token::kInteger) return false;
    if (even_gaps && (next.gap != gap || (gap & kBracket) != 0)) return false;
    move.coordinates[i] = std::min(next.value, kFarOff);
    move.text = Spanning(first.text, tokens.Take().text);
  }
  return true;
}

class LineReader {
 public:
  LineReader(std::string_view line,
             const std::function<void(const WrittenMove&)>& visit,
             const std::function<void(const Sign&)>& visit_sign,
             bool cells_are_enclosed = false)
      : line_(line),
        tokens_(line),
        visit_(visit),
        visit_sign_(visit_sign),
        cells_are_enclosed_(cells_are_enclosed) {}

  // Returns the fault.
  std::optional<std::string_view> Read() {
    for (int count = 0; !At(Token::kEnd); ++count) {
      const std::string_view first = tokens_.next().text;
      WrittenMove move;
      move.text = first;
      if (!TakeItem(/*after_move=*/count > 0, move)) {
        // Only in a longer list does one part say more than the whole line.
        return Trimmed(count < 2 ? line_ : Spanning(first, move.text));
      }
    }
    Take();
    return std::nullopt;
  }

 private:
  bool At(Token::Kind kind) const { return tokens_.next().kind == kind; }

  // What lies before the next token, less the last cell's own parenthesis.
  std::string_view TakeSeparators() {
    const std::string_view text = tokens_.next().separators;
    return std::exchange(cell_is_open_, false) ? text.substr(text.find(')') + 1)
                                               : text;
  }

  void VisitParentheses(std::string_view text) const {
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '(') visit_sign_({Sign::kOpen, text.substr(i, 1)});
      if (text[i] == ')') visit_sign_({Sign::kClose, text.substr(i, 1)});
    }
  }

  Token Take() {
    VisitParentheses(TakeSeparators());
    return tokens_.Take();
  }

  bool TakeItem(bool after_move, WrittenMove& move) {
    if (At(Token::kResult)) {
      visit_sign_({Sign::kResult, Take().text});
      return At(Token::kEnd) || tokens_.next().separators.find(')') != kNone;
    }
    const bool labelled = At(Token::kMoveNumber) || At(Token::kPlayer);
    if (At(Token::kMoveNumber)) {
      const Token number = Take();
      const bool resumed =
          number.text.ends_with("..") || number.text.ends_with("\u2026");
      visit_sign_({resumed ? Sign::kResumedNumber : Sign::kNumber, number.text,
                   number.value});
      // A long game may be wrapped between a number and its move.
      if (after_move && At(Token::kEnd)) return true;
    }
    if (At(Token::kPlayer)) {
      move.player = IsOneOf(Take().text[0], U"Xx") ? Player::kX : Player::kO;
    }
    const std::string_view before = TakeSeparators();
    if (!TakeCell(tokens_, /*even_gaps=*/true, move)) return false;
    VisitCell(before, labelled, move);
    while (At(Token::kPraise)) Take();
    return true;
  }

  void VisitCell(std::string_view before, bool labelled, WrittenMove& move) {
    const std::string_view after = tokens_.next().separators;
    const size_t open = before.find_last_of("()");
    const size_t close = after.find_first_of("()");
    if (open != kNone && before[open] == '(' && close != kNone &&
        after[close] == ')') {
      move.enclosed = true;
      cell_is_open_ = cells_are_enclosed_ || labelled ||
                      move.text.find_first_of(",;") != kNone;
      if (!cell_is_open_ && move.text.size() > 3 &&
          before.data() == line_.data() && At(Token::kEnd)) {
        cell_is_open_ = move.alone_in_parentheses = true;
      }
    }
    VisitParentheses(cell_is_open_ ? before.substr(0, open) : before);
    visit_(move);
  }

  static constexpr size_t kNone = std::string_view::npos;

  std::string_view line_;
  Tokens tokens_;
  const std::function<void(const WrittenMove&)>& visit_;
  const std::function<void(const Sign&)>& visit_sign_;
  bool cells_are_enclosed_;
  bool cell_is_open_ = false;  // The next ')' is the last cell's own.
};

std::optional<std::string_view> FaultInList(std::string_view line) {
  return LineReader(
             line, [](const WrittenMove&) {}, [](const Sign&) {})
      .Read();
}

}  // namespace

std::optional<std::string_view> FaultInMoves(std::string_view line) {
  return LoneMove(line).has_value() ? std::nullopt : FaultInList(line);
}

void ForEachMove(std::string_view line,
                 const std::function<void(const WrittenMove&)>& visit,
                 const std::function<void(const Sign&)>& visit_sign,
                 bool cells_are_enclosed) {
  // A lone move may be punctuated in any way, and is quoted whole.
  const std::optional<WrittenMove> lone = LoneMove(line);
  if (lone.has_value() && FaultInList(line).has_value()) return visit(*lone);
  const auto visit_move = [&](WrittenMove move) {
    if (lone.has_value()) move.text = lone->text;
    visit(move);
  };
  LineReader(line, visit_move, visit_sign, cells_are_enclosed).Read();
}

std::optional<Outcome> ResultNamed(std::string_view word) {
  std::u32string text;
  while (!word.empty()) {
    const char32_t c = TakeCharacter(word);
    text += IsTypographicDash(c) ? U'-' : c;
  }
  if (text == U"1-0") return Outcome::kXWins;
  if (text == U"0-1") return Outcome::kOWins;
  if (text == U"1/2-1/2" || text == U"\u00BD-\u00BD") return Outcome::kDraw;
  if (text == U"*") return Outcome::kUnfinished;
  return std::nullopt;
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

void CellNumberDetector::Add(std::string_view line) {
  CellNumberDetector with_line = *this;
  Tokens tokens(line);
  for (int run = 0; tokens.next().kind != Token::kEnd;) {
    const Token token = tokens.Take();
    if (token.kind == Token::kOther) return;
    if (token.kind == Token::kCellWord ||
        (token.kind == Token::kInteger && token.value >= kCellCount)) {
      with_line.ruled_out_ = true;
    } else if (token.kind == Token::kInteger) {
      with_line.seen_ |= Bit(token.value);
      ++with_line.count_;
      ++run;
    }
    const Token& next = tokens.next();
    if (run > 0 &&
        (next.kind != Token::kInteger || (next.gap & kBracket) != 0)) {
      if (std::exchange(run, 0) != 3) with_line.in_threes_ = false;
    }
  }
  *this = with_line;
}

// Layers, rows and columns soon repeat, and the cells of a game do not. Numbers
// that come in threes need stronger signs, since a move may be off the board.
bool CellNumberDetector::detected() const {
  const int least_large = in_threes_ ? 10 : kSide + 1;
  const int most_repeats = in_threes_ ? 0 : count_ / 4;
  return !ruled_out_ && (seen_ >> least_large) != 0 &&
         count_ - Count(seen_) <= most_repeats;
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

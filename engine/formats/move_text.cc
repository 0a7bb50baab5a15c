// The grammar of moves, over the tokens of a line.
#include "engine/move_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/formats/tokens.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

bool IsApart(const Token& token) { return token.kind > Token::kOther; }

// Whether `tokens` begin with `count` integers that no punctuation groups, as
// it does in "0,0 1,1".
bool BeginWithRun(Tokens tokens, size_t count, bool any_gaps = false) {
  const auto gap_after = [&](size_t i) {
    return Trimmed(Between(tokens[i].text.data() + tokens[i].text.size(),
                           tokens[i + 1].text.data()));
  };
  for (size_t i = 0; i < count; ++i) {
    if (!IsAt(tokens, i, Token::kInteger)) return false;
    if (i == 0 || any_gaps) continue;
    if (gap_after(i - 1) != gap_after(0) || HasAnyOf(gap_after(0), "[]{}<>"))
      return false;
  }
  return true;
}

// Layers, rows and columns soon repeat, and the cells of a game do not.
bool AreCellNumbers(Tokens words, int least_large) {
  Bitboard seen = 0;
  for (const Token& word : words) {
    const int value = word.kind == Token::kMove ? -1 : ValueOf(word.text);
    if (value < 0 || value >= kCellCount) return false;
    seen |= Bit(value);
  }
  const size_t repeats = words.size() - Count(seen);
  return repeats <= words.size() / 8 && seen >> least_large != 0;
}

// Whether `line` is like "[0, 3, 1, 2, 3, 2]", which may be two moves or six.
bool IsFlatList(Tokens line) {
  const std::string_view text = Trimmed(line[0].line->text);
  return (text.starts_with('[') && BeginWithRun(line, 4)) ||
         (text.starts_with('(') && BeginWithRun(line.subspan(1), 4));
}

bool MayFollow(Token::Kind last, Token::Kind kind) {
  if (kind == Token::kOther || kind == Token::kInteger ||
      last == Token::kResult)
    return false;
  if (kind == Token::kPraise) return last == Token::kMove || last == kind;
  return kind == Token::kMove ||
         (last != Token::kPlayer &&
          (last != Token::kNumber || kind == Token::kPlayer));
}

// Appends the tokens up to the one that breaks the grammar, and returns that.
const Token* AppendLine(Tokens line, std::vector<Token>& grouped) {
  // A line's only three integers are a move, however they are punctuated.
  const bool lone =
      std::ranges::count(line, Token::kInteger, &Token::kind) == 3;
  Token::Kind last = Token::kStart;
  for (size_t i = 0; i < line.size(); ++i) {
    Token token = line[i];
    if (BeginWithRun(line.subspan(i), 3, /*any_gaps=*/lone)) {
      i += 2;
      token = {Token::kMove, Spanning(token.text, line[i].text), token.line};
    }
    if (!IsApart(token) && !MayFollow(last, token.kind)) return &line[i];
    // A side line may have a result of its own.
    if (token.kind == Token::kClose && last == Token::kResult)
      last = Token::kMove;
    if (!IsApart(token)) last = token.kind;
    grouped.push_back(token);
  }
  // A long game may be wrapped between a number and its move.
  const bool dangles =
      last == Token::kPlayer || (last == Token::kNumber && line.size() == 1);
  return dangles ? &line.back() : nullptr;
}

}  // namespace

std::vector<Token> GroupMoves(Tokens tokens) {
  std::vector<Token> grouped;
  std::vector<Token> numerals;  // But for those in titles.
  while (!tokens.empty()) {
    const auto next = std::ranges::find_if(tokens, [&](const Token& token) {
      return token.line != tokens[0].line;
    });
    const Tokens line = tokens.first(next - tokens.begin());
    tokens = tokens.subspan(line.size());
    if ((numerals.empty() && IsFlatList(line)) ||
        (line.size() > 3 && AreCellNumbers(line, 10))) {
      return {{Token::kCellNumbers, line[0].text, line[0].line}};
    }
    if (std::ranges::count(line, Token::kOther, &Token::kind) == 0) {
      std::copy_if(
          line.begin(), line.end(), std::back_inserter(numerals),
          [](const Token& token) { return token.kind <= Token::kMove; });
    }
    const size_t before = grouped.size();
    const Token* fault = AppendLine(line, grouped);
    if (fault == nullptr) continue;
    // Parentheses stay, lest a slip turn a side line into the game.
    grouped.resize(before);
    std::copy_if(line.begin(), line.end(), std::back_inserter(grouped),
                 IsApart);
    // Only far into a line does one word say more than the whole.
    Token blamed{Token::kOther, fault->text, fault->line};
    if ((fault - line.data() < 2 || fault->kind != Token::kOther) &&
        line[0].kind <= Token::kClose && line.back().kind != Token::kLink) {
      blamed.text = Spanning(line[0].text, line.back().text);
    }
    grouped.push_back(blamed);
  }
  if (AreCellNumbers(numerals, numerals.size() > 3 ? 5 : 10))
    grouped.insert(grouped.begin(),
                   {Token::kCellNumbers, numerals[0].text, numerals[0].line});
  return grouped;
}

std::array<int, 3> Coordinates(const Token& move) {
  const std::string_view text = move.text;
  if (text.size() == 3) return {text[0] - '0', text[1] - '0', text[2] - '0'};
  const std::vector<std::string_view> words = Words(text, IsSeparator);
  if (words.size() != 3) return {-1, -1, -1};  // A comment is inside it.
  return {ValueOf(words[0]), ValueOf(words[1]), ValueOf(words[2])};
}

absl::StatusOr<Cell> CellOf(const Token& move, Numbering numbering) {
  const int least = numbering == Numbering::kFromOne ? 1 : 0;
  Cell cell = 0;
  for (const int coordinate : Coordinates(move)) {
    if (coordinate < least || coordinate >= least + kSide) {
      return absl::OutOfRangeError(
          absl::StrCat(Quoted(move.text),
                       " is off the board: layer, row and column run from ",
                       least, " to ", least + 3));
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

absl::StatusOr<Cell> ParseMove(std::string_view text) {
  const TextLine line{1, std::string(text)};
  std::vector<Token> tokens = Tokenize({&line, 1});
  std::erase_if(tokens, IsApart);
  std::vector<Token> moves;
  if (!LooksLikeMove(text) || AppendLine(tokens, moves) != nullptr ||
      moves.size() != 1)
    return NotAMove(Trimmed(text));
  return CellOf(moves[0], Numbering::kFromZero);
}

bool LooksLikeMove(std::string_view text) {
  const bool has_digit = HasDigit(text);
  TakeWhile(text, [](char32_t c) {
    return IsSeparator(c) || c == '+' || c == '-' || (c >= '0' && c <= '9');
  });
  return has_digit && text.empty();
}

std::string SpacedCellName(Cell cell) {
  return absl::StrCat(LayerOf(cell), " ", RowOf(cell), " ", ColumnOf(cell));
}

std::vector<std::string> CellNames(const std::vector<Cell>& cells) {
  std::vector<std::string> names(cells.size());
  std::transform(cells.begin(), cells.end(), names.begin(), CellName);
  return names;
}

std::vector<std::string> CellNames(Bitboard cells) {
  std::vector<std::string> names;
  for (const Cell cell : CellsOf(cells)) names.push_back(CellName(cell));
  return names;
}

}  // namespace qubic

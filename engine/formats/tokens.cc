#include "engine/formats/tokens.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/formats/board_file.h"
#include "engine/formats/words.h"

namespace qubic {
namespace {

bool IsDigit(char32_t c) { return c >= '0' && c <= '9'; }
bool IsLetter(char32_t c) { return c < 0x80 && absl::ascii_isalpha(c); }
bool IsPraise(char32_t c) { return c == '!' || c == '?'; }
bool IsNumberMark(char32_t c) { return c == '.' || c == ':' || c == 0x2026; }
bool IsInWord(char32_t c) { return !IsSeparator(c) && c != '#'; }
bool IsInTagName(char32_t c) { return IsInWord(c) || c == ' '; }

Token::Kind KindOfWord(std::string_view word) {
  if (ResultNamed(word).has_value()) return Token::kResult;
  if (std::ranges::all_of(word, IsPraise)) return Token::kPraise;
  const std::string_view sign = word.substr(0, IsDigit(word[0]) ? 0 : 1);
  word.remove_prefix(sign.size());
  if (word.empty() || !std::ranges::all_of(word, IsDigit)) return Token::kOther;
  if (sign.empty()) return word.size() == 3 ? Token::kMove : Token::kInteger;
  if (sign == "$") return Token::kPraise;
  return sign == "+" || sign == "-" ? Token::kInteger : Token::kOther;
}

// Braces hold a comment, unless they hold a cell with commas: "{3, 0, 3}".
bool BeginsComment(std::string_view text) {
  if (!text.starts_with('{')) return false;
  text = text.substr(0, text.substr(0, 32).find('}') + 1);
  if (!LooksLikeMove(text) || std::ranges::count(text, ',') != 2) return true;
  return absl::IsInvalidArgument(
      ParseMove(text.substr(text.rfind('{') + 1)).status());
}

// Takes the lines in order, since a comment may span several.
struct Tokenizer {
  void Add(const TextLine& next) {
    line = &next;
    rest = next.text;
    integers = 0;
    in_parentheses = false;
    for (bool begun = false; !rest.empty();) {
      if (depth > 0 || BeginsComment(rest)) {
        if (depth == 0)
          comment = {Token::kUnendedComment, rest.substr(0, 1), line};
        const char32_t c = TakeCharacter(rest);
        depth += (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0);
      } else if (rest[0] == '#') {
        if (!TakeLink(begun)) return;
      } else if (TakeWhile(rest, IsSpace).empty() && (begun || !TakeTag())) {
        if (std::exchange(begun, true) || !TakePosition()) TakeToken();
      }
    }
  }

  void Emit(Token::Kind kind, std::string_view text) {
    tokens.push_back({kind, text, line});
  }

  bool TakeTag() {
    std::string_view text = rest;
    if (TakeCharacter(text) != '[') return false;
    const std::string_view name = Trimmed(TakeWhile(text, IsInTagName));
    if (std::ranges::none_of(name.substr(0, 1), IsLetter) ||
        Words(name).size() > 1)
      return false;
    if (text.empty() || !IsQuotationMark(TakeCharacter(text))) return false;
    for (const char* begin = text.data(); !text.empty();) {
      const std::string_view value = Between(begin, text.data());
      const char32_t c = TakeCharacter(text);
      if (c == '\\' && !text.empty()) TakeCharacter(text);
      if (IsQuotationMark(c)) TakeWhile(text, IsSpace);
      if (!IsQuotationMark(c) || !text.starts_with(']')) continue;
      if (IsSide(name) && LooksLikeMove(value)) break;  // As in [X "303"].
      Emit(Token::kTagName, name);
      Emit(Token::kTagValue, value);
      rest = text.substr(1);
      return true;
    }
    return false;
  }

  // Spaces mean nothing in a position, so it runs up to the line's comment.
  bool TakePosition() {
    std::string_view text = rest.substr(0, rest.find_first_of("#{"));
    const size_t length = text.size();
    // An address, or a ruled title with a date, has digits.
    const bool is_position =
        IsStartpos(Trimmed(text)) ||
        (LooksLikeNotation(text) && !HasAnyOf(text, ":") &&
         (std::ranges::count(text, '/') == 3 || !HasAnyOf(text, "123456789")));
    if (std::string_view after = text;
        EqualsIgnoringCase(TakeWord(after), "start")) {
      Emit(Token::kStart, Between(text.data(), after.data()));
      text = after;
    } else if (!is_position) {
      return false;
    }
    if (!Trimmed(text).empty()) Emit(Token::kPosition, Trimmed(text));
    rest.remove_prefix(length);
    return true;
  }

  // A '#' begins a link at the line's beginning, or at the end of an address.
  bool TakeLink(bool begun) {
    std::string_view after = rest.substr(1);
    const std::string_view link = TakeWhile(after, IsInWord);
    const bool has_address =
        !tokens.empty() && tokens.back().kind == Token::kOther &&
        tokens.back().text.data() + tokens.back().text.size() == rest.data();
    const bool has_game =
        link.find("moves=") != link.npos || link.find("start=") != link.npos;
    if (!has_game || (begun && !has_address)) return false;
    if (has_address) tokens.pop_back();
    Emit(Token::kLink, link);
    rest = after;
    return true;
  }

  void TakeToken() {
    const std::string_view here = rest;
    if (const char32_t c = TakeCharacter(rest); !IsInWord(c)) {
      if (c != '(' && c != ')') return;
      in_parentheses = c == '(';
      return Emit(c == '(' ? Token::kOpen : Token::kClose, here.substr(0, 1));
    }
    if (rest = here; TakeNumber())
      return Emit(Token::kNumber, Between(here.data(), rest.data()));
    if (rest = here; TakePlayer())
      return Emit(Token::kPlayer, here.substr(0, 1));
    rest = here;
    const std::string_view digits = TakeWhile(rest, IsDigit);
    if (digits.empty() || rest.empty() || !IsPraise(rest[0]))
      TakeWhile(rest, IsInWord);
    const std::string_view word = Between(here.data(), rest.data());
    Emit(KindOfWord(word), word);
    if (tokens.back().kind == Token::kInteger) ++integers;
  }

  bool TakeNumber() {
    const size_t digits = TakeWhile(rest, IsDigit).size();
    if (digits == 0 || digits > 2 || integers % 3 != 0) return false;
    if (rest.starts_with(')') && !in_parentheses)
      return TakeCharacter(rest) != 0;
    if (TakeWhile(rest, IsNumberMark).empty()) return false;
    if (rest.starts_with(" ...")) rest.remove_prefix(4);
    // "1.000" is a numbered move, but "1.0" is a fraction and "1:30" a time.
    std::string_view after = rest;
    const size_t more = TakeWhile(after, IsDigit).size();
    return more == 0 || more == 3;
  }

  bool TakePlayer() {
    if (!IsSide(TakeWhile(rest, IsLetter))) return false;
    if (rest.starts_with(':')) rest.remove_prefix(1);
    std::string_view after = rest.substr(0, 32);  // The rest may be one word.
    if (EqualsIgnoringCase(TakeWord(after), "moves") &&
        EqualsIgnoringCase(TakeWord(after), "to")) {
      rest.remove_prefix(after.data() - rest.data());
    }
    return true;
  }

  std::vector<Token> tokens;
  const TextLine* line = nullptr;
  std::string_view rest;
  int depth = 0;    // Of comments,
  Token comment{};  // and where the outermost began.
  // These tell the move number "2)" from the end of "(3 0 2)".
  int integers = 0;
  bool in_parentheses = false;
};

}  // namespace

std::vector<Token> Tokenize(std::span<const TextLine> lines) {
  Tokenizer tokenizer;
  for (const TextLine& line : lines) tokenizer.Add(line);
  if (tokenizer.depth > 0) tokenizer.tokens.push_back(tokenizer.comment);
  return std::move(tokenizer.tokens);
}

std::optional<Outcome> ResultNamed(std::string_view word) {
  std::u32string text = Characters(word);
  std::replace_if(text.begin(), text.end(), IsTypographicDash, U'-');
  if (text == U"1-0") return Outcome::kXWins;
  if (text == U"0-1") return Outcome::kOWins;
  if (text == U"1/2-1/2" || text == U"\u00BD-\u00BD") return Outcome::kDraw;
  if (text == U"*") return Outcome::kUnfinished;
  return std::nullopt;
}

}  // namespace qubic

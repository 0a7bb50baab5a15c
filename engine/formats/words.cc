#include "engine/formats/words.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace qubic {

std::string_view WithoutComment(std::string_view text) {
  return text.substr(0, text.find('#'));
}

std::string_view TakeWord(std::string_view& text,
                          bool (*parts_words)(char32_t)) {
  TakeWhile(text, parts_words);
  const std::string_view word =
      TakeWhile(text, [&](char32_t c) { return !parts_words(c); });
  if (!text.empty()) TakeCharacter(text);
  return word;
}

std::vector<std::string_view> Words(std::string_view text,
                                    bool (*parts_words)(char32_t)) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = TakeWord(text, parts_words);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

std::string_view Trimmed(std::string_view text) {
  TakeWhile(text, IsSpace);
  const char* begin = text.data();
  const char* end = begin;
  while (!text.empty()) {
    if (!IsSpace(TakeCharacter(text))) end = text.data();
  }
  return Between(begin, end);
}

int ColumnIn(std::string_view line, std::string_view part) {
  int column = 1;
  for (line = Between(line.data(), part.data()); !line.empty(); ++column)
    TakeCharacter(line);
  return column;
}

int ValueOf(std::string_view word) {
  int value = 0;
  return absl::SimpleAtoi({word.data(), word.size()}, &value) ? value : -1;
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

}  // namespace qubic

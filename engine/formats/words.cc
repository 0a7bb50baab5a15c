#include "engine/formats/words.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "engine/formats/characters.h"

namespace qubic {

std::string_view WithoutComment(std::string_view text) {
  return text.substr(0, text.find('#'));
}

std::string_view TakeWord(std::string_view& text) {
  const char* begin = text.data();
  const char* end = begin;
  while (!text.empty()) {
    if (!IsSpace(TakeCharacter(text))) {
      end = text.data();
    } else if (begin == end) {
      begin = end = text.data();
    } else {
      break;
    }
  }
  return Between(begin, end);
}

std::vector<std::string_view> Words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = TakeWord(text);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

std::string_view Trimmed(std::string_view text) {
  std::string_view rest = text;
  std::string_view trimmed = TakeWord(rest);
  if (trimmed.empty()) return text.substr(0, 0);
  while (!rest.empty()) {
    const std::string_view word = TakeWord(rest);
    if (!word.empty())
      trimmed = Between(trimmed.data(), word.data() + word.size());
  }
  return trimmed;
}

int ColumnIn(std::string_view line, std::string_view part) {
  int column = 1;
  for (std::string_view before = Between(line.data(), part.data());
       !before.empty(); ++column) {
    TakeCharacter(before);
  }
  return column;
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) {
    return absl::ascii_tolower(x) == absl::ascii_tolower(y);
  });
}

}  // namespace qubic

// The parts of a line: its words, its comment, and their columns.
#ifndef QUBIC_ENGINE_FORMATS_WORDS_H_
#define QUBIC_ENGINE_FORMATS_WORDS_H_

#include <string_view>
#include <vector>

namespace qubic {

// Emscripten's string_view has no such constructor.
inline std::string_view Between(const char* begin, const char* end) {
  return {begin, static_cast<size_t>(end - begin)};
}

// `text` up to its first '#'.
std::string_view WithoutComment(std::string_view text);

// The words of `text`, as views into it.
std::vector<std::string_view> Words(std::string_view text);
// Removes the first of those from `text`. It is empty if there is none.
std::string_view TakeWord(std::string_view& text);

// `text` from its first word to its last.
std::string_view Trimmed(std::string_view text);

// The column at which `part`, a view into `line`, begins.
int ColumnIn(std::string_view line, std::string_view part);

bool EqualsIgnoringCase(std::string_view a, std::string_view b);

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_WORDS_H_

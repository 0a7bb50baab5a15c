// Which form a position file has.
#ifndef QUBIC_ENGINE_FORMATS_FILE_FORM_H_
#define QUBIC_ENGINE_FORMATS_FILE_FORM_H_

#include <optional>
#include <string_view>

namespace qubic {

enum class FileForm { kEmpty, kNotText, kBoard, kNotation, kMoves, kLink };

FileForm FormOf(std::string_view bytes);

// These take a line without its comment.

// Also the empty row of a spreadsheet.
bool IsBlankLine(std::string_view text);
bool LooksLikeNotation(std::string_view text);
// The protocol's word for the empty board.
bool IsStartpos(std::string_view text);
// What follows the word `start`, if the line begins with it.
std::optional<std::string_view> AfterStart(std::string_view text);

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_FILE_FORM_H_

// The text of the book and of the opening table: a sorted line for each
// position, searched as it is, so that it takes no time to load.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/cell.h"
#include "engine/position.h"
#include "engine/symmetry.h"

namespace qubic {

inline constexpr std::string_view kCellDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

// kNoCell if it is no such digit.
inline Cell CellOfDigit(char digit) {
  return static_cast<Cell>(kCellDigits.find(digit));
}

// Colours do not matter: X stands for the mover.
inline CanonicalForm KeyForm(const Position& position) {
  return Canonical({position.own(), position.other(), Player::kX});
}

// A line up to and including its colon.
inline std::string KeyOf(const Position& canonical) {
  std::string key;
  for (const Bitboard marks : {canonical.own(), canonical.other()}) {
    for (const Cell cell : CellsOf(marks)) key += kCellDigits[cell];
  }
  return key + ':';
}

// Takes the first line off `text`.
inline std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// The start of the line that gives `move` for `position`.
inline std::string KeyAndMove(const Position& position, Cell move) {
  const CanonicalForm form = KeyForm(position);
  return KeyOf(form.position) + kCellDigits[MapCell(form.symmetry, move)];
}

// The move that `lines` give for `position`, or kNoCell, and what follows it on
// its line.
inline std::pair<Cell, std::string_view> FindMove(std::string_view lines,
                                                  const Position& position) {
  const CanonicalForm form = KeyForm(position);
  const std::string key = KeyOf(form.position);
  while (!lines.empty()) {
    // With no line end before the middle, npos + 1 is the range's start.
    const size_t start = lines.substr(0, lines.size() / 2).rfind('\n') + 1;
    std::string_view rest = lines.substr(start);
    const std::string_view line = TakeLine(rest);
    if (line.starts_with(key) && line.size() > key.size()) {
      const Cell move = CellOfDigit(line[key.size()]);
      if (move == kNoCell) break;
      return {UnmapCell(form.symmetry, move), line.substr(key.size() + 1)};
    }
    lines = line < key ? rest : lines.substr(0, start);
  }
  return {kNoCell, ""};
}

inline std::string SortedText(std::string_view header,
                              std::vector<std::string> lines) {
  std::sort(lines.begin(), lines.end());
  std::string text(header);
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace qubic

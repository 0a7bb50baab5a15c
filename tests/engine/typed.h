// Reads a text as a position file, for the tests of the readers.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/game_file.h"
#include "engine/position_list.h"
#include "tests/support/paths.h"

namespace qubic::test {

struct Reading {
  Game game;
  std::string moves;
  std::string error;
  std::vector<std::string> warnings;
};

inline Reading Typed(
    const std::string& text,
    NearMisses near_misses = NearMisses::kRefuseAndOfferLenient,
    Numbering numbering = Numbering::kFromZero) {
  const auto file = ParseGameFile(text, "f", {near_misses, numbering});
  Reading reading;
  if (!file.ok()) {
    reading.error = ErrorText(file.status());
    return reading;
  }
  reading.game = file->game;
  reading.moves = absl::StrJoin(CellNames(file->game.moves()), " ");
  for (const Warning& warning : file->warnings) {
    reading.warnings.push_back(warning.ToString());
  }
  return reading;
}

inline Reading Lenient(const std::string& text) {
  return Typed(text, NearMisses::kAccept);
}

// A list as it is read: positions in one-line notation, errors and warnings.
inline std::vector<std::string> Listed(const std::string& text,
                                       bool bare_moves = false) {
  std::vector<std::string> lines;
  const auto take = [&](const ListEntry& entry) {
    lines.push_back(entry.listed.ok() ? ToNotation(entry.listed->position)
                                      : ErrorText(entry.listed.status()));
    return true;
  };
  const auto warn = [&](const Warning& warning) {
    lines.push_back(warning.ToString());
  };
  ParseList(text, "f", {.take = take, .warn = warn, .bare_moves = bare_moves});
  return lines;
}

// An input that an earlier reader took for something else.
inline std::string Misread(const std::string& name) {
  return Contents(SourcePath("tests/engine/inputs/" + name));
}

inline std::string Input(const std::string& name) {
  return Contents(SourcePath("tests/engine/inputs/" + name + ".txt"));
}

inline std::string Repeated(const std::string& text, int count) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

}  // namespace qubic::test

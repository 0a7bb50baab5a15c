// Whether what a program printed is right, and if not, what is wrong with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/commands/mark/cases.h"
#include "tools/cli/commands/mark/run.h"

namespace qubic::mark {

struct Answer {
  Bitboard x = 0;
  Bitboard o = 0;
  Bitboard shown = 0;  // The stars, or the capitals.
  bool draw = false;

  bool operator==(const Answer&) const = default;
};

struct Result {
  Verdict verdict = Verdict::kUnmarked;
  std::optional<Answer> answer = {};  // If it ended, and printed a board.
  std::string text = {};              // The feedback on a failure.
};

// Nothing for an illegal board.
std::optional<Answer> RightAnswer(const Case& one);

// The lines that give `cell` its star or capital. A fork needs two of them.
std::vector<Bitboard> LinesBehind(const Case& one, Cell cell);

// "000 111 222 333", and "the lines 000 001 002 003 and 000 111 222 333".
std::string CellsText(Bitboard cells);
std::string LinesText(const std::vector<Bitboard>& lines);

Result Judge(const Case& one, const Transcript& run);

}  // namespace qubic::mark

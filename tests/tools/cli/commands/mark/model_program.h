// A student's solution of both exercises, into which bugs can be planted. It
// reads a case's text and prints text, and shares no rule with the product.
#pragma once

#include <array>
#include <bit>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/naive.h"

namespace qubic::mark_test {

using Cells = std::array<int, 4>;

inline std::vector<Cells> RealLines() {
  std::vector<Cells> lines;
  for (const test::NaiveLine& line : test::NaiveLines()) {
    lines.push_back(
        {line[0].cell(), line[1].cell(), line[2].cell(), line[3].cell()});
  }
  return lines;
}

enum class Bug {
  kNone,
  kAlwaysX,
  kAlwaysO,
  kSwapsMover,
  kFirstStarOnly,
  kThreatIsFork,
  kWinIsFork,
  kFixedColumns,
  kIllegalIsEmpty,
  kIllegalIsSkipped,
  kOnlyXWins,
  kOnlyOWins,
  kNoDraw,
  kNoCapitals,
  kTakesFour,
  kTakesMinusOne,
  kOverwrites,
  kLosesTurn,
  kPlaysOn,
  kCountsLines,
};

struct ModelProgram {
  Bug bug = Bug::kNone;
  std::vector<Cells> lines = RealLines();
  // For each of the first lines, the places at which a gap is overlooked.
  std::vector<unsigned> blind_gaps = {};
  int careless_axis = -1;  // The only one with a bug at the edge, if any.

  std::string Answer(const std::string& file, const std::string& query) const {
    const std::string text = Squeezed(file);
    if (text.size() != 65 || (bug != Bug::kIllegalIsEmpty &&
                              text.find_first_not_of("XO-") != text.npos)) {
      return "That is no board.\n";
    }
    const auto place = [](int cell) {
      return cell / 4 % 4 * 16 + cell / 16 * 4 + cell % 4;
    };
    bool x = bug == Bug::kAlwaysX || (text[64] == 'X' && bug != Bug::kAlwaysO);
    x ^= (bug == Bug::kSwapsMover) != (query == "block");
    std::string rows = text.substr(0, 64);
    std::array<int, 64> wins = {};
    std::array<int, 64> threats = {};
    for (size_t i = 0; i < lines.size(); ++i) {
      unsigned gaps = 0;
      int own = 0;
      for (int step = 0; step < 4; ++step) {
        const char mark = rows[place(lines[i][step])];
        own += mark == (x ? 'X' : 'O');
        gaps |= (mark == '-') << step;
      }
      if (own < 2 || own + std::popcount(gaps) != 4) continue;
      for (int step = 0; step < 4; ++step) {
        const unsigned last_gap = own == 3 ? gaps : gaps ^ 1 << step;
        const bool blind =
            i < blind_gaps.size() && (blind_gaps[i] & last_gap) != 0;
        if ((gaps >> step & 1) != 0 && !blind)
          ++(own == 3 ? wins : threats)[lines[i][step]];
      }
    }
    for (int cell = 0; cell < 64; ++cell) {
      const bool fork = threats[cell] >= (bug == Bug::kThreatIsFork ? 1 : 2) &&
                        (wins[cell] == 0 || bug == Bug::kWinIsFork);
      if (query == "force" ? !fork : wins[cell] == 0) continue;
      rows[place(cell)] = '*';
      if (bug == Bug::kFirstStarOnly) break;
    }
    for (const int end : {64, 48, 32, 16}) rows.insert(end, "\n");
    return rows;
  }

  std::string Replay(const std::string& file) const {
    std::array<std::vector<const Cells*>, 64> through;
    for (const Cells& line : lines) {
      for (const int cell : line) through[cell].push_back(&line);
    }
    std::string cube(64, '.');
    bool x = true;
    bool won = false;
    int read = 0;
    std::istringstream moves(file);
    for (std::array<int, 3> move{}; moves >> move[0] >> move[1] >> move[2];
         ++read) {
      const int cell = CellOf(move);
      if ((won && bug != Bug::kPlaysOn) || cell < 0 ||
          (cube[cell] != '.' && bug != Bug::kOverwrites)) {
        x ^= bug == Bug::kLosesTurn;
        continue;
      }
      const char mark = cube[cell] = x ? 'x' : 'o';
      for (const Cells* line : through[cell]) {
        int own = 0;
        for (const int one : *line) own += cube[one] == mark;
        if (own < 4 || won || bug == (x ? Bug::kOnlyOWins : Bug::kOnlyXWins))
          continue;
        won = true;
        if (bug == Bug::kNoCapitals) continue;
        for (const int one : *line) cube[one] = x ? 'X' : 'O';
      }
      x = !x;
    }
    const bool full =
        bug == Bug::kCountsLines ? read == 64 : cube.find('.') == cube.npos;
    for (int end = 64; end > 0; end -= 4) cube.insert(end, "\n");
    return cube + (full && !won && bug != Bug::kNoDraw ? "A tie!\n" : "");
  }

 private:
  std::string Squeezed(const std::string& file) const {
    std::string text;
    int column = 0;
    for (const char c : file) {
      const bool space = bug == Bug::kFixedColumns ? column % 5 == 4 : c == ' ';
      const bool skipped =
          bug == Bug::kIllegalIsSkipped && c != 'X' && c != 'O' && c != '-';
      if (c != '\n' && !space && !skipped) text += c;
      column = c == '\n' ? 0 : column + 1;
    }
    return text;
  }

  int CellOf(const std::array<int, 3>& move) const {
    int cell = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const bool careless = careless_axis < 0 || careless_axis == axis;
      if (move[axis] > 3 && !(careless && bug == Bug::kTakesFour)) return -1;
      if (move[axis] < 0 && !(careless && bug == Bug::kTakesMinusOne))
        return -1;
      // As C would overrun, and as Python would count from the end.
      cell = 4 * cell + (move[axis] < 0 ? 3 : move[axis]);
    }
    return cell % 64;
  }
};

inline ModelProgram Without(const std::function<bool(const Cells&)>& dropped) {
  ModelProgram program;
  std::erase_if(program.lines, dropped);
  return program;
}

inline bool IsCornerToCorner(const Cells& line) {
  return line[0] / 16 != line[1] / 16 && line[0] / 4 % 4 != line[1] / 4 % 4 &&
         line[0] % 4 != line[1] % 4;
}

}  // namespace qubic::mark_test

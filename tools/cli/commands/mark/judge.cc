#include "tools/cli/commands/mark/judge.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/drawing.h"
#include "engine/formats/board_file.h"
#include "engine/formats/words.h"
#include "engine/move_text.h"
#include "engine/queries.h"
#include "tools/cli/commands/mark/geometry.h"

namespace qubic::mark {
namespace {

bool IsRow(const Case& one, const std::string& text) {
  if (one.is_illegal()) {
    // It may have kept the illegal character, or dropped it.
    const auto cells = std::ranges::count_if(text, [](char c) {
      return HasAnyOf("XO-*", {&c, 1});
    });
    return cells >= kRowCells - 1 && text.size() <= kRowCells + 1;
  }
  return std::ssize(text) == (one.is_game() ? kSide : kRowCells) &&
         text.find_first_not_of(one.is_game() ? "xoXO." : "XO-*") == text.npos;
}

// The four rows of a board, or the sixteen of a cube.
Answer ReadRows(std::span<const std::string> rows) {
  const bool cube = rows.size() != kSide;
  Answer answer;
  for (const Cell cell : CellsOf(kAllCells)) {
    const char c =
        cube ? rows[cell / kSide][ColumnOf(cell)]
             : rows[RowOf(cell)][kSide * LayerOf(cell) + ColumnOf(cell)];
    if (c == 'X' || c == 'x') answer.x |= Bit(cell);
    if (c == 'O' || c == 'o') answer.o |= Bit(cell);
    if (cube ? absl::ascii_isupper(c) : c == '*') answer.shown |= Bit(cell);
  }
  return answer;
}

// "It's a tie!" does, but "tier", "not a draw" and "Draw: false" do not.
bool SaysDraw(const std::string& line) {
  const std::string lower = absl::AsciiStrToLower(line);
  std::vector<std::string_view> words =
      Words(lower, [](char32_t c) { return c < 'a' || c > 'z'; });
  std::erase(words, "a");
  const auto is = [&](size_t i, std::initializer_list<std::string_view> any) {
    return i < words.size() && std::ranges::count(any, words[i]) > 0;
  };
  for (size_t i = 0; i < words.size(); ++i) {
    const bool denied = is(i - 1, {"no", "not", "nor", "t", "yet"}) ||
                        (is(i + 1, {"no", "false"}) && i + 2 == words.size());
    if (is(i, {"draw", "drawn", "tie", "tied"}) && !denied) return true;
  }
  return false;
}

std::optional<Answer> ReadAnswer(const Case& one, const std::string& output) {
  std::vector<std::string> rows;
  bool draw = false;
  for (const TextLine& line : NonBlankLines(output)) {
    std::string text;
    for (const std::string_view word : Words(line.text)) text += word;
    const bool is_row = IsRow(one, text);
    if (is_row) rows.push_back(std::move(text));
    draw = !is_row && (draw || SaysDraw(line.text));
  }
  const size_t height = one.is_game() ? kSide * kSide : kSide;
  if (rows.size() < height) return std::nullopt;
  if (one.is_illegal()) return Answer();
  Answer last = ReadRows(std::span(rows).last(height));
  last.draw = draw && one.is_game();
  // The input may be echoed, and a ruled line looks like an empty row. So the
  // answer is the last board with the right marks, and with a star if any has.
  for (size_t first = 0; !one.is_game() && first + height <= rows.size();
       ++first) {
    const auto rank = [&](const Answer& answer) {
      const bool fits = answer.x == one.position.marks(Player::kX) &&
                        answer.o == one.position.marks(Player::kO);
      return fits ? 1 + (answer.shown != 0) : 0;
    };
    const Answer next = ReadRows(std::span(rows).subspan(first, height));
    if (rank(next) >= rank(last)) last = next;
  }
  return last;
}

// Whose lines the case is about.
Player Subject(const Case& one) {
  const Player mover = one.position.mover();
  return one.is_game() || one.query == "block" ? Opponent(mover) : mover;
}

std::string WhyMissed(const Case& one, Cell cell) {
  return absl::StrCat(
      "The star on ", CellName(cell), " is missing: there ",
      std::string(1, Letter(Subject(one))),
      one.query == "force" ? " would have three marks in" : " would complete",
      " ", LinesText(LinesBehind(one, cell)), ".\n");
}

std::string Differences(const Case& one, const std::optional<Answer>& given) {
  if (one.is_illegal())
    return "It printed a board, though the file has an illegal character.\n";
  if (!given) {
    return one.is_game() ? "It printed no cube, which is 16 rows, each with "
                           "four of x o X O and '.'.\n"
                         : "It printed no board, which is four rows, each with "
                           "16 of X O - and *.\n";
  }
  const Answer right = *RightAnswer(one);
  const Bitboard missed = right.shown & ~given->shown;
  std::string text;
  const auto list = [&](const char* heading, Bitboard cells) {
    if (cells != 0) absl::StrAppend(&text, heading, CellsText(cells), ".\n");
  };
  list("These cells have the wrong mark: ",
       (given->x ^ right.x) | (given->o ^ right.o));
  if (one.is_game()) {
    list("The winning line should be in capitals: ",
         missed != 0 ? right.shown : 0);
  } else {
    for (const Cell cell : CellsOf(missed)) text += WhyMissed(one, cell);
  }
  list(one.is_game() ? "These cells should not be in capitals: "
                     : "These cells should have no star: ",
       given->shown & ~right.shown);
  if (given->draw == right.draw) return text;
  return text +
         (right.draw
              ? "The game is drawn, but it says neither \"draw\" nor \"tie\" "
                "after the cube.\n"
              : "It says \"draw\" or \"tie\", but the game is not drawn.\n");
}

// The end of `text`, indented and safe on a terminal.
std::string Shown(const std::string& heading, absl::string_view text) {
  constexpr size_t kMostLines = 24;
  constexpr size_t kLongestLine = 200;
  text = absl::StripTrailingAsciiWhitespace(text);
  if (text.empty()) return heading + " nothing.\n";
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  std::string shown =
      heading + (lines.size() > kMostLines ? ", at the end:\n" : ":\n");
  for (const auto& whole :
       std::span(lines).last(std::min(lines.size(), kMostLines))) {
    const std::string line(absl::StripTrailingAsciiWhitespace(whole));
    absl::StrAppend(&shown, line.empty() ? "" : "    ",
                    Printable(line.substr(0, kLongestLine)),
                    line.size() > kLongestLine ? "...\n" : "\n");
  }
  return shown;
}

std::string ShownCase(const Case& one) {
  if (!one.is_game())
    return Shown("The query is " + one.query + ", and the board is", one.text);
  constexpr int kMovesInRow = 10;
  std::string moves;
  int count = 0;
  for (const TextLine& move : NonBlankLines(one.text))
    absl::StrAppend(&moves, move.text,
                    ++count % kMovesInRow == 0 ? "\n" : "   ");
  return Shown("The file has these moves, one on each line", moves);
}

std::string ShownRight(const Case& one) {
  if (one.is_illegal()) return "It should print no board, and end.\n";
  return Shown("A right answer is",
               one.is_game() ? DrawCube(one.position) + '\n' +
                                   ResultSentence(one.position)
                             : DrawRows(one.position, RightAnswer(one)->shown));
}

}  // namespace

std::optional<Answer> RightAnswer(const Case& one) {
  if (one.is_illegal()) return std::nullopt;
  const Position& position = one.position;
  return Answer{position.marks(Player::kX), position.marks(Player::kO),
                one.is_game()          ? CompleteLine(position.other())
                : one.query == "win"   ? WinningCells(position)
                : one.query == "block" ? BlockingCells(position)
                                       : ForcingCells(position),
                position.outcome() == Outcome::kDraw};
}

std::vector<Bitboard> LinesBehind(const Case& one, Cell cell) {
  return LinesThrough(cell, one.position.marks(Subject(one)),
                      one.position.marks(Opponent(Subject(one))),
                      one.is_game()          ? 4
                      : one.query == "force" ? 2
                                             : 3);
}

std::string CellsText(Bitboard cells) {
  return absl::StrJoin(CellNames(cells), " ");
}

std::string LinesText(const std::vector<Bitboard>& lines) {
  std::string text = lines.size() > 1 ? "the lines " : "the line ";
  for (const Bitboard line : lines) {
    if (line != lines[0]) text += line == lines.back() ? " and " : ", ";
    text += CellsText(line);
  }
  return text;
}

Result Judge(const Case& one, const Transcript& run) {
  Result result{run.ending, {}, run.fault + '\n'};
  if (run.ending == Verdict::kUnmarked || run.ending == Verdict::kNotStarted)
    return result;
  if (run.ending != Verdict::kTimeout)
    result.answer = ReadAnswer(one, run.output);
  if (run.ending == Verdict::kRight ||
      (run.ending == Verdict::kCrash && one.is_illegal())) {
    if (result.answer == RightAnswer(one))
      return {Verdict::kRight, result.answer};
    result.verdict = Verdict::kWrong;
    result.text = Differences(one, result.answer);
  }
  absl::StrAppend(
      &result.text, ShownCase(one), Shown("It printed", run.output),
      run.errors.empty() ? "" : Shown("On stderr it printed", run.errors),
      ShownRight(one));
  return result;
}

}  // namespace qubic::mark

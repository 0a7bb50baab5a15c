// Cells, symmetries, positions and their files.
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/lines.h"
#include "engine/position_list.h"
#include "engine/queries.h"
#include "engine/symmetry.h"
#include "protocol/version.h"
#include "search/search_options.h"
#include "tools/cli/figure.h"
#include "tools/cli/position_input.h"
#include "tools/python/binding/interface.h"

namespace qubic::python {
namespace {

Game GameOf(const Marks& start, const uint8_t* moves, size_t count) {
  Game game(start.position());
  for (size_t i = 0; i < count; ++i) OrFail(game.Play(Cell{moves[i]}));
  return game;
}

// The game, and then a line for each warning.
std::string GameAndWarnings(const GameFile& file) {
  std::string text = Numbers(file.game);
  for (const Warning& warning : file.warnings) {
    absl::StrAppend(&text, "\n", warning.ToString());
  }
  if (file.more_warnings > 0) {
    absl::StrAppend(&text, "\n", MoreWarningsText(file.more_warnings));
  }
  return text;
}

}  // namespace

// A line each: the version, the limits, the cells, the lines, the symmetries.
QUBIC_EXPORT char* qubic_constants() {
  return Reply([] {
    std::string text =
        absl::StrCat(Version(), "\n", kMaxGameFileBytes, " ", kMaxHashMegabytes,
                     " ", kMaxThreads, " ", kMaxSkillLevel, "\n",
                     absl::StrJoin(CellNames(kAllCells), " "), "\n",
                     absl::StrJoin(kLines, " "));
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      text += '\n';
      for (const Cell cell : CellsOf(kAllCells)) {
        absl::StrAppend(&text, MapCell(symmetry, cell), " ");
      }
    }
    return text;
  });
}

// These are called at every move, so they take and give plain numbers.
QUBIC_EXPORT Bitboard qubic_legal_moves(Bitboard own, Bitboard other) {
  return Marks{own, other}.position().legal_moves();
}

QUBIC_EXPORT Bitboard qubic_wins(const Marks* marks) {
  return WinningCells(marks->position());
}

QUBIC_EXPORT Bitboard qubic_blocks(const Marks* marks) {
  return BlockingCells(marks->position());
}

QUBIC_EXPORT Bitboard qubic_forks(const Marks* marks) {
  return ForcingCells(marks->position());
}

QUBIC_EXPORT Bitboard qubic_image(Symmetry symmetry, Bitboard cells) {
  return MapCells(symmetry, cells);
}

QUBIC_EXPORT Symmetry qubic_canonical_symmetry(const Marks* marks) {
  return Canonical(marks->position()).symmetry;
}

QUBIC_EXPORT char* qubic_result(const Marks* marks) {
  return Reply([&] {
    OrFail(CheckHasResult(marks->position()));
    return cli::ResultWord(marks->position());
  });
}

QUBIC_EXPORT char* qubic_fen(const Marks* marks) {
  return Reply([&] { return ToNotation(marks->position()); });
}

QUBIC_EXPORT char* qubic_board_file(const Marks* marks) {
  return Reply([&] { return ToBoardFile(marks->position()); });
}

// The moves are legal, and get numbers. If `imagined`, the last ones were not
// played. `query` is a StarQuery, or -1 for the given `stars`. Each three bytes
// of `values` are a cell, 0 to 3 for loss, draw, win or unknown, and the exact
// distance or 0.
QUBIC_EXPORT char* qubic_svg(const Marks* start, const uint8_t* moves,
                             size_t count, bool imagined, Bitboard highlighted,
                             int query, Bitboard stars, const uint8_t* values,
                             size_t size) {
  return Reply([&] {
    const Game game = GameOf(*start, moves, count);
    const Position& end = game.position();
    cli::Figure figure{
        .caption = {imagined ? "A line of play." : ResultSentence(end)},
        .stars = stars,
        .highlighted = highlighted};
    if (query >= 0)
      figure = StarFigure(end, static_cast<cli::StarQuery>(query));
    if (size > 0) figure = cli::ValueFigure(end);
    for (size_t i = 0; i < size; i += 3) {
      const auto value = static_cast<Value>(values[i + 1] - 1);
      figure.values.push_back(
          {values[i],
           value > Value::kWin ? ValueRange() : ValueRange{value, value},
           values[i + 2] > 0 ? Distance::Exactly(values[i + 2]) : Distance()});
    }
    figure.game = game;
    return ToSvg(figure);
  });
}

// Fails with the reason, at the first illegal move.
QUBIC_EXPORT char* qubic_game_file(const Marks* start, const uint8_t* moves,
                                   size_t count) {
  return Reply([&] { return ToGameFile(GameOf(*start, moves, count)); });
}

QUBIC_EXPORT char* qubic_parse_move(const char* text, size_t size) {
  return Reply([&] { return absl::StrCat(OrFail(ParseMove({text, size}))); });
}

QUBIC_EXPORT char* qubic_parse_fen(const char* text, size_t size,
                                   bool lenient) {
  return Reply([&] {
    return GameAndWarnings(OrFail(ParseStart({text, size}, {"<fen>", 1, 1},
                                             cli::NearMissesFor(lenient))));
  });
}

QUBIC_EXPORT char* qubic_parse_file(const char* bytes, size_t size,
                                    const char* source, bool lenient,
                                    bool one_based) {
  return Reply([&] {
    return GameAndWarnings(OrFail(ParseGameFile(
        {bytes, size}, source,
        {cli::NearMissesFor(lenient),
         one_based ? Numbering::kFromOne : Numbering::kFromZero})));
  });
}

// The positions, and then a line for each warning, which begins with the number
// of positions before it. The first bad entry is an error.
QUBIC_EXPORT char* qubic_parse_list(const char* bytes, size_t size,
                                    const char* source) {
  return Reply([&] {
    std::string text;
    std::string warnings;
    size_t count = 0;
    const auto take = [&](const ListEntry& entry) {
      absl::StrAppend(&text, Numbers(OrFail(entry.listed).position), " ");
      ++count;
      return true;
    };
    const auto warn = [&](const Warning& warning) {
      absl::StrAppend(&warnings, "\n", count, " ", warning.place.ToString(),
                      ": ", warning.cause);
    };
    ParseList({bytes, size}, source, {take, warn});
    return text + warnings;
  });
}

}  // namespace qubic::python

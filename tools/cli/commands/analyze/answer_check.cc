#include "tools/cli/commands/analyze/answer_check.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/board_file.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/line_decoder.h"

namespace qubic::analyze {
namespace {

// The rows as a board, with `letter` in place of each star.
absl::StatusOr<BoardFile> ReadStarsAs(char letter, std::string_view bytes,
                                      const std::string& source,
                                      NearMisses near_misses) {
  BoardFileReader reader(source, near_misses, /*needs_side=*/false);
  ForEachNonBlankLine(bytes, [&](TextLine line) {
    std::replace(line.text.begin(), line.text.end(), '*', letter);
    reader.Add(line);
  });
  return reader.Finish();
}

}  // namespace

absl::StatusOr<cli::PositionBatch::Result> CheckAnswer(const Position& position,
                                                       Bitboard stars,
                                                       const std::string& path,
                                                       NearMisses near_misses) {
  const std::string source = SourceName(path);
  const absl::StatusOr<std::string> bytes =
      ReadFile(path, kMaxGameFileBytes + 1);
  if (!bytes.ok()) return bytes.status();
  if (bytes->size() > kMaxGameFileBytes) {
    return ErrorAt({source}, "larger than 1 MiB, so not four rows");
  }
  const auto without_stars = ReadStarsAs('-', *bytes, source, near_misses);
  if (!without_stars.ok()) return without_stars.status();
  const auto filled = ReadStarsAs('X', *bytes, source, near_misses);
  if (!filled.ok()) return filled.status();

  const Position& given = without_stars->position;
  const Bitboard given_stars = given.empty() & ~filled->position.empty();
  Bitboard changed = 0;
  for (const Player player : {Player::kX, Player::kO}) {
    changed |= given.marks(player) ^ position.marks(player);
  }
  cli::PositionBatch::Result result;
  result.json["cells"] = CellNames(stars);
  for (const auto& [key, heading, cells] :
       {std::tuple("missed", "Missed stars: ", stars & ~given_stars),
        std::tuple("extra", "Extra stars: ", given_stars & ~stars),
        std::tuple("changed", "Changed cells: ", changed)}) {
    result.json[key] = CellNames(cells);
    if (cells == 0) continue;
    result.failed = true;
    absl::StrAppend(&result.text, heading, absl::StrJoin(CellNames(cells), " "),
                    "\n");
  }
  if (!result.failed) result.text = "The answer is right.\n";
  return result;
}

}  // namespace qubic::analyze

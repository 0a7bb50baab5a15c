// `qubic analyze --check`: marks somebody's starred rows.
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/board_file.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "tools/cli/commands/analyze/actions.h"

namespace qubic::analyze {

absl::StatusOr<cli::Result> CheckAnswer(const cli::Task& task, Bitboard stars,
                                        const std::string& path) {
  const std::string source = SourceName(path);
  const absl::StatusOr<std::string> bytes =
      ReadFile(path, kMaxGameFileBytes + 1);
  if (!bytes.ok()) return bytes.status();
  if (bytes->size() > kMaxGameFileBytes) {
    return ErrorAt({source}, "larger than 1 MiB, so not four rows");
  }
  const auto answer =
      ReadBoard(NonBlankLines(*bytes), source,
                cli::NearMissesFor(task.input.lenient), /*is_answer=*/true);
  if (!answer.ok()) return answer.status();

  Bitboard changed = 0;
  for (const Player player : {Player::kX, Player::kO})
    changed |= answer->position.marks(player) ^ task.position().marks(player);
  cli::Result result;
  result.json["cells"] = CellNames(stars);
  for (const auto& [key, heading, cells] :
       {std::tuple("missed", "Missed stars: ", stars & ~answer->stars),
        std::tuple("extra", "Extra stars: ", answer->stars & ~stars),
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

#include "tools/cli/commands/positions/sheets.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "search/sequence.h"
#include "tools/cli/position_input.h"

namespace qubic::positions {
namespace {

// What each query should answer, as `qubic analyze` shows it.
std::string AnswerSheet(const Exercise& exercise, std::optional<Theme> theme) {
  const Position& position = exercise.position;
  std::string text = "# Qubic answers, version 1\n";
  if (theme) {
    absl::StrAppend(&text, "theme ", ThemeName(*theme), ": ",
                    absl::StrJoin(CellNames(exercise.answers), " "), "\n");
  }
  const ForcedSequence sequence = ShortestSequence(position);
  absl::StrAppend(&text, "\nwin\n", DrawRows(position, WinningCells(position)),
                  "\nblock\n", DrawRows(position, BlockingCells(position)),
                  "\nforce\n", DrawRows(position, ForcingCells(position)));
  absl::StrAppend(
      &text, "\nsequence ", SequenceLength(sequence), "\n",
      sequence.empty() ? "none" : absl::StrJoin(CellNames(sequence), " "),
      "\n");
  return text;
}

}  // namespace

Sheets SheetsOf(const Exercise& exercise, std::optional<Theme> theme,
                bool with_files) {
  const std::string notation = ToNotation(exercise.position);
  Sheets sheets{notation, cli::Json::object({{"position", notation}})};
  if (theme) {
    sheets.json["theme"] = ThemeName(*theme);
    sheets.json["answers"] = CellNames(exercise.answers);
  }
  if (theme == Theme::kSequence) {
    sheets.json["length"] = SequenceLength(exercise.sequence);
    sheets.json["sequence"] = CellNames(exercise.sequence);
  }
  if (with_files) {
    sheets.exercise = ToBoardFile(exercise.position);
    sheets.answers = AnswerSheet(exercise, theme);
  }
  return sheets;
}

Sheets SheetsOf(const ReplayExercise& exercise) {
  const Position& last = exercise.game.position();
  Sheets sheets{absl::StrJoin(exercise.moves, " "),
                cli::Json::object({{"position", ToNotation(last)},
                                   {"theme", "game"},
                                   {"moves", exercise.moves},
                                   {"ignored", exercise.ignored},
                                   {"result", cli::ResultWord(last)}})};
  for (const std::string& move : exercise.moves) {
    absl::StrAppendFormat(&sheets.exercise, "%c %c %c\n", move[0], move[1],
                          move[2]);
  }
  sheets.answers = absl::StrCat(
      "# Qubic answers, version 2\ntheme game: ", ResultSentence(last),
      "\nignored lines: ",
      exercise.ignored.empty() ? "none" : absl::StrJoin(exercise.ignored, " "),
      "\n\nreplay\n", DrawCube(last), "\n", ResultSentence(last), "\n");
  return sheets;
}

}  // namespace qubic::positions

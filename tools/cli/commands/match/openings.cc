#include "tools/cli/commands/match/openings.h"

#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/formats/words.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/line_decoder.h"
#include "engine/notation.h"
#include "engine/position_list.h"
#include "tools/cli/commands/match/default_openings.h"
#include "tools/cli/console.h"

namespace qubic::match {
namespace {

using OpeningLine = absl::StatusOr<std::optional<Position>>;

// `moves` is at `place`. A move that a game file would only warn of is an
// error, since without it this is another opening.
OpeningLine OpeningAfter(const Position& start, std::string_view moves,
                         const Place& place) {
  const absl::StatusOr<GameFile> file = ParseMoves(
      absl::StrCat("start ", ToNotation(start), "\n", std::string(moves)), "");
  if (!file.ok()) return ErrorAt(place, std::string(file.status().message()));
  for (const Warning& warning : file->warnings) {
    if (warning.place.line == 1) continue;  // About the start's counts.
    return ErrorAt(place.AtColumn(place.column + warning.place.column - 1),
                   warning.cause.substr(0, warning.cause.find("; ignored")));
  }
  return file->game.position();
}

// Whether a line that is no position was meant as one, and not as moves.
bool MeantAsPosition(std::string_view text) {
  return text.find("--") != std::string_view::npos ||
         TakeWord(text).find('/') != std::string_view::npos;
}

OpeningLine ParseOpening(const TextLine& line, const std::string& source,
                         bool& warned) {
  if (EqualsIgnoringCase(Trimmed(line.text), "moves"))
    return std::nullopt;  // A column's header.
  const auto listed = ParseListLine(line, source);
  std::string_view moves = WithoutComment(line.text);
  Position start;
  if (listed.ok()) {
    if (!listed->has_value()) return std::nullopt;
    const auto& [position, label] = listed->value();
    // Any other word is a label, which may well be a number.
    if (ParseMove(label).ok() && !std::exchange(warned, true)) {
      const Place place{source, line.number, 1};
      cli::Warn({place,
                 "what follows the position is skipped; to have it played, put "
                 "the word 'moves' before it"});
    }
    if (!EqualsIgnoringCase(label, "moves")) return position;
    start = position;
    moves = WithoutComment(std::string_view(line.text).substr(
        line.text.find(label) + label.size()));
  } else if (line.too_long || MeantAsPosition(moves)) {
    return listed.status();
  } else {
    for (const char* word : {"position", "startpos", "moves"}) {
      std::string_view rest = moves;
      if (EqualsIgnoringCase(TakeWord(rest), word)) moves = rest;
    }
  }
  return OpeningAfter(start, moves,
                      {source, line.number, ColumnIn(line.text, moves)});
}

}  // namespace

absl::StatusOr<std::vector<Position>> ReadOpenings(
    const std::optional<std::string>& path) {
  const std::string source = path ? SourceName(*path) : "built-in";
  std::vector<Position> openings;
  absl::Status status;
  bool warned = false;
  const auto add = [&](const TextLine& line) {
    const OpeningLine parsed = ParseOpening(line, source, warned);
    status.Update(parsed.status());
    if (!parsed.ok() || !parsed->has_value()) return status.ok();
    const Position& opening = openings.emplace_back(**parsed);
    if (opening.finished()) {
      status.Update(ErrorAt(
          {source, line.number, 1},
          "an opening must be unfinished, but " + WhyFinished(opening)));
    }
    return status.ok();
  };
  if (path) {
    status.Update(ForEachLine(*path, add));
  } else {
    for (const TextLine& line : NonBlankLines(DefaultOpenings())) add(line);
  }
  if (openings.empty()) status.Update(ErrorAt({source}, "no openings found"));
  if (!status.ok()) return status;
  return openings;
}

}  // namespace qubic::match

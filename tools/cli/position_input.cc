#include "tools/cli/position_input.h"

#include <optional>
#include <string>
#include <utility>

#include "engine/game_file.h"
#include "engine/input_file.h"

namespace qubic::cli {

void DeclareLenient(Options& options, bool* lenient) {
  options.Add(
      "--lenient", lenient,
      "Read near misses such as x, o, 0, '.' and '*' as they were meant");
}

NearMisses NearMissesFor(bool lenient) {
  return lenient ? NearMisses::kAccept : NearMisses::kRefuseAndOfferLenient;
}

void PositionInput::Declare(Options& options, const std::string& file_usage) {
  if (!file_usage.empty()) {
    options.Add(file_usage, &file_,
                "A board, a game or one-line notation; - is stdin");
  }
  options.Add("--fen TEXT", &fen_,
              "A position in one-line notation, in place of the file");
  DeclareLenient(options, &lenient_);
}

std::string PositionInput::source() const {
  return file_.has_value() ? SourceName(*file_) : "<fen>";
}

Json PositionInput::Describe(const Position& position) const {
  // In the order of Outcome.
  constexpr const char* kResults[] = {"unfinished", "x_wins", "o_wins", "draw",
                                      "error"};
  Json warnings = Json::Array();
  for (const Warning& warning : warnings_) {
    warnings.Append(Json::Object({{"line", warning.place.line},
                                  {"column", warning.place.column},
                                  {"cause", warning.cause}}));
  }
  return Json::Object(
      {{"position", ToNotation(position)},
       {"mover", std::string(1, Letter(position.mover()))},
       {"result", kResults[static_cast<int>(position.outcome())]},
       {"warnings", warnings}});
}

std::optional<Game> PositionInput::Load() {
  if (file_.has_value() == fen_.has_value()) {
    exit_status_ = UsageError(given() ? "give a file or --fen, not both"
                                      : "a position file or --fen is required");
    return std::nullopt;
  }
  absl::StatusOr<GameFile> loaded =
      file_.has_value() ? ReadGameFile(*file_, NearMissesFor(lenient_))
                        : ParseStart(fen_.value_or(""), {source(), 1, 1},
                                     NearMissesFor(lenient_));
  if (!loaded.ok()) {
    exit_status_ = Fail(loaded.status());
    return std::nullopt;
  }
  warnings_ = std::move(loaded->warnings);
  for (const Warning& warning : warnings_) Warn(warning);
  return std::move(loaded->game);
}

}  // namespace qubic::cli

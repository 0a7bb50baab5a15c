#include "tools/cli/position_input.h"

#include <utility>

#include "engine/input_file.h"

namespace qubic::cli {

const char* ResultWord(const Position& position) {
  // In the order of Outcome.
  constexpr const char* kResults[] = {"unfinished", "x_wins", "o_wins", "draw",
                                      "error"};
  return kResults[static_cast<int>(position.outcome())];
}

void DeclareLenient(CLI::App& app, bool& lenient) {
  app.add_flag(
      "--lenient", lenient,
      "Read near misses such as x, o, 0, '.' and '*' as they were meant");
}

NearMisses NearMissesFor(bool lenient) {
  return lenient ? NearMisses::kAccept : NearMisses::kRefuseAndOfferLenient;
}

void PositionInput::Declare(CLI::App& app, const std::string& file_name) {
  if (!file_name.empty()) {
    app.add_option(file_name, file_,
                   "A board, a game or one-line notation; - is stdin")
        ->type_name("FILE");
  }
  app.add_option("--fen", fen_,
                 "One-line notation, or startpos, in place of the file");
  app.add_option("--moves", moves_,
                 "A game such as \"000 111\", in place of the file");
  DeclareLenient(app, lenient_);
  app.add_flag("--one-based", one_based_,
               "Read a game whose layers, rows and columns run from 1 to 4");
  app.add_flag("--strict", strict_,
               "Exit with status 1 after any warning about the input");
}

std::string PositionInput::source() const {
  if (file_.has_value()) return SourceName(*file_);
  return moves_.has_value() ? "<moves>" : "<fen>";
}

Json PositionInput::Describe(const Position& position) const {
  Json warnings = Json::array();
  for (const Warning& warning : warnings_) {
    warnings.push_back(Json::object({{"line", warning.place.line},
                                     {"column", warning.place.column},
                                     {"cause", warning.cause}}));
  }
  Json json = Json::object({{"position", ToNotation(position)},
                            {"mover", std::string(1, Letter(position.mover()))},
                            {"result", ResultWord(position)},
                            {"warnings", warnings}});
  if (more_warnings_ > 0) json["more_warnings"] = more_warnings_;
  return json;
}

bool PositionInput::CheckUsage() {
  std::vector<std::string> inputs;
  if (file_.has_value()) inputs.emplace_back("a file");
  if (fen_.has_value()) inputs.emplace_back("--fen");
  if (moves_.has_value()) inputs.emplace_back("--moves");
  if (inputs.size() == 1) return true;
  exit_status_ = UsageError(
      inputs.empty() ? "a position file, --fen or --moves is required"
                     : "give " + inputs[0] + " or " + inputs[1] + ", not both");
  return false;
}

NearMisses PositionInput::near_misses() const {
  return NearMissesFor(lenient_);
}

absl::StatusOr<GameFile> PositionInput::Parse() const {
  const GameOptions options{
      near_misses(), one_based_ ? Numbering::kFromOne : Numbering::kFromZero,
      moves_.has_value()};
  if (file_.has_value()) return ReadGameFile(*file_, options);
  if (moves_.has_value()) return ParseGameFile(*moves_, source(), options);
  return ParseStart(fen_.value_or(""), {source(), 1, 1}, near_misses());
}

absl::StatusOr<Game> PositionInput::Read() {
  absl::StatusOr<GameFile> loaded = Parse();
  if (!loaded.ok()) return loaded.status();
  warnings_ = std::move(loaded->warnings);
  more_warnings_ = loaded->more_warnings;
  return std::move(loaded->game);
}

void PositionInput::ShowWarnings() const {
  for (const Warning& warning : warnings_) Warn(warning);
  if (more_warnings_ > 0)
    Note(source() + ": " + MoreWarningsText(more_warnings_));
}

std::optional<Game> PositionInput::Load() {
  if (!CheckUsage()) return std::nullopt;
  absl::StatusOr<Game> game = Read();
  if (game.ok()) ShowWarnings();
  if (game.ok() && strict_ && !warnings_.empty()) {
    game = ErrorAt({source()}, "--strict allows no warning");
  }
  if (game.ok()) return *std::move(game);
  exit_status_ = Fail(game.status());
  return std::nullopt;
}

}  // namespace qubic::cli

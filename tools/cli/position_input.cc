#include "tools/cli/position_input.h"

#include <vector>

#include "engine/input_file.h"
#include "tools/cli/console.h"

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
    app.add_option(file_name, file,
                   "A board, a game or one-line notation; - is stdin")
        ->type_name("FILE");
  }
  app.add_option("--fen", fen,
                 "One-line notation, or startpos, in place of the file");
  app.add_option("--moves", moves,
                 "A game such as \"000 111\", in place of the file");
  DeclareLenient(app, lenient);
  app.add_flag("--one-based", one_based,
               "Read a game whose layers, rows and columns run from 1 to 4");
  app.add_flag("--strict", strict,
               "Exit with status 1 after any warning about the input");
}

std::string PositionInput::source() const {
  if (file.has_value()) return SourceName(*file);
  return moves.has_value() ? "<moves>" : "<fen>";
}

void PositionInput::CheckUsage() const {
  std::vector<std::string> inputs;
  if (file) inputs.emplace_back("a file");
  if (fen) inputs.emplace_back("--fen");
  if (moves) inputs.emplace_back("--moves");
  RefuseIf(inputs.empty(), "a position file, --fen or --moves is required");
  if (inputs.size() > 1)
    UsageError("give " + inputs[0] + " or " + inputs[1] + ", not both");
}

absl::StatusOr<GameFile> PositionInput::Read() const {
  const GameOptions options{
      NearMissesFor(lenient),
      one_based ? Numbering::kFromOne : Numbering::kFromZero,
      moves.has_value()};
  if (file) return ReadGameFile(*file, options);
  if (moves) return ParseGameFile(*moves, source(), options);
  return ParseStart(fen.value_or(""), {source(), 1, 1}, options.near_misses);
}

void PositionInput::ShowWarnings(const GameFile& read) const {
  for (const Warning& warning : read.warnings) Warn(warning);
  if (read.more_warnings > 0)
    Note(source() + ": " + MoreWarningsText(read.more_warnings));
}

Game PositionInput::Load() const {
  CheckUsage();
  const GameFile read = OrFail(Read());
  ShowWarnings(read);
  if (strict && !read.warnings.empty())
    FailAt({source()}, "--strict allows no warning");
  return read.game;
}

Position PositionInput::LoadWithValue() const {
  const Position position = Load().position();
  OrFail(WithPlace({source()}, CheckHasResult(position)));
  return position;
}

}  // namespace qubic::cli

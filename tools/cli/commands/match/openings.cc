#include "tools/cli/commands/match/openings.h"

#include "engine/game.h"
#include "engine/input_file.h"
#include "engine/position_list.h"
#include "tools/cli/commands/match/default_openings.h"
#include "tools/cli/console.h"

namespace qubic::match {

absl::StatusOr<std::vector<Position>> ReadOpenings(
    const std::optional<std::string>& path) {
  const std::string source = path ? SourceName(*path) : "built-in";
  std::vector<Position> openings;
  absl::Status status;
  const auto take = [&](const ListEntry& entry) {
    status = entry.listed.status();
    if (!status.ok()) return false;
    const Position& opening = openings.emplace_back(entry.listed->position);
    if (opening.finished()) {
      status = ErrorAt(entry.place, "an opening must be unfinished, but " +
                                        WhyFinished(opening));
    }
    return status.ok();
  };
  // An empty list is an error here, so it needs no warning too.
  const auto warn = [](const Warning& warning) {
    if (warning.place.line > 0) cli::Warn(warning);
  };
  const ListReading reading{.take = take, .warn = warn, .bare_moves = true};
  if (path) {
    status.Update(ReadList(*path, reading));
  } else {
    ParseList(DefaultOpenings(), source, reading);
  }
  if (openings.empty()) status.Update(ErrorAt({source}, "no openings found"));
  if (!status.ok()) return status;
  return openings;
}

}  // namespace qubic::match

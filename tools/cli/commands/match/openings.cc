#include "tools/cli/commands/match/openings.h"

#include "engine/game.h"
#include "engine/input_file.h"
#include "engine/position_list.h"
#include "tools/cli/console.h"

namespace qubic::match {

std::vector<Position> ReadOpenings(const std::optional<std::string>& path) {
  const std::string source = path ? SourceName(*path) : "built-in";
  std::vector<Position> openings;
  const auto take = [&](const ListEntry& entry) {
    openings.push_back(cli::OrFail(entry.listed).position);
    if (!openings.back().finished()) return true;
    cli::FailAt(entry.place, "an opening must be unfinished, but " +
                                 WhyFinished(openings.back()));
  };
  // An empty list is an error here, so it needs no warning too.
  const auto warn = [](const Warning& warning) {
    if (warning.place.line > 0) cli::Warn(warning);
  };
  const ListReading reading{.take = take, .warn = warn, .bare_moves = true};
  if (path) {
    cli::OrFail(ReadList(*path, reading));
  } else {
    ParseList(DefaultOpenings(), source, reading);
  }
  if (openings.empty()) cli::FailAt({source}, "no openings found");
  return openings;
}

}  // namespace qubic::match

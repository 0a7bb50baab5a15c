#include "tools/cli/commands/match/arguments.h"

#include <cmath>
#include <cstdint>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"

namespace qubic::match {
namespace {

// -1 when out of range.
int ToMilliseconds(double seconds) {
  const double milliseconds = std::round(1000 * seconds);
  const bool fits = seconds >= 0 && milliseconds <= kLongestMs;
  return fits ? static_cast<int>(milliseconds) : -1;
}

}  // namespace

void DeclareSeconds(CLI::App& app, const std::string& name, int& milliseconds,
                    const std::string& help) {
  const auto set = [&milliseconds](double seconds) {
    milliseconds = ToMilliseconds(seconds);
  };
  app.add_option_function<double>(name, set, help)
      ->type_name("SECONDS")
      ->transform(cli::Decimal(0.001, 1e6))
      ->default_str(absl::StrCat(milliseconds / 1000.0));
}

void DeclareStartTimeout(CLI::App& app, EngineSettings& engine) {
  DeclareSeconds(app, "--start-timeout", engine.start_timeout_ms,
                 "How long an engine may take to start, and to answer isready");
}

void DeclareEngine(CLI::App& app, EngineSettings& engine, int usual_movetime_ms,
                   const std::string& suffix) {
  const auto add = [&](const char* name, auto& field, const std::string& help) {
    return app.add_option(name + suffix, field, help)->default_str("");
  };
  add("--option", engine.options, "An engine option; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  add("--depth", engine.depth, "Search depth")->transform(cli::Whole(1, 1000));
  add("--nodes", engine.nodes, "Nodes for each move")
      ->transform(cli::Whole(1, INT64_MAX));
  add("--movetime", engine.movetime_ms,
      absl::StrCat("Time for each move (default: ", usual_movetime_ms,
                   ", if there is no limit)"))
      ->type_name("MS")
      ->transform(cli::Whole(1, kLongestMs));
}

void DeclareClock(CLI::App& app, EngineSettings& engine,
                  const std::string& suffix) {
  const auto set = [&engine](const std::string& text) {
    const std::vector<double> seconds = Numbers(text, '+');
    if (seconds.size() == 1 || seconds.size() == 2) {
      engine.clock_ms = ToMilliseconds(seconds[0]);
      if (seconds.size() == 2) engine.increment_ms = ToMilliseconds(seconds[1]);
      if (engine.clock_ms > 0 && engine.increment_ms >= 0) return;
    }
    throw CLI::ValidationError(
        "a time control is BASE+INC in seconds, such as 10+0.1, with BASE "
        "above 0; not " +
        Quoted(text));
  };
  app.add_option_function<std::string>("--tc" + suffix, set,
                                       "A clock and its increment, in seconds")
      ->type_name("BASE+INC");
}

std::vector<double> Numbers(const std::string& text, char separator) {
  std::vector<double> numbers;
  for (const absl::string_view part : absl::StrSplit(text, separator)) {
    if (!absl::SimpleAtod(part, &numbers.emplace_back())) return {};
  }
  return numbers;
}

}  // namespace qubic::match

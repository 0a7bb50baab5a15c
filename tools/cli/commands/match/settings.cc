#include "tools/cli/commands/match/settings.h"

#include <algorithm>
#include <random>

#include "absl/strings/str_cat.h"
#include "engine/formats/words.h"
#include "engine/random_choice.h"
#include "tools/cli/console.h"

namespace qubic::match {
namespace {

using cli::RefuseIf;

void CheckEngine(const EngineSettings& engine) {
  RefuseIf(Trimmed(engine.command).empty(), "an engine's command is empty");
  RefuseIf(HasAnyOf(engine.name, "\r\n"), "a name must be one line");
  for (const std::string& option : engine.options) {
    RefuseIf(option.empty() || option[0] == '=' || HasAnyOf(option, "\r\n"),
             "an option is NAME=VALUE, not " + Quoted(option));
  }
  const auto [least, most] = std::minmax<int64_t>(
      {engine.movetime_ms, engine.clock_ms, engine.depth, engine.nodes});
  RefuseIf(least < 0 || most == 0 || engine.increment_ms < 0,
           "each engine needs a limit above 0");
  RefuseIf(engine.start_timeout_ms < 1, "the start timeout is out of range");
}

void CheckSprt(const Sprt& sprt) {
  RefuseIf(!(-1000 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000),
           "SPRT needs ELO0 below ELO1, both within 1000 either way");
  RefuseIf(!(sprt.alpha > 0 && sprt.beta > 0 && sprt.alpha + sprt.beta < 1),
           "SPRT needs alpha and beta above 0, and together below 1");
}

}  // namespace

void Settings::Check() const {
  RefuseIf(engines.size() < 2 || engines.size() > kMostEngines,
           absl::StrCat("a match has from 2 to ", kMostEngines, " engines"));
  RefuseIf(sprt && round_robin(),
           "SPRT compares two engines, so it cannot decide a round robin");
  RefuseIf(games < 1 || games > kMostGames / pairings(),
           "the number of games is out of range");
  RefuseIf(concurrency < 1 || concurrency > kMostConcurrency,
           "the concurrency is out of range");
  RefuseIf(margin_ms < 0 || timeout_ms < 1,
           "the margin or the timeout is out of range");
  RefuseIf(openings.empty(), "there are no openings");
  RefuseIf(std::ranges::any_of(openings, &Position::finished),
           "an opening is a finished game");
  for (const EngineSettings& engine : engines) CheckEngine(engine);
  if (sprt) CheckSprt(*sprt);
}

void Settings::ShuffleOpenings() {
  std::mt19937_64 random(seed);
  Shuffle(openings, random);
}

}  // namespace qubic::match

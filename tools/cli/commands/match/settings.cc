#include "tools/cli/commands/match/settings.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "engine/formats/words.h"
#include "engine/random_choice.h"

namespace qubic::match {
namespace {

absl::Status Wrong(const std::string& cause) {
  return absl::InvalidArgumentError(cause);
}

bool IsOneLine(const std::string& text) {
  return text.find_first_of("\r\n") == std::string::npos;
}

absl::Status CheckEngine(const EngineSettings& engine) {
  if (Trimmed(engine.command).empty()) {
    return Wrong("an engine's command is empty");
  }
  if (!IsOneLine(engine.name)) return Wrong("a name must be one line");
  for (const std::string& option : engine.options) {
    if (option.empty() || option[0] == '=' || !IsOneLine(option)) {
      return Wrong("an option is NAME=VALUE, not " + Quoted(option));
    }
  }
  const auto [least, most] = std::minmax<int64_t>(
      {engine.movetime_ms, engine.clock_ms, engine.depth, engine.nodes});
  if (least < 0 || most == 0 || engine.increment_ms < 0) {
    return Wrong("each engine needs a limit above 0");
  }
  if (engine.start_timeout_ms < 1)
    return Wrong("the start timeout is out of range");
  return absl::OkStatus();
}

absl::Status CheckSprt(const Sprt& sprt) {
  if (!(-1000 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000)) {
    return Wrong("SPRT needs ELO0 below ELO1, both within 1000 either way");
  }
  if (!(sprt.alpha > 0 && sprt.beta > 0 && sprt.alpha + sprt.beta < 1)) {
    return Wrong("SPRT needs alpha and beta above 0, and together below 1");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Check(const Settings& settings) {
  if (settings.engines.size() < 2 || settings.engines.size() > kMostEngines) {
    return Wrong("a match has from 2 to " + std::to_string(kMostEngines) +
                 " engines");
  }
  if (settings.sprt && settings.round_robin()) {
    return Wrong(
        "SPRT compares two engines, so it cannot decide a round robin");
  }
  if (settings.games < 1 || settings.games > kMostGames / settings.pairings()) {
    return Wrong("the number of games is out of range");
  }
  if (settings.concurrency < 1 || settings.concurrency > kMostConcurrency) {
    return Wrong("the concurrency is out of range");
  }
  if (settings.margin_ms < 0 || settings.timeout_ms < 1) {
    return Wrong("the margin or the timeout is out of range");
  }
  if (settings.openings.empty()) return Wrong("there are no openings");
  if (std::ranges::any_of(settings.openings, &Position::finished)) {
    return Wrong("an opening is a finished game");
  }
  absl::Status status;
  for (const EngineSettings& engine : settings.engines) {
    status.Update(CheckEngine(engine));
  }
  if (settings.sprt) status.Update(CheckSprt(*settings.sprt));
  return status;
}

// std::shuffle differs between libraries.
void Shuffle(std::vector<Position>& openings, uint64_t seed) {
  std::mt19937_64 random(seed);
  qubic::Shuffle(openings, random);
}

}  // namespace qubic::match

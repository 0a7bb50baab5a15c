#include "tools/cli/commands/match/names.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/words.h"
#include "protocol/client_engine.h"

namespace qubic::match {
namespace {

// Those that take effect.
std::vector<std::string> OptionsOf(const EngineSettings& engine) {
  std::vector<std::string> traits;
  for (const std::string& option : engine.options) {
    const std::string name(SplitOption(option).first);
    const std::string value(SplitOption(option).second);
    std::erase_if(traits, [&](const std::string& earlier) {
      return EqualsIgnoringCase(SplitOption(earlier).first, name);
    });
    traits.push_back(absl::StrCat(name, value.empty() ? "" : "=", value));
  }
  return traits;
}

std::vector<std::string> LimitsOf(const EngineSettings& engine) {
  std::vector<std::string> traits;
  if (engine.depth > 0) traits.push_back(absl::StrCat("depth ", engine.depth));
  if (engine.nodes > 0) traits.push_back(absl::StrCat("nodes ", engine.nodes));
  if (engine.movetime_ms > 0) {
    traits.push_back(absl::StrCat("movetime ", engine.movetime_ms));
  }
  if (engine.clock_ms > 0) {
    traits.push_back(absl::StrCat("tc ", engine.clock_ms / 1000.0, "+",
                                  engine.increment_ms / 1000.0));
  }
  return traits;
}

std::string DefaultName(const EngineSettings& engine,
                        const std::vector<EngineSettings>& all) {
  std::vector<std::string> traits = OptionsOf(engine);
  for (const std::string& limit : LimitsOf(engine)) {
    const auto lacks_it = [&](const EngineSettings& other) {
      return std::ranges::count(LimitsOf(other), limit) == 0;
    };
    if (std::ranges::any_of(all, lacks_it)) traits.push_back(limit);
  }
  const std::string& own_name = engine.identity.value().own_name;
  if (traits.empty()) return own_name;
  return absl::StrCat(own_name, " (", absl::StrJoin(traits, ", "), ")");
}

}  // namespace

void NameEngines(std::vector<EngineSettings>& engines) {
  std::vector<std::string> names(engines.size());
  for (size_t i = 0; i < engines.size(); ++i) {
    names[i] = engines[i].name.empty() ? DefaultName(engines[i], engines)
                                       : engines[i].name;
  }
  for (size_t i = 0; i < engines.size(); ++i) {
    const bool shared = std::ranges::count(names, names[i]) > 1;
    engines[i].name = shared ? absl::StrCat(names[i], " #", i + 1) : names[i];
  }
}

}  // namespace qubic::match

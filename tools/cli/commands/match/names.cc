#include "tools/cli/commands/match/names.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/words.h"
#include "protocol/client_engine.h"

namespace qubic::match {
namespace {

// Each option that takes effect, and each limit.
std::vector<std::string> TraitsOf(const EngineSettings& engine) {
  std::vector<std::string> traits;
  for (const std::string& option : engine.options) {
    const std::string name(SplitOption(option).first);
    const std::string value(SplitOption(option).second);
    std::erase_if(traits, [&](const std::string& earlier) {
      return EqualsIgnoringCase(SplitOption(earlier).first, name);
    });
    traits.push_back(absl::StrCat(name, value.empty() ? "" : "=", value));
  }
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

std::string DefaultName(size_t index, const std::vector<std::string>& own_names,
                        const std::vector<EngineSettings>& engines) {
  std::vector<std::string> traits = TraitsOf(engines[index]);
  std::erase_if(traits, [&](const std::string& trait) {
    for (size_t other = 0; other < engines.size(); ++other) {
      if (own_names[other] == own_names[index] &&
          std::ranges::count(TraitsOf(engines[other]), trait) == 0) {
        return false;
      }
    }
    return true;
  });
  if (traits.empty()) return own_names[index];
  return absl::StrCat(own_names[index], " (", absl::StrJoin(traits, ", "), ")");
}

}  // namespace

void NameEngines(const std::vector<std::string>& own_names,
                 std::vector<EngineSettings>& engines) {
  std::vector<std::string> names(engines.size());
  for (size_t i = 0; i < engines.size(); ++i) {
    names[i] = engines[i].name.empty() ? DefaultName(i, own_names, engines)
                                       : engines[i].name;
  }
  for (size_t i = 0; i < engines.size(); ++i) {
    const bool shared = std::ranges::count(names, names[i]) > 1;
    engines[i].name = shared ? absl::StrCat(names[i], " #", i + 1) : names[i];
  }
}

}  // namespace qubic::match

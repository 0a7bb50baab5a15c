#include "tools/cli/command.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "tools/cli/program.h"

namespace qubic::cli {
namespace {

std::vector<const Registration*>& Registry() {
  static std::vector<const Registration*> registry;
  return registry;
}

std::pair<int, std::string_view> PlaceInHelp(const Registration* command) {
  const std::string_view name = command->info.name;
  int place = 0;
  for (const Purpose& purpose : kPurposes) {
    for (const std::string_view listed : purpose.commands) {
      if (listed == name.substr(0, name.find(' '))) return {place, name};
      ++place;
    }
  }
  return {place, name};
}

}  // namespace

Registration::Registration(const CommandInfo& command_info,
                           CommandFactory factory) noexcept
    : info(command_info), make(factory) {
  Registry().push_back(this);
}

std::vector<const Registration*> RegisteredCommands() {
  std::vector<const Registration*> commands = Registry();
  std::sort(commands.begin(), commands.end(),
            [](const Registration* a, const Registration* b) {
              return PlaceInHelp(a) < PlaceInHelp(b);
            });
  return commands;
}

}  // namespace qubic::cli

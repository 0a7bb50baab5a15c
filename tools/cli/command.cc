#include "tools/cli/command.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace qubic::cli {
namespace {

std::vector<const Registration*>& Registry() {
  static std::vector<const Registration*> registry;
  return registry;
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
              return std::string_view(a->info.name) < b->info.name;
            });
  return commands;
}

}  // namespace qubic::cli

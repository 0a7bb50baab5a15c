// What the subcommands add to CLI11: checks of numbers, and the descriptions
// from which --help, the man page and the completion are made.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// On Windows, CLI11 brings in a macro that would rename our function.
#undef ReplaceFile

namespace qubic::cli {

// Every numeric option takes one of these as its transform. Left to itself,
// CLI11 reads 010 as eight and -1 as a huge count, and lets nan into any range.
// With `automatic`, the word "auto" stands for that number.
CLI::Validator Whole(uint64_t least = 0, uint64_t most = UINT64_MAX,
                     std::optional<int> automatic = std::nullopt);
CLI::Validator Decimal(double least, double most);

// A check that refuses nothing, and names `words` in the help and completion.
CLI::Validator Suggest(const std::vector<std::string>& words);

struct OptionText {
  std::string value_name;  // "SECONDS"; empty for a flag or a positional.
  std::vector<std::string> choices;
  std::string help;  // With the choices and the default.
};
OptionText TextOf(const CLI::Option& option);

}  // namespace qubic::cli

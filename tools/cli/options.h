// Describes a subcommand's arguments. The parser, the man page and the shell
// completion are all made from these descriptions.
#ifndef QUBIC_TOOLS_CLI_OPTIONS_H_
#define QUBIC_TOOLS_CLI_OPTIONS_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace qubic::cli {

// A bool is a flag. A vector takes one value each time the option is given, or
// all the remaining positional arguments.
using OptionTarget =
    std::variant<bool*, int*, int64_t*, uint64_t*, double*, std::string*,
                 std::optional<int>*, std::optional<int64_t>*,
                 std::optional<uint64_t>*, std::optional<double>*,
                 std::optional<std::string>*, std::vector<std::string>*>;

struct Option {
  std::string name;        // "--time", or "FILE" for a positional argument.
  std::string value_name;  // "SECONDS".
  std::string help;
  OptionTarget target;
  bool required = false;
  std::optional<std::pair<double, double>> range;
  std::vector<std::string> choices;
  bool only_choices = false;
  std::optional<int> automatic;

  Option& Required() {
    required = true;
    return *this;
  }
  Option& Range(double least, double most) {
    range = {least, most};
    return *this;
  }
  // One of `words` in any letter case. The target gets it as spelled here.
  Option& Choices(std::vector<std::string> words) {
    only_choices = true;
    return Suggest(std::move(words));
  }
  // The word "auto" stands for this number.
  Option& Auto(int number) {
    automatic = number;
    return Suggest({"auto"});
  }
  // For the help and the completion alone.
  Option& Suggest(std::vector<std::string> words) {
    choices = std::move(words);
    return *this;
  }

  bool positional() const { return !name.starts_with('-'); }
  // `help`, with the choices and the target's present value as the default.
  std::string FullHelp() const;
  // Stores a value from the command line. Returns what is wrong with it, or "".
  std::string Assign(const std::string& text) const;
};

class Options {
 public:
  // `usage` is "--json", "--time SECONDS" or "FILE". The target keeps its value
  // if the option is not given, and the help shows that as the default.
  Option& Add(const std::string& usage, OptionTarget target, std::string help);

  const std::deque<Option>& all() const { return options_; }

 private:
  std::deque<Option> options_;
};

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_OPTIONS_H_

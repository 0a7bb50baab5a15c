#include "tools/cli/arguments.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"

namespace qubic::cli {

CLI::Validator Whole(uint64_t least, uint64_t most,
                     std::optional<int> automatic) {
  const auto read = [=](std::string& text) {
    if (automatic && absl::EqualsIgnoreCase(text, "auto"))
      text = absl::StrCat(*automatic);
    uint64_t number = 0;
    if (!absl::SimpleAtoi(text, &number) || number < least || number > most) {
      return absl::StrCat("expected a whole number from ", least, " to ", most,
                          automatic ? ", or auto" : "", ", not ", Quoted(text));
    }
    text = absl::StrCat(number);
    return std::string();
  };
  return {read, automatic ? "{auto}" : ""};
}

CLI::Validator Decimal(double least, double most) {
  const auto read = [=](const std::string& text) {
    double number = 0;
    if (absl::SimpleAtod(text, &number) && number >= least && number <= most)
      return std::string();
    return absl::StrFormat("expected a number from %.10g to %.10g, not %s",
                           least, most, Quoted(text));
  };
  return {read, ""};
}

CLI::Validator Suggest(const std::vector<std::string>& words) {
  return CLI::Validator("{" + absl::StrJoin(words, ",") + "}");
}

OptionText TextOf(const CLI::Option& option) {
  OptionText text{"", {}, option.get_description()};
  if (option.get_expected_max() == 0) return text;
  // CLI11 gives the type and the choices together, as "SIDE:{X,O,both}".
  const std::pair<std::string, std::string> type =
      absl::StrSplit(option.get_type_name(), ':');
  const auto& [name, choices] = type;
  if (option.nonpositional())
    text.value_name = name == "INT" || name == "UINT" ? "N" : name;
  text.choices =
      absl::StrSplit(choices, absl::ByAnyChar("{,}"), absl::SkipEmpty());
  if (!text.choices.empty())
    absl::StrAppend(&text.help, ": ", absl::StrJoin(text.choices, ", "));
  if (option.get_expected_max() == 1 && !option.get_default_str().empty())
    absl::StrAppend(&text.help, " (default: ", option.get_default_str(), ")");
  return text;
}

}  // namespace qubic::cli

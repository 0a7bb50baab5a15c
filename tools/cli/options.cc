#include "tools/cli/options.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic::cli {
namespace {

template <typename T>
std::string Bound(double bound) {
  if (std::is_integral_v<T> || (bound >= 1 && bound < 1e18)) {
    return absl::StrCat(static_cast<int64_t>(std::min(bound, 9e18)));
  }
  return absl::StrCat(bound);
}

template <typename T>
std::string Store(const Option& option, const std::string& text, T& target) {
  T value{};
  bool valid = false;
  if constexpr (std::is_integral_v<T>) {
    valid = absl::SimpleAtoi(text, &value);
  } else {
    valid = absl::SimpleAtod(text, &value) && std::isfinite(value);
  }
  std::string expected = std::is_integral_v<T> ? "a whole number" : "a number";
  if (option.range.has_value()) {
    const auto [least, most] = *option.range;
    const auto number = static_cast<double>(value);
    valid = valid && number >= least && number <= most;
    absl::StrAppend(&expected, " from ", Bound<T>(least), " to ",
                    Bound<T>(most));
  }
  if (option.automatic) expected += ", or auto";
  if (!valid)
    return absl::StrCat("expected ", expected, ", not ", Quoted(text));
  target = value;
  return "";
}

std::string Store(const Option&, const std::string&, bool& target) {
  target = true;
  return "";
}

std::string Store(const Option&, const std::string& text, std::string& target) {
  target = text;
  return "";
}

std::string Store(const Option&, const std::string& text,
                  std::vector<std::string>& target) {
  target.push_back(text);
  return "";
}

template <typename T>
std::string Store(const Option& option, const std::string& text,
                  std::optional<T>& target) {
  return Store(option, text, target.emplace());
}

// Zero and the empty string stand for "not set", so they are not shown.
template <typename T>
std::string DefaultText(const T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
    return value == 0 ? "" : absl::StrCat(value);
  } else {
    return "";
  }
}

}  // namespace

std::string Option::FullHelp() const {
  std::string text = help;
  if (!choices.empty()) {
    absl::StrAppend(&text, ": ", absl::StrJoin(choices, ", "));
  }
  const std::string fallback =
      std::visit([](const auto* value) { return DefaultText(*value); }, target);
  if (!fallback.empty()) absl::StrAppend(&text, " (default: ", fallback, ")");
  return text;
}

std::string Option::Assign(const std::string& text) const {
  const auto choice = std::find_if(
      choices.begin(), choices.end(),
      [&](const std::string& word) { return EqualsIgnoringCase(word, text); });
  if (only_choices && choice == choices.end()) {
    return absl::StrCat("expected one of ", absl::StrJoin(choices, ", "),
                        ", not ", Quoted(text));
  }
  std::string word = only_choices ? *choice : text;
  if (automatic && choice != choices.end()) word = absl::StrCat(*automatic);
  return std::visit([&](auto* value) { return Store(*this, word, *value); },
                    target);
}

Option& Options::Add(const std::string& usage, OptionTarget target,
                     std::string help) {
  Option& option = options_.emplace_back();
  const size_t space = usage.find(' ');
  option.name = usage.substr(0, space);
  if (space != std::string::npos) option.value_name = usage.substr(space + 1);
  option.help = std::move(help);
  option.target = target;
  return option;
}

}  // namespace qubic::cli

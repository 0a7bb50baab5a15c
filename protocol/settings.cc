#include "protocol/settings.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic::protocol {
namespace {

constexpr char kClearHash[] = "Clear Hash";

enum class Type { kSpin, kClampedSpin, kCheck };

struct Option {
  const char* name;
  Type type;
  int least;
  int most;
  int (*get)(const Settings&);
  void (*set)(Settings&, int);
};

template <auto kMember>
constexpr Option SearchOption(const char* name, Type type, int least,
                              int most) {
  return {
      name,
      type,
      least,
      most,
      [](const Settings& settings) -> int { return settings.search.*kMember; },
      [](Settings& settings, int value) { settings.search.*kMember = value; }};
}

constexpr Option kOptions[] = {
    SearchOption<&SearchOptions::hash_megabytes>("Hash", Type::kSpin, 1,
                                                 kMaxHashMegabytes),
    SearchOption<&SearchOptions::threads>("Threads", Type::kSpin, 1,
                                          kMaxThreads),
    SearchOption<&SearchOptions::multi_pv>("MultiPV", Type::kClampedSpin, 1,
                                           kCellCount),
    {"Move Overhead", Type::kSpin, 0, kMaxMoveOverhead.count(),
     [](const Settings& settings) {
       return static_cast<int>(settings.search.move_overhead.count());
     },
     [](Settings& settings, int value) {
       settings.search.move_overhead = Milliseconds(value);
     }},
    {"Ponder", Type::kCheck, 0, 1,
     [](const Settings& settings) { return settings.ponder ? 1 : 0; },
     [](Settings& settings, int value) { settings.ponder = value != 0; }},
    SearchOption<&SearchOptions::own_book>("OwnBook", Type::kCheck, 0, 1),
    SearchOption<&SearchOptions::skill_level>("Skill Level", Type::kSpin, 0,
                                              kMaxSkillLevel),
    {"Seed", Type::kSpin, 0, std::numeric_limits<int>::max(),
     [](const Settings& settings) {
       return static_cast<int>(settings.search.seed);
     },
     [](Settings& settings, int value) { settings.search.seed = value; }},
};

absl::StatusOr<int> ParseValue(const Option& option, const std::string& text) {
  std::string expected = "true or false";
  if (option.type == Type::kCheck) {
    if (EqualsIgnoringCase(text, "true")) return 1;
    if (EqualsIgnoringCase(text, "false")) return 0;
  } else {
    const std::optional<int64_t> number = ParseInteger(text);
    if (number && *number >= option.least &&
        (*number <= option.most || option.type == Type::kClampedSpin)) {
      return static_cast<int>(std::min<int64_t>(*number, option.most));
    }
    expected =
        absl::StrCat("a whole number from ", option.least, " to ", option.most);
  }
  return absl::InvalidArgumentError(
      absl::StrCat(option.name, " takes ", expected, ", not ", Quoted(text)));
}

}  // namespace

std::string OptionLines() {
  std::string lines;
  for (const Option& option : kOptions) {
    const int value = option.get(Settings());
    absl::StrAppend(&lines, "option name ", option.name);
    if (option.type == Type::kCheck) {
      absl::StrAppend(&lines, " type check default ",
                      value != 0 ? "true\n" : "false\n");
    } else {
      absl::StrAppend(&lines, " type spin default ", value, " min ",
                      option.least, " max ", option.most, "\n");
    }
  }
  return absl::StrCat(lines, "option name ", kClearHash, " type button\n");
}

bool IsClearHash(const SetOption& request) {
  return EqualsIgnoringCase(request.name, kClearHash);
}

absl::StatusOr<Settings> WithOption(Settings settings,
                                    const SetOption& request) {
  for (const Option& option : kOptions) {
    if (!EqualsIgnoringCase(request.name, option.name)) continue;
    const absl::StatusOr<int> value = ParseValue(option, request.value);
    if (!value.ok()) return value.status();
    option.set(settings, *value);
    return settings;
  }
  return absl::NotFoundError("there is no option " + Quoted(request.name));
}

}  // namespace qubic::protocol

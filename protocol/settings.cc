#include "protocol/settings.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "absl/strings/str_cat.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"

namespace qubic::protocol {
namespace {

constexpr char kClearHash[] = "Clear Hash";

struct Option {
  const char* name;
  int64_t least = 0;
  int64_t most = 1;
  bool clamped = false;  // A larger number counts as `most`.
};

// Calls `visit` with each option and the field that it sets.
template <typename Visitor>
void ForEachOption(Settings& settings, Visitor visit) {
  SearchOptions& search = settings.search;
  visit({"Hash", 1, kMaxHashMegabytes}, search.hash_megabytes);
  visit({"Threads", 1, kMaxThreads}, search.threads);
  visit({"MultiPV", 1, kCellCount, true}, search.multi_pv);
  visit({"Move Overhead", 0, kMaxMoveOverhead.count()}, search.move_overhead);
  visit({"Ponder"}, settings.ponder);
  visit({"OwnBook"}, search.own_book);
  visit({"Skill Level", 0, kMaxSkillLevel}, search.skill_level);
  visit({"Seed", 0, std::numeric_limits<int>::max()}, search.seed);
}

std::string TypeText(const Option& /*option*/, bool value) {
  return value ? "check default true" : "check default false";
}

// The division takes the unit off a time.
template <typename Number>
std::string TypeText(const Option& option, Number value) {
  return absl::StrCat("spin default ", value / Number{1}, " min ", option.least,
                      " max ", option.most);
}

absl::Status BadValue(const Option& option, const std::string& expected,
                      const std::string& text) {
  return absl::InvalidArgumentError(
      absl::StrCat(option.name, " takes ", expected, ", not ", Quoted(text)));
}

absl::Status ReadValue(const Option& option, const std::string& text,
                       bool& field) {
  field = EqualsIgnoringCase(text, "true");
  if (field || EqualsIgnoringCase(text, "false")) return absl::OkStatus();
  return BadValue(option, "true or false", text);
}

template <typename Number>
absl::Status ReadValue(const Option& option, const std::string& text,
                       Number& field) {
  const std::optional<int64_t> number = ParseInteger(text);
  if (!number || *number < option.least ||
      (*number > option.most && !option.clamped)) {
    return BadValue(
        option,
        absl::StrCat("a whole number from ", option.least, " to ", option.most),
        text);
  }
  field = static_cast<Number>(std::min(*number, option.most));
  return absl::OkStatus();
}

}  // namespace

std::string OptionLines() {
  std::string lines;
  Settings defaults;
  ForEachOption(defaults, [&](const Option& option, auto value) {
    absl::StrAppend(&lines, "option name ", option.name, " type ",
                    TypeText(option, value), "\n");
  });
  return absl::StrCat(lines, "option name ", kClearHash, " type button\n");
}

bool IsClearHash(const SetOption& request) {
  return EqualsIgnoringCase(request.name, kClearHash);
}

absl::StatusOr<Settings> WithOption(Settings settings,
                                    const SetOption& request) {
  absl::Status status =
      absl::NotFoundError("there is no option " + Quoted(request.name));
  ForEachOption(settings, [&](const Option& option, auto& field) {
    if (EqualsIgnoringCase(request.name, option.name))
      status = ReadValue(option, request.value, field);
  });
  if (!status.ok()) return status;
  return settings;
}

}  // namespace qubic::protocol

#include "protocol/client_reply.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/formats/characters.h"
#include "engine/move_text.h"

namespace qubic {
namespace {

using Fields = std::span<const std::string>;

std::vector<std::string> Split(std::string_view line) {
  return absl::StrSplit(absl::string_view(line.data(), line.size()),
                        absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
}

template <typename Integer = int>
std::optional<Integer> NumberAt(Fields words, size_t index) {
  Integer number = 0;
  if (index < words.size() && absl::SimpleAtoi(words[index], &number)) {
    return number;
  }
  return std::nullopt;
}

// Only certainty counts: other engines give odds in `wdl`.
std::optional<Value> ProvenValue(Fields wdl) {
  const std::array odds = {NumberAt(wdl, 0), NumberAt(wdl, 1),
                           NumberAt(wdl, 2)};
  if (std::count(odds.begin(), odds.end(), 0) != 2) return std::nullopt;
  if (odds[0] == 1000) return Value::kWin;
  if (odds[1] == 1000) return Value::kDraw;
  if (odds[2] == 1000) return Value::kLoss;
  return std::nullopt;
}

}  // namespace

std::optional<InfoReply> ParseInfoReply(std::string_view line) {
  const std::vector<std::string> words = Split(line);
  if (words.size() < 2 || words[0] != "info" || words[1] == "string") {
    return std::nullopt;
  }
  InfoReply info;
  for (size_t i = 1; i < words.size() && words[i] != "string"; ++i) {
    const std::string& field = words[i];
    const Fields rest = Fields(words).subspan(i + 1);
    if (field == "multipv") info.multipv = NumberAt(rest, 0).value_or(1);
    if (field == "depth") info.depth = NumberAt(rest, 0);
    if (field == "nodes") info.nodes = NumberAt<int64_t>(rest, 0);
    if (field == "cp") info.centipawns = NumberAt(rest, 0);
    if (field == "mate") info.mate = NumberAt(rest, 0);
    if (field == "lowerbound" || field == "upperbound") info.bound = true;
    if (field == "upperbound") info.upper_bound = true;
    if (field == "atleast") info.at_least = NumberAt(rest, 0);
    if (field == "wdl") info.proven = ProvenValue(rest);
    if (field == "pv") {
      info.pv.assign(
          rest.begin(),
          std::find_if(rest.begin(), rest.end(), [](const std::string& word) {
            return !absl::ascii_isdigit(word[0]);
          }));
    }
  }
  return info;
}

std::optional<std::string> ParseBestMoveReply(std::string_view line) {
  const std::optional<std::string> rest = TextAfter("bestmove", line);
  if (!rest) return std::nullopt;
  std::string word = rest->substr(0, rest->find(' '));
  if (ParseMove(word).ok()) return word;
  return rest->substr(0, rest->find(" ponder"));
}

std::optional<std::string> TextAfter(std::string_view prefix,
                                     std::string_view line) {
  const std::vector<std::string> wanted = Split(prefix);
  const std::vector<std::string> words = Split(line);
  const auto [missing, rest] = std::ranges::mismatch(wanted, words);
  if (missing != wanted.end()) return std::nullopt;
  return absl::StrJoin(rest, words.end(), " ");
}

std::optional<OptionReply> ParseOptionReply(std::string_view line) {
  const std::optional<std::string> rest = TextAfter("option name", line);
  if (!rest) return std::nullopt;
  const size_t type_at = std::min(rest->find(" type "), rest->size());
  const std::vector<std::string> words = Split(rest->substr(type_at));
  OptionReply option{Excerpt(rest->substr(0, type_at)),
                     words.size() > 1 ? words[1] : ""};
  // A choice may have spaces in it, so it runs up to the next keyword.
  bool in_choice = false;
  for (size_t i = 2; i < words.size(); ++i) {
    if (words[i] == "min") option.least = NumberAt<int64_t>(words, i + 1);
    if (words[i] == "max") option.most = NumberAt<int64_t>(words, i + 1);
    if (words[i] == "var") option.choices.emplace_back();
    if (words[i] == "var" || words[i] == "default") {
      in_choice = words[i] == "var";
    } else if (in_choice) {
      std::string& choice = option.choices.back();
      absl::StrAppend(&choice, choice.empty() ? "" : " ", words[i]);
    }
  }
  return option;
}

absl::StatusOr<std::string> OptionReply::Spelling(
    std::string_view value) const {
  const std::vector<std::string> words = Split(value);
  if (type == "button" && !words.empty())
    return absl::InvalidArgumentError("no value");
  if (type == "spin") {
    const std::optional<int64_t> number = NumberAt<int64_t>(words, 0);
    if (words.size() == 1 && number && *number >= least.value_or(*number) &&
        *number <= most.value_or(*number)) {
      return absl::StrCat(*number);
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "a whole number", least ? absl::StrCat(" from ", *least) : "",
        most ? absl::StrCat(least ? " to " : " up to ", *most) : ""));
  }
  std::vector<std::string> allowed;
  if (type == "check") allowed = {"true", "false"};
  if (type == "combo") allowed = choices;
  if (allowed.empty()) return std::string(value);
  for (const std::string& choice : allowed) {
    if (absl::EqualsIgnoreCase(choice, absl::StrJoin(words, " ")))
      return choice;
  }
  return absl::InvalidArgumentError(Excerpt(absl::StrJoin(allowed, " or ")));
}

std::string Excerpt(std::string_view text) {
  constexpr size_t kLongest = 160;
  return Printable(text.substr(0, kLongest)) +
         (text.size() > kLongest ? "..." : "");
}

}  // namespace qubic

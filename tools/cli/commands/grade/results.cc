#include "tools/cli/commands/grade/results.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "engine/notation.h"
#include "tools/cli/commands/match/record.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/commands/review/report.h"

namespace qubic::grade {
namespace {

using cli::Json;

struct Stage {
  const char* name;
  int most_marks;
};
constexpr std::array<Stage, 3> kStages = {
    {{"opening", 14}, {"middle", 26}, {"end", kCellCount}}};

const char* StageName(const Position& position) {
  const Stage* stage = kStages.data();
  while (Count(~position.empty()) > stage->most_marks) ++stage;
  return stage->name;
}

struct Share {
  int positions = 0;
  int kept = 0;
  double by_chance = 0;  // How many a random mover would keep.
};

// The answers of one theme or stage, or with no name all of them.
struct Group {
  Group(const Results& results, const std::string& name) {
    for (const auto& [problem, verdict] : results.answers) {
      if (!name.empty() && name != ThemeName(problem.theme) &&
          name != StageName(problem.position)) {
        continue;
      }
      Share& share = problem.value == Value::kWin ? won : drawn;
      ++share.positions;
      if (verdict && !verdict->mistake()) ++share.kept;
      share.by_chance += problem.Chance();
    }
  }

  Share won;
  Share drawn;
};

std::string ShareText(const Share& share) {
  if (share.positions == 0) return "-";
  return absl::StrFormat("%d of %d %3.0f%%", share.kept, share.positions,
                         100.0 * share.kept / share.positions);
}

// The themes `quiet` and `hold` have only one right move, which these groups
// need not. They keep those names in JSON, where they were released.
std::string GroupLabel(const std::string& name) {
  if (name == ThemeName(Theme::kQuiet)) return "other won";
  if (name == ThemeName(Theme::kHold)) return "other drawn";
  return name.empty() ? "all" : name;
}

std::string GroupRow(const Results& results, const std::string& name) {
  const Group group(results, name);
  const int positions = group.won.positions + group.drawn.positions;
  if (positions == 0) return "";
  return absl::StrFormat(
      "%-11s %18s %18s %12.0f%%\n", GroupLabel(name), ShareText(group.won),
      ShareText(group.drawn),
      100 * (group.won.by_chance + group.drawn.by_chance) / positions);
}

Json GroupJson(const Results& results, const std::string& name) {
  const auto json = [](const Share& share) {
    const auto part = [&](double count) {
      return share.positions == 0 ? Json() : Json(count / share.positions);
    };
    return Json::object({{"positions", share.positions},
                         {"kept", share.kept},
                         {"share", part(share.kept)},
                         {"chance", part(share.by_chance)}});
  };
  const Group group(results, name);
  return Json::object({{"won", json(group.won)}, {"drawn", json(group.drawn)}});
}

// Each theme's worst, simplest theme first; then each one's second worst.
// Within a theme, a win that became a loss comes first, and then the emptier
// board.
std::vector<const Answer*> WorstFirst(const Results& results) {
  std::vector<const Answer*> mistakes;
  for (const Answer& answer : results.answers) {
    if (answer.verdict && answer.verdict->mistake())
      mistakes.push_back(&answer);
  }
  std::ranges::stable_sort(mistakes, {}, [](const Answer* answer) {
    const Problem& problem = answer->problem;
    return std::tuple(problem.theme, -problem.value,
                      problem.moves[answer->verdict->move],
                      Count(~problem.position.empty()));
  });
  std::map<Theme, int> seen;
  std::map<const Answer*, int> ranks;
  for (const Answer* one : mistakes) ranks[one] = seen[one->problem.theme]++;
  std::ranges::stable_sort(mistakes, {},
                           [&](const Answer* one) { return ranks[one]; });
  return mistakes;
}

std::string ExamText(const Results& results, int worst) {
  if (results.answers.empty()) return "";
  std::string text = absl::StrFormat(
      "\nPositions where its move kept the value:\n%-11s %18s %18s %13s\n", "",
      "won", "drawn", "random mover");
  text += GroupRow(results, "") + "\n";
  for (const char* theme : kExerciseThemeNames)
    text += GroupRow(results, theme);
  text += "\n";
  for (const Stage& stage : kStages) text += GroupRow(results, stage.name);

  const std::vector<const Answer*> mistakes = WorstFirst(results);
  const size_t shown = std::min<size_t>(worst, mistakes.size());
  if (shown > 0) {
    absl::StrAppendFormat(&text,
                          "\nWorst mistakes (%d of %d). To look at one: qubic "
                          "analyze moves --fen='POSITION'\n",
                          shown, mistakes.size());
  }
  for (size_t i = 0; i < shown; ++i) {
    const review::MoveVerdict& verdict = mistakes[i]->verdict.value();
    absl::StrAppend(&text, ToNotation(verdict.position), "\n  ",
                    CellName(verdict.move), ": ", review::Remarks(verdict),
                    "\n", review::ShownLines(verdict, "  "));
  }
  return text;
}

std::optional<Placing> PlacingOf(const Results& results) {
  if (!results.ladder_complete) return std::nullopt;
  std::vector<match::PairCounts> levels(results.ladder.size());
  std::ranges::transform(results.ladder, levels.begin(), &Rung::pairs);
  return PlaceOnLadder(levels);
}

std::string LadderText(const Results& results) {
  if (results.ladder.empty()) return "";
  std::string text = "\nAgainst level   won  drawn  lost  score\n";
  for (size_t level = 0; level < results.ladder.size(); ++level) {
    const match::Tally& tally = results.ladder[level].tally;
    absl::StrAppendFormat(&text, "%13d %5d %6d %5d %5.0f%%\n", level,
                          tally.wins(), tally.draws(), tally.losses(),
                          100 * tally.score().value());
  }
  if (const std::optional<Placing> placing = PlacingOf(results)) {
    absl::StrAppendFormat(&text, "\nLevel: %.1f +/- %.1f%s\n", placing->level,
                          placing->error,
                          placing->level < 0 ? ", below the ladder" : "");
  }
  return text;
}

}  // namespace

// Spearman and Karber's estimate. It needs no model of the steps between
// levels: each level that the engine outplays adds 1, and an equal one a half.
Placing PlaceOnLadder(const std::vector<match::PairCounts>& levels) {
  double sum = 0;
  double variance = 0;
  double pairs = 0;
  for (const match::PairCounts& counts : levels) {
    pairs = match::PairTotal(counts);
    double mean = 0;
    double mean_square = 0;
    for (int kind = 0; kind < std::ssize(counts); ++kind) {
      const double score = match::ScoreOfKind(kind);
      mean += score * counts[kind] / pairs;
      mean_square += score * score * counts[kind] / pairs;
    }
    sum += mean;
    variance += (mean_square - mean * mean) / (pairs - 1);
  }
  // Results that never vary do not show that the next pair will be the same.
  variance = std::max(variance, 1 / (pairs * pairs));
  return {sum - 0.5, 1.96 * std::sqrt(variance)};
}

std::string ResultsText(const Results& results, int worst) {
  std::string text =
      absl::StrCat("Grade of ", Printable(results.name),
                   results.complete ? "" : " (not finished)", "\n",
                   ExamText(results, worst), LadderText(results));
  const char* heading = "\nFaults: ";
  for (size_t kind = 0; kind < match::kFaultNames.size(); ++kind) {
    if (results.faults[kind] == 0) continue;
    absl::StrAppend(&text, std::exchange(heading, ", "), results.faults[kind],
                    " ", match::kFaultNames[kind]);
  }
  return text.ends_with('\n') ? text : text + '\n';
}

Json ResultsJson(const Results& results) {
  Json json = {{"name", results.name},
               {"command", results.command},
               {"seed", results.seed},
               {"complete", results.complete}};
  json.update(GroupJson(results, ""));
  for (const char* theme : kExerciseThemeNames)
    json["themes"][theme] = GroupJson(results, theme);
  for (const Stage& stage : kStages)
    json["stages"][stage.name] = GroupJson(results, stage.name);
  const std::optional<Placing> placing = PlacingOf(results);
  json["level"] = placing ? Json(placing->level) : Json();
  json["level_error"] = placing ? Json(placing->error) : Json();
  json["ladder"] = Json::array();
  for (const Rung& rung : results.ladder) {
    Json entry = {{"level", json["ladder"].size()}};
    entry.update(match::TallyJson(rung.tally));
    entry["score"] = rung.tally.score();
    json["ladder"].push_back(entry);
  }
  json["faults"] = match::FaultsJson(results.faults);
  json["mistakes"] = Json::array();
  for (const Answer* answer : WorstFirst(results)) {
    const Problem& problem = answer->problem;
    Json entry = {{"position", ToNotation(problem.position)},
                  {"theme", ThemeName(problem.theme)},
                  {"stage", StageName(problem.position)}};
    entry.update(review::VerdictJson(answer->verdict.value()));
    json["mistakes"].push_back(entry);
  }
  return json;
}

}  // namespace qubic::grade

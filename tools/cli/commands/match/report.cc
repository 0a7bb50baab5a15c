#include "tools/cli/commands/match/report.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/formats/characters.h"
#include "tools/cli/commands/match/crosstable.h"

namespace qubic::match {
namespace {

using cli::Json;

std::string EloText(const EloEstimate& estimate) {
  std::string text = absl::StrFormat("%+.1f", estimate.elo);
  if (std::isfinite(estimate.error())) {
    absl::StrAppendFormat(&text, " +/- %.1f", estimate.error());
  }
  return text;
}

std::string RatioText(const Sprt& sprt, const PairCounts& pairs) {
  return absl::StrFormat("LLR %.2f (%.2f, %.2f)",
                         sprt.LogLikelihoodRatio(pairs), sprt.LowerBound(),
                         sprt.UpperBound());
}

const char* VerdictName(Sprt::Verdict verdict) {
  if (verdict == Sprt::Verdict::kUndecided) return "undecided";
  return verdict == Sprt::Verdict::kH1 ? "H1" : "H0";
}

std::string ForfeitsLine(const Settings& settings,
                         const Scoreboard& scoreboard) {
  std::vector<std::string> parts;
  for (int engine = 0; engine < settings.engine_count(); ++engine) {
    const Standing::FaultCounts faults = scoreboard.FaultsOf(engine);
    for (size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      if (const int count = faults[kind]; count > 0) {
        parts.push_back(absl::StrCat(count, " by ",
                                     settings.engines[engine].ShownName(), " (",
                                     kFaultNames[kind], ")"));
      }
    }
  }
  return absl::StrCat(
      "Forfeits  ", parts.empty() ? "none" : absl::StrJoin(parts, ", "), "\n");
}

int ForfeitTotal(const Settings& settings, const Scoreboard& scoreboard) {
  int total = 0;
  for (int engine = 0; engine < settings.engine_count(); ++engine) {
    const Standing::FaultCounts faults = scoreboard.FaultsOf(engine);
    total = std::accumulate(faults.begin(), faults.end(), total);
  }
  return total;
}

Json PairsJson(const PairCounts& pairs) {
  return std::vector<int>(pairs.begin(), pairs.end());
}

Json EnginesJson(const Settings& settings, const Scoreboard& scoreboard) {
  Json engines = Json::array();
  for (int engine = 0; engine < settings.engine_count(); ++engine) {
    const Standing::FaultCounts faults = scoreboard.FaultsOf(engine);
    Json forfeits = Json::object();
    for (size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      forfeits[kFaultNames[kind]] = faults[kind];
    }
    engines.push_back(
        Json::object({{"name", settings.engines[engine].name},
                      {"command", settings.engines[engine].command},
                      {"forfeits", forfeits}}));
  }
  return engines;
}

Json SprtJson(const Sprt& sprt, const PairCounts& pairs) {
  return Json::object({{"elo0", sprt.elo0},
                       {"elo1", sprt.elo1},
                       {"alpha", sprt.alpha},
                       {"beta", sprt.beta},
                       {"llr", sprt.LogLikelihoodRatio(pairs)},
                       {"lower", sprt.LowerBound()},
                       {"upper", sprt.UpperBound()},
                       {"verdict", VerdictName(sprt.Judge(pairs))}});
}

std::string RoundRobinSummary(const Settings& settings,
                              const Scoreboard& scoreboard) {
  std::string text = absl::StrFormat(
      "Round robin of %d engines\n\n%s\nGames     %d of %d\n",
      settings.engine_count(), CrosstableText(settings, scoreboard),
      scoreboard.games(), settings.total_games());
  if (scoreboard.repeated_games() > 0) {
    absl::StrAppendFormat(
        &text, "Repeats   %d of the games; Elo counts a repeated pair once\n",
        scoreboard.repeated_games());
  }
  return text + ForfeitsLine(settings, scoreboard);
}

Json RoundRobinJson(const Settings& settings, const Scoreboard& scoreboard) {
  return Json::object({{"table", TableJson(settings, scoreboard)},
                       {"forfeits", ForfeitTotal(settings, scoreboard)},
                       {"games", scoreboard.games()},
                       {"engines", EnginesJson(settings, scoreboard)},
                       {"seed", settings.seed},
                       {"repeated_games", scoreboard.repeated_games()}});
}

// What a shell reads back as `text`, with nothing that a terminal would obey.
std::string ShellWord(const std::string& text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("+,-./:@_", c);
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  if (Printable(text) != text)
    return absl::StrCat("$'", absl::CEscape(text), "'");
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

}  // namespace

std::string GameLine(const Settings& settings, const Record& record) {
  const auto name = [&](Player player) {
    return settings.engines[settings.EngineOf(record.number, player)]
        .ShownName();
  };
  std::string line =
      absl::StrFormat("Game %d: %s (X) - %s (O): %s", record.number + 1,
                      name(Player::kX), name(Player::kO), ResultText(record));
  if (const std::optional<Forfeit>& forfeit = record.forfeit) {
    absl::StrAppend(&line, " (", FaultName(forfeit->fault), ": ",
                    forfeit->cause, ")");
  }
  return line;
}

std::string EvidenceText(const Forfeit& forfeit) {
  std::string text;
  for (const std::string& line : forfeit.evidence) text += "\n  " + line;
  return text;
}

std::string StandingLine(const Settings& settings,
                         const Scoreboard& scoreboard) {
  if (settings.round_robin()) {
    return absl::StrFormat("%d/%d games", scoreboard.games(),
                           settings.total_games());
  }
  const Standing& standing = scoreboard.pairings()[0];
  std::string line = absl::StrFormat(
      "%d/%d games: +%d =%d -%d", standing.games(), settings.games,
      standing.wins(), standing.draws(), standing.losses());
  if (const std::optional<EloEstimate> elo =
          EstimateElo(standing.distinct_pairs())) {
    absl::StrAppend(&line, ", Elo ", EloText(*elo));
  }
  if (settings.sprt) {
    absl::StrAppend(&line, ", ",
                    RatioText(*settings.sprt, standing.distinct_pairs()));
  }
  return line;
}

std::string Summary(const Settings& settings, const Scoreboard& scoreboard) {
  if (settings.round_robin()) return RoundRobinSummary(settings, scoreboard);
  const Standing& standing = scoreboard.pairings()[0];
  std::string text = absl::StrFormat(
      "%s against %s\nGames     %d of %d\n"
      "Result    %d won, %d drawn, %d lost",
      settings.engines[0].ShownName(), settings.engines[1].ShownName(),
      standing.games(), settings.games, standing.wins(), standing.draws(),
      standing.losses());
  if (standing.games() > 0) {
    absl::StrAppendFormat(&text, ": %.1f%%", 100 * standing.score());
  }
  absl::StrAppend(&text, "\nPairs     ", absl::StrJoin(standing.pairs(), " "),
                  " (with 0, 0.5, 1, 1.5 and 2 points)\n");
  if (standing.repeated_games() > 0) {
    absl::StrAppendFormat(
        &text, "Repeats   %d of the games; the statistics use %d of %d pairs\n",
        standing.repeated_games(), PairTotal(standing.distinct_pairs()),
        PairTotal(standing.pairs()));
  }
  if (const std::optional<EloEstimate> elo =
          EstimateElo(standing.distinct_pairs())) {
    absl::StrAppendFormat(
        &text, "Elo       %s (95%%: %+.1f to %+.1f), LOS %.1f%%\n",
        EloText(*elo), elo->low, elo->high, 100 * elo->superiority);
  }
  if (const std::optional<Sprt>& sprt = settings.sprt) {
    absl::StrAppendFormat(&text, "SPRT      %s for Elo %g against %g: %s%s\n",
                          RatioText(*sprt, standing.distinct_pairs()),
                          sprt->elo0, sprt->elo1,
                          VerdictName(sprt->Judge(standing.distinct_pairs())),
                          scoreboard.Decides(settings) ? " accepted" : "");
  }
  return text + ForfeitsLine(settings, scoreboard);
}

Json SummaryJson(const Settings& settings, const Scoreboard& scoreboard) {
  if (settings.round_robin()) return RoundRobinJson(settings, scoreboard);
  const Standing& standing = scoreboard.pairings()[0];
  const PairCounts& pairs = standing.distinct_pairs();
  const std::optional<EloEstimate> elo = EstimateElo(pairs);
  return Json::object({
      {"wins", standing.wins()},
      {"draws", standing.draws()},
      {"losses", standing.losses()},
      {"forfeits", ForfeitTotal(settings, scoreboard)},
      {"games", standing.games()},
      {"score", standing.games() > 0 ? Json(standing.score()) : Json()},
      {"pairs", PairsJson(standing.pairs())},
      {"elo", elo ? Json(elo->elo) : Json()},
      {"elo_error", elo ? Json(elo->error()) : Json()},
      {"los", elo ? Json(elo->superiority) : Json()},
      {"sprt", settings.sprt ? SprtJson(*settings.sprt, pairs) : Json()},
      {"engines", EnginesJson(settings, scoreboard)},
      {"seed", settings.seed},
      {"repeated_games", standing.repeated_games()},
      {"distinct_pairs", PairsJson(pairs)},
  });
}

std::string ResumeCommand(const std::string& folder) {
  // Or else it would be taken for an option.
  const std::string prefix = folder.starts_with('-') ? "./" : "";
  return "qubic match --resume " + ShellWord(prefix + folder);
}

}  // namespace qubic::match

#include "tools/cli/commands/match/report.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"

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

// Of the table of a round robin.
struct Row {
  int engine;
  std::optional<Rating> rating;  // Nothing until it has finished a pair.
};

std::vector<Row> BestFirst(const Match& match) {
  std::vector<Row> rows;
  int engine = 0;
  for (const Rating& rating :
       RateEngines(match.settings.engine_count(), match.distinct_pairs)) {
    const bool rated = match.standings[engine].has_pair;
    rows.push_back({engine++, rated ? std::optional(rating) : std::nullopt});
  }
  std::ranges::stable_sort(rows, std::greater(), [&](const Row& row) {
    return match.standings[row.engine].total.score();
  });
  return rows;
}

// A row for each engine, which ends in its points against each other one.
std::string TableText(const Match& match) {
  const Settings& settings = match.settings;
  const std::vector<Row> rows = BestFirst(match);
  size_t name_width = 6;
  for (const EngineSettings& engine : settings.engines) {
    name_width = std::max(name_width, Characters(engine.ShownName()).size());
  }
  const auto padded = [&](const std::string& name) {
    return name + std::string(name_width - Characters(name).size(), ' ');
  };
  const int cell_width =
      static_cast<int>(std::to_string(settings.games).size()) + 4;

  std::string text = absl::StrFormat("    %s %6s %5s %6s %7s", padded("Engine"),
                                     "Elo", "+/-", "Games", "Score");
  for (size_t rank = 1; rank <= rows.size(); ++rank) {
    absl::StrAppendFormat(&text, "%*d", cell_width, rank);
  }
  int rank = 0;
  for (const auto& [engine, rating] : rows) {
    const Standing& standing = match.standings[engine];
    const std::optional<double> score = standing.total.score();
    absl::StrAppendFormat(
        &text, "\n%2d  %s %6s %5s %6d %7s", ++rank,
        padded(settings.engines[engine].ShownName()),
        rating ? absl::StrFormat("%+d", std::lround(rating->elo)) : "-",
        rating ? absl::StrFormat("%.0f", rating->error) : "-",
        standing.total.games(),
        score ? absl::StrFormat("%.1f%%", 100 * *score) : "-");
    for (const Row& opponent : rows) {
      const Tally& tally = standing.against[opponent.engine];
      absl::StrAppendFormat(
          &text, "%*s", cell_width,
          tally.games() > 0 ? absl::StrFormat("%.1f", tally.points()) : "-");
    }
  }
  return text + '\n';
}

Json TableJson(const Match& match) {
  const std::vector<Row> rows = BestFirst(match);
  Json table = Json::array();
  for (const auto& [engine, rating] : rows) {
    const Standing& standing = match.standings[engine];
    Json entry = {{"name", match.settings.engines[engine].name},
                  {"games", standing.total.games()},
                  {"score", standing.total.score()},
                  {"elo", rating ? Json(rating->elo) : Json()},
                  {"elo_error", rating ? Json(rating->error) : Json()}};
    entry.update(TallyJson(standing.total));
    for (const Row& opponent : rows) {
      if (opponent.engine == engine) continue;
      Json result = {{"name", match.settings.engines[opponent.engine].name}};
      result.update(TallyJson(standing.against[opponent.engine]));
      entry["against"].push_back(result);
    }
    table.push_back(entry);
  }
  return table;
}

std::string RoundRobinText(const Match& match) {
  std::string text =
      absl::StrFormat("Round robin of %d engines\n\n%s\nGames     %d of %d\n",
                      match.settings.engine_count(), TableText(match),
                      match.games(), match.settings.total_games());
  if (match.repeated_games() > 0) {
    absl::StrAppendFormat(
        &text, "Repeats   %d of the games; Elo counts a repeated pair once\n",
        match.repeated_games());
  }
  return text;
}

std::string DuelText(const Match& match) {
  const Settings& settings = match.settings;
  const Tally& tally = match.standings[0].total;
  const PairCounts& distinct = match.distinct_pairs[0];
  std::string text = absl::StrFormat(
      "%s against %s\nGames     %d of %d\n"
      "Result    %d won, %d drawn, %d lost",
      settings.engines[0].ShownName(), settings.engines[1].ShownName(),
      tally.games(), settings.games, tally.wins(), tally.draws(),
      tally.losses());
  if (const std::optional<double> score = tally.score())
    absl::StrAppendFormat(&text, ": %.1f%%", 100 * *score);
  absl::StrAppend(&text, "\nPairs     ", absl::StrJoin(match.pairs[0], " "),
                  " (with 0, 0.5, 1, 1.5 and 2 points)\n");
  if (match.repeated_games() > 0) {
    absl::StrAppendFormat(
        &text, "Repeats   %d of the games; the statistics use %d of %d pairs\n",
        match.repeated_games(), PairTotal(distinct), PairTotal(match.pairs[0]));
  }
  if (const std::optional<EloEstimate> elo = EstimateElo(distinct)) {
    absl::StrAppendFormat(
        &text, "Elo       %s (95%%: %+.1f to %+.1f), LOS %.1f%%\n",
        EloText(*elo), elo->low, elo->high, 100 * elo->superiority);
  }
  if (const std::optional<Sprt>& sprt = settings.sprt) {
    absl::StrAppendFormat(&text, "SPRT      %s for Elo %g against %g: %s%s\n",
                          RatioText(*sprt, distinct), sprt->elo0, sprt->elo1,
                          VerdictName(sprt->Judge(distinct)),
                          match.decided() ? " accepted" : "");
  }
  return text;
}

Json SprtJson(const Sprt& sprt, const PairCounts& pairs) {
  return {{"elo0", sprt.elo0},
          {"elo1", sprt.elo1},
          {"alpha", sprt.alpha},
          {"beta", sprt.beta},
          {"llr", sprt.LogLikelihoodRatio(pairs)},
          {"lower", sprt.LowerBound()},
          {"upper", sprt.UpperBound()},
          {"verdict", VerdictName(sprt.Judge(pairs))}};
}

}  // namespace

std::string StandingLine(const Match& match) {
  std::string line =
      absl::StrCat(match.games(), "/", match.settings.total_games(), " games");
  if (match.settings.round_robin()) return line;
  const Tally& tally = match.standings[0].total;
  const PairCounts& distinct = match.distinct_pairs[0];
  absl::StrAppendFormat(&line, ": +%d =%d -%d", tally.wins(), tally.draws(),
                        tally.losses());
  if (const std::optional<EloEstimate> elo = EstimateElo(distinct))
    absl::StrAppend(&line, ", Elo ", EloText(*elo));
  if (const std::optional<Sprt>& sprt = match.settings.sprt)
    absl::StrAppend(&line, ", ", RatioText(*sprt, distinct));
  return line;
}

std::string Summary(const Match& match) {
  const Settings& settings = match.settings;
  std::vector<std::string> forfeits;
  for (int engine = 0; engine < settings.engine_count(); ++engine) {
    for (size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      if (const int count = match.standings[engine].faults[kind]; count > 0) {
        forfeits.push_back(absl::StrCat(count, " by ",
                                        settings.engines[engine].ShownName(),
                                        " (", kFaultNames[kind], ")"));
      }
    }
  }
  return absl::StrCat(
      settings.round_robin() ? RoundRobinText(match) : DuelText(match),
      "Forfeits  ", forfeits.empty() ? "none" : absl::StrJoin(forfeits, ", "),
      "\n");
}

Json SummaryJson(const Match& match) {
  const Settings& settings = match.settings;
  const bool duel = !settings.round_robin();
  const Tally& tally = match.standings[0].total;
  const PairCounts& distinct = match.distinct_pairs[0];
  Json json = duel ? TallyJson(tally) : Json{{"table", TableJson(match)}};
  json["forfeits"] = match.forfeits;
  json["games"] = match.games();
  if (duel) {
    const std::optional<EloEstimate> elo = EstimateElo(distinct);
    json["score"] = tally.score();
    json["pairs"] = match.pairs[0];
    json["elo"] = elo ? Json(elo->elo) : Json();
    json["elo_error"] = elo ? Json(elo->error()) : Json();
    json["los"] = elo ? Json(elo->superiority) : Json();
    json["sprt"] = settings.sprt ? SprtJson(*settings.sprt, distinct) : Json();
  }
  for (int engine = 0; engine < settings.engine_count(); ++engine) {
    json["engines"].push_back(
        {{"name", settings.engines[engine].name},
         {"command", settings.engines[engine].command},
         {"forfeits", FaultsJson(match.standings[engine].faults)}});
  }
  json["seed"] = settings.seed;
  json["repeated_games"] = match.repeated_games();
  if (duel) json["distinct_pairs"] = distinct;
  return json;
}

Json TallyJson(const Tally& tally) {
  return {{"wins", tally.wins()},
          {"draws", tally.draws()},
          {"losses", tally.losses()}};
}

Json FaultsJson(const FaultCounts& faults) {
  Json json;
  for (size_t kind = 0; kind < faults.size(); ++kind)
    json[kFaultNames[kind]] = faults[kind];
  return json;
}

}  // namespace qubic::match

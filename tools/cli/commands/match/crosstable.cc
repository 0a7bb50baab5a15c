#include "tools/cli/commands/match/crosstable.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "tools/cli/commands/match/ratings.h"

namespace qubic::match {
namespace {

struct GameTally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  int games() const { return wins + draws + losses; }
  double points() const { return wins + draws / 2.0; }
  std::optional<double> score() const {
    return games() > 0 ? std::optional(points() / games()) : std::nullopt;
  }
};

struct CrosstableRow {
  int engine = 0;
  GameTally total;
  std::vector<GameTally> against;  // By engine.
  std::optional<Rating> rating;    // Nothing until it has finished a pair.
};

std::vector<CrosstableRow> RankedRows(const Settings& settings,
                                      const Scoreboard& scoreboard) {
  std::vector<PairCounts> pairs(settings.pairings());
  std::ranges::transform(scoreboard.pairings(), pairs.begin(),
                         &Standing::distinct_pairs);
  const std::vector<Rating> ratings =
      RateEngines(settings.engine_count(), pairs);
  std::vector<CrosstableRow> rows(settings.engines.size());
  for (int index = 0; index < settings.pairings(); ++index) {
    const Standing& standing = scoreboard.pairings()[index];
    const Pairing pairing = PairingAt(index);
    GameTally tally{standing.wins(), standing.draws(), standing.losses()};
    for (const int place : {0, 1}) {
      CrosstableRow& row = rows[pairing[place]];
      row.engine = pairing[place];
      row.against.resize(rows.size());
      row.against[pairing[1 - place]] = tally;
      row.total.wins += tally.wins;
      row.total.draws += tally.draws;
      row.total.losses += tally.losses;
      if (PairTotal(pairs[index]) > 0) row.rating = ratings[row.engine];
      std::swap(tally.wins, tally.losses);
    }
  }
  std::ranges::stable_sort(rows, std::greater(), [](const CrosstableRow& row) {
    return row.total.score().value_or(-1);
  });
  return rows;
}

void AddTallyTo(cli::Json& json, const GameTally& tally) {
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
}

}  // namespace

std::string CrosstableText(const Settings& settings,
                           const Scoreboard& scoreboard) {
  const std::vector<CrosstableRow> rows = RankedRows(settings, scoreboard);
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
  for (const auto& [engine, total, against, rating] : rows) {
    const std::optional<double> score = total.score();
    absl::StrAppendFormat(
        &text, "\n%2d  %s %6s %5s %6d %7s", ++rank,
        padded(settings.engines[engine].ShownName()),
        rating ? absl::StrFormat("%+d", std::lround(rating->elo)) : "-",
        rating ? absl::StrFormat("%.0f", rating->error) : "-", total.games(),
        score ? absl::StrFormat("%.1f%%", 100 * *score) : "-");
    for (const CrosstableRow& opponent : rows) {
      const GameTally& tally = against[opponent.engine];
      absl::StrAppendFormat(
          &text, "%*s", cell_width,
          tally.games() > 0 ? absl::StrFormat("%.1f", tally.points()) : "-");
    }
  }
  return text + '\n';
}

cli::Json TableJson(const Settings& settings, const Scoreboard& scoreboard) {
  using cli::Json;
  const std::vector<CrosstableRow> rows = RankedRows(settings, scoreboard);
  Json table = Json::array();
  for (const auto& [engine, total, against, rating] : rows) {
    Json entry =
        Json::object({{"name", settings.engines[engine].name},
                      {"games", total.games()},
                      {"score", total.score()},
                      {"elo", rating ? Json(rating->elo) : Json()},
                      {"elo_error", rating ? Json(rating->error) : Json()}});
    AddTallyTo(entry, total);
    Json opponents = Json::array();
    for (const CrosstableRow& opponent : rows) {
      if (opponent.engine == engine) continue;
      Json result =
          Json::object({{"name", settings.engines[opponent.engine].name}});
      AddTallyTo(result, against[opponent.engine]);
      opponents.push_back(result);
    }
    entry["against"] = opponents;
    table.push_back(entry);
  }
  return table;
}

}  // namespace qubic::match

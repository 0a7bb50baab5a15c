// The actions that search: best, solve and moves.
#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game.h"
#include "tools/cli/commands/analyze/actions.h"
#include "tools/cli/console.h"

namespace qubic::analyze {
namespace {

using cli::Json;
struct SearchSetup;
using Describe = std::string (*)(const Position&, const SearchReport&,
                                 const SearchSetup&);

struct SearchSetup {
  SearchOptions options;
  SearchLimits limits;
  Describe progress;  // May be null.
};

absl::StatusOr<SearchReport> Run(const Position& position,
                                 const SearchSetup& setup) {
  Searcher searcher;
  absl::Status status = CheckHasResult(position);
  status.Update(searcher.SetOptions(setup.options));
  if (!status.ok()) return status;
  std::function<std::string(const SearchReport&)> describe;
  if (setup.progress != nullptr) {
    describe = [&](const SearchReport& report) {
      return setup.progress(position, report, setup);
    };
  }
  return cli::SearchWithProgress(searcher, position, setup.limits, describe);
}

std::string Effort(const SearchReport& report) {
  return cli::Effort(report.nodes, cli::Seconds(report));
}

// "X wins within 3 moves", "X wins in 3", "unknown, but X has at least a draw".
std::string Verdict(const SearchReport& report, Player mover,
                    const SearchSetup& setup) {
  const Score& score = report.score;
  const char letter = Letter(mover);
  if (score.value().Is(Value::kDraw)) return "a draw with best play";
  if (!score.proven()) {
    if (score.value() == ValueRange()) return "unknown";
    return absl::StrFormat("unknown, but %c has %s", letter,
                           cli::ValueWords(score.value()));
  }
  const std::string verdict = absl::StrFormat(
      "%c %s", letter, score.value().Is(Value::kWin) ? "wins" : "loses");
  if (setup.limits.distance)
    return verdict + " " + DistanceText(report.distance);
  const std::optional<int> moves = score.moves();
  if (!moves) return verdict + " with best play";
  return absl::StrFormat("%s within %d move%s", verdict, *moves,
                         *moves == 1 ? "" : "s");
}

std::string OneLine(const Position& position, const SearchReport& report,
                    const SearchSetup& setup) {
  if (report.variations.empty()) return "Searching";
  return absl::StrFormat(
      "Best so far %s; value %s; %s", CellName(report.best_move()),
      Verdict(report, position.mover(), setup), Effort(report));
}

void AddScore(const Score& score, const Distance& distance,
              const SearchSetup& setup, Json& json) {
  json.update(cli::ValueJson(score.value()));
  if (setup.limits.distance) {
    json.update(cli::DistanceJson(score.value(), distance));
  } else {
    json["within"] = score.moves();
  }
  json["cp"] = score.centipawns();
}

Json Summary(const SearchReport& report, const SearchSetup& setup) {
  Json json = Json::object();
  AddScore(report.score, report.distance, setup, json);
  const bool has_move = !report.variations.empty();
  json["move"] = has_move ? Json(CellName(report.best_move())) : Json();
  json["pv"] =
      CellNames(has_move ? report.variations.front().pv : std::vector<Cell>());
  json["depth"] = has_move
                      ? report.variations.front().depth.value_or(report.depth)
                      : report.depth;
  json["nodes"] = report.nodes;
  json["seconds"] = cli::Seconds(report);
  return json;
}

Output Finished(const Position& position, const Json& json) {
  const std::string result = ResultSentence(position);
  return {DrawRows(position) + '\n' + result + '\n',
          json,
          {Game(position), {result}}};
}

cli::Figure DrawLine(const Position& position, const SearchReport& report,
                     const SearchSetup& setup) {
  const bool proven = report.score.proven();
  // Only an exact distance binds both sides to their best moves.
  const bool best = setup.limits.distance && report.distance.exact() &&
                    report.variations.front().distance == report.distance;
  return cli::LineFigure(
      position, report.variations.front().pv,
      {absl::StrCat(proven ? "Proven: " : "Value: ",
                    Verdict(report, position.mover(), setup), "."),
       best     ? "The numbered moves are best play."
       : proven ? "The numbered moves are not proven to be best play."
                : "The numbered moves are only a guess."});
}

absl::StatusOr<Output> OneMove(const Position& position,
                               const SearchSetup& setup) {
  const absl::StatusOr<SearchReport> report = Run(position, setup);
  if (!report.ok()) return report.status();
  if (position.finished()) return Finished(position, Summary(*report, setup));
  const Score& score = report->score;
  const char mover = Letter(position.mover());
  std::string text = DrawRows(position, Bit(report->best_move())) + '\n';
  if (score.proven()) {
    absl::StrAppendFormat(&text, "Value: %s for %c (proven: %s)\n",
                          ValueName(score.value()), mover,
                          Verdict(*report, position.mover(), setup));
  } else {
    absl::StrAppendFormat(&text, "Value: %s (estimate %+d for %c)\n",
                          Verdict(*report, position.mover(), setup),
                          score.centipawns(), mover);
  }
  absl::StrAppendFormat(
      &text, "Best %s: %s\n",
      setup.limits.solve && !score.proven() ? "guess" : "move",
      CellName(report->best_move()));
  if (const std::vector<Cell>& pv = report->variations.front().pv;
      pv.size() > 1) {
    absl::StrAppend(&text, "Line: ", absl::StrJoin(CellNames(pv), " "), "\n");
  }
  absl::StrAppend(&text, "Searched: ", Effort(*report), "\n");
  return Output{text, Summary(*report, setup),
                DrawLine(position, *report, setup)};
}

struct MoveClass {
  ValueRange value;
  const char* mark;
  cli::Style style;
};

constexpr MoveClass kMoveClasses[] = {
    {{Value::kWin, Value::kWin}, "W", cli::Style::kGreen},
    {{Value::kDraw, Value::kDraw}, "D", cli::Style::kYellow},
    {{Value::kLoss, Value::kLoss}, "L", cli::Style::kRed},
    {{Value::kDraw, Value::kWin}, "?", cli::Style::kDim},
    {{Value::kLoss, Value::kDraw}, "?", cli::Style::kDim},
    {{Value::kLoss, Value::kWin}, "?", cli::Style::kDim}};

Bitboard MovesWorth(ValueRange value, const SearchReport& report) {
  Bitboard moves = 0;
  for (const Variation& variation : report.variations) {
    if (variation.score.value() == value) moves |= Bit(variation.move());
  }
  return moves;
}

std::string DrawValues(const Position& position, const SearchReport& report) {
  CellTexts texts = RowTexts(position);
  for (const MoveClass& kind : kMoveClasses) {
    for (const Cell move : CellsOf(MovesWorth(kind.value, report))) {
      texts[move] = cli::Styled(kind.style, kind.mark);
    }
  }
  return DrawRows(texts);
}

std::string ValuesSoFar(const Position& position, const SearchReport& report,
                        const SearchSetup& setup) {
  int settled = 0;
  for (const Variation& variation : report.variations) {
    const bool measuring = setup.limits.distance &&
                           variation.score.value().decisive() &&
                           !variation.distance.exact();
    settled += variation.score.proven() && !measuring ? 1 : 0;
  }
  return absl::StrFormat("%s%d of %d moves settled; %s",
                         DrawValues(position, report), settled,
                         Count(position.legal_moves()), Effort(report));
}

// The moves worth `value`, best first, in groups that the same words describe.
std::vector<std::pair<std::string, Bitboard>> Groups(ValueRange value,
                                                     const SearchReport& report,
                                                     const SearchSetup& setup) {
  std::vector<std::pair<std::string, Bitboard>> groups;
  for (const Variation& variation : report.variations) {
    if (variation.score.value() != value) continue;
    const std::string words = cli::ValueWords(
        value, setup.limits.distance ? variation.distance : Distance{});
    auto group = std::ranges::find(
        groups, words, [](const auto& known) { return known.first; });
    if (group == groups.end()) group = groups.insert(group, {words, 0});
    group->second |= Bit(variation.move());
  }
  return groups;
}

std::string ListValues(const Position& position, const SearchReport& report,
                       const SearchSetup& setup) {
  constexpr size_t kMovesPerLine = 16;
  std::string text = absl::StrFormat("The value of each move for %c:\n",
                                     Letter(position.mover()));
  for (const MoveClass& kind : kMoveClasses) {
    for (const auto& [words, moves] : Groups(kind.value, report, setup)) {
      const std::vector<std::string> names = CellNames(moves);
      absl::StrAppendFormat(&text, "%s %s (%d):", kind.mark, words,
                            names.size());
      for (size_t i = 0; i < names.size(); ++i) {
        absl::StrAppend(&text, i > 0 && i % kMovesPerLine == 0 ? "\n    " : " ",
                        names[i]);
      }
      text += '\n';
    }
  }
  return absl::StrCat(text, "Searched: ", Effort(report), "\n");
}

SearchSetup SetupFor(const cli::SearchFlags& flags, bool solve,
                     Describe progress) {
  SearchSetup setup{flags.ToOptions(), flags.ToLimits(),
                    flags.shows_progress ? progress : nullptr};
  setup.limits.solve = solve;
  return setup;
}

}  // namespace

absl::StatusOr<Output> Best(const Position& position,
                            const cli::SearchFlags& flags) {
  SearchSetup setup = SetupFor(flags, /*solve=*/false, OneLine);
  if (!flags.seconds) setup.limits.move_time = Milliseconds(1000);
  return OneMove(position, setup);
}

absl::StatusOr<Output> Solve(const Position& position,
                             const cli::SearchFlags& flags) {
  return OneMove(position, SetupFor(flags, /*solve=*/true, OneLine));
}

absl::StatusOr<Output> Moves(const Position& position,
                             const cli::SearchFlags& flags) {
  SearchSetup setup = SetupFor(flags, /*solve=*/true, ValuesSoFar);
  setup.options.multi_pv = kCellCount;
  const absl::StatusOr<SearchReport> report = Run(position, setup);
  if (!report.ok()) return report.status();
  Json moves = Json::array();
  cli::Figure figure = cli::ValueFigure(position);
  for (const Variation& variation : report->variations) {
    Json move = Json::object({{"move", CellName(variation.move())}});
    AddScore(variation.score, variation.distance, setup, move);
    moves.push_back(move);
    figure.values.push_back({variation.move(), variation.score.value(),
                             flags.distance ? variation.distance : Distance{}});
  }
  Json json = Summary(*report, setup);
  json["moves"] = moves;
  if (position.finished()) return Finished(position, json);
  return Output{DrawValues(position, *report) + '\n' +
                    ListValues(position, *report, setup),
                json, figure};
}

}  // namespace qubic::analyze

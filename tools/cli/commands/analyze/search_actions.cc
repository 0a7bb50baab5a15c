// The actions that search: best, solve and moves.
#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game.h"
#include "search/support/start_thread.h"
#include "tools/cli/commands/analyze/actions.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"

namespace qubic::analyze {
namespace {

using cli::Json;
using cli::Task;
using Describe = std::string (*)(const Task&, const SearchReport&);

// On a terminal, shows `describe` of the latest report meanwhile. Ctrl-C ends
// the search.
absl::StatusOr<SearchReport> Search(const Task& task, bool solve, int moves,
                                    Describe describe) {
  constexpr Milliseconds kQuietTime(200);
  // A signal handler cannot wake a thread, so the flag is polled.
  constexpr Milliseconds kPollInterval(20);
  SearchOptions options = task.flags.ToOptions();
  options.spare_threads = task.worker.spare_threads;
  options.multi_pv = moves;
  SearchLimits limits = task.flags.ToLimits();
  limits.solve = solve;
  if (!solve && !limits.move_time) limits.move_time = Milliseconds(1000);
  SearchReport last;  // It outlives the search that writes to it.
  Searcher searcher;
  absl::Status status = CheckHasResult(task.position());
  status.Update(searcher.SetOptions(options));
  if (!status.ok()) return status;

  const auto show = [&](const SearchReport& report) {
    if (cli::Interrupted()) searcher.Stop();
    if (task.shows_progress && report.elapsed >= kQuietTime)
      cli::ShowProgress(describe(task, report));
  };
  const auto keep = [&](const SearchReport& report) { last = report; };
  cli::CatchInterrupt();
  try {
    searcher.Start(task.position(), limits, {show, keep});
  } catch (const NoThread&) {
    // The workers of a list may have taken the last one.
    searcher.Search(task.position(), limits, {show, keep});
  }
  while (!searcher.EndsWithin(kPollInterval)) {
    if (cli::Interrupted()) searcher.Stop();
  }
  searcher.Wait();
  if (task.shows_progress) cli::ShowProgress("");
  if (!last.shortage.empty()) cli::Warn(last.shortage);
  return last;
}

double Seconds(const SearchReport& report) {
  return std::chrono::duration<double>(report.elapsed).count();
}

std::string Effort(const SearchReport& report) {
  return cli::Effort(report.nodes, Seconds(report));
}

// "X wins within 3 moves", "X wins in 3", "unknown, but X has at least a draw".
std::string Verdict(const Task& task, const SearchReport& report) {
  const Score& score = report.score;
  const char letter = Letter(task.position().mover());
  if (score.value().Is(Value::kDraw)) return "a draw with best play";
  if (!score.proven()) {
    if (score.value() == ValueRange()) return "unknown";
    return absl::StrFormat("unknown, but %c has %s", letter,
                           cli::ValueWords(score.value()));
  }
  const std::string verdict = absl::StrFormat(
      "%c %s", letter, score.value().Is(Value::kWin) ? "wins" : "loses");
  if (task.flags.distance) return verdict + " " + DistanceText(report.distance);
  const std::optional<int> moves = score.moves();
  if (!moves) return verdict + " with best play";
  return absl::StrFormat("%s within %d move%s", verdict, *moves,
                         *moves == 1 ? "" : "s");
}

std::string OneLine(const Task& task, const SearchReport& report) {
  if (report.variations.empty()) return "Searching";
  return absl::StrFormat("Best so far %s; value %s; %s",
                         CellName(report.best_move()), Verdict(task, report),
                         Effort(report));
}

Json ScoreJson(const Task& task, const Score& score, const Distance& distance) {
  Json json = cli::ValueJson(score.value(), distance, task.flags.distance);
  if (!task.flags.distance) json["within"] = score.moves();
  json["cp"] = score.centipawns();
  return json;
}

Json Summary(const Task& task, const SearchReport& report) {
  const Variation best =
      report.variations.empty() ? Variation() : report.variations.front();
  Json json = ScoreJson(task, report.score, report.distance);
  json["move"] = best.pv.empty() ? Json() : Json(CellName(best.move()));
  json["pv"] = CellNames(best.pv);
  json["depth"] = best.depth.value_or(report.depth);
  json["nodes"] = report.nodes;
  json["seconds"] = Seconds(report);
  return json;
}

cli::Result Finished(const Position& position, const Json& json) {
  const std::string result = ResultSentence(position);
  return {DrawRows(position) + '\n' + result + '\n',
          json,
          {Game(position), {result}}};
}

cli::Figure DrawLine(const Task& task, const SearchReport& report) {
  const bool proven = report.score.proven();
  // Only an exact distance binds both sides to their best moves.
  const bool best = task.flags.distance && report.distance.exact() &&
                    report.variations.front().distance == report.distance;
  return cli::LineFigure(
      task.position(), report.variations.front().pv,
      {(proven ? "Proven: " : "Value: ") + Verdict(task, report) + ".",
       best     ? "The numbered moves are best play."
       : proven ? "The numbered moves are not proven to be best play."
                : "The numbered moves are only a guess."});
}

absl::StatusOr<cli::Result> OneMove(const Task& task, bool solve) {
  const absl::StatusOr<SearchReport> report = Search(task, solve, 1, OneLine);
  if (!report.ok()) return report.status();
  const Position& position = task.position();
  if (position.finished()) return Finished(position, Summary(task, *report));
  const Score& score = report->score;
  const char mover = Letter(position.mover());
  std::string text = DrawRows(position, Bit(report->best_move())) + '\n';
  if (score.proven()) {
    absl::StrAppendFormat(&text, "Value: %s for %c (proven: %s)\n",
                          ValueName(score.value()), mover,
                          Verdict(task, *report));
  } else {
    absl::StrAppendFormat(&text, "Value: %s (estimate %+d for %c)\n",
                          Verdict(task, *report), score.centipawns(), mover);
  }
  absl::StrAppendFormat(&text, "Best %s: %s\n",
                        solve && !score.proven() ? "guess" : "move",
                        CellName(report->best_move()));
  const std::vector<Cell>& pv = report->variations.front().pv;
  if (pv.size() > 1)
    absl::StrAppend(&text, "Line: ", absl::StrJoin(CellNames(pv), " "), "\n");
  absl::StrAppend(&text, "Searched: ", Effort(*report), "\n");
  return cli::Result{text, Summary(task, *report), DrawLine(task, *report)};
}

// In the order in which the moves are listed.
constexpr ValueRange kListedValues[] = {
    {Value::kWin, Value::kWin},   {Value::kDraw, Value::kDraw},
    {Value::kLoss, Value::kLoss}, {Value::kDraw, Value::kWin},
    {Value::kLoss, Value::kDraw}, {Value::kLoss, Value::kWin}};

cli::Style StyleOf(ValueRange value) {
  if (!value.settled()) return cli::Style::kDim;
  if (value.Is(Value::kDraw)) return cli::Style::kYellow;
  return value.Is(Value::kWin) ? cli::Style::kGreen : cli::Style::kRed;
}

std::string DrawValues(const Position& position, const SearchReport& report) {
  CellTexts texts = RowTexts(position);
  for (const Variation& variation : report.variations) {
    const ValueRange value = variation.score.value();
    texts[variation.move()] =
        cli::Styled(StyleOf(value), {cli::ValueLetter(value)});
  }
  return DrawRows(texts);
}

std::string ValuesSoFar(const Task& task, const SearchReport& report) {
  int settled = 0;
  for (const Variation& variation : report.variations) {
    const bool measuring = task.flags.distance &&
                           variation.score.value().decisive() &&
                           !variation.distance.exact();
    settled += variation.score.proven() && !measuring ? 1 : 0;
  }
  return absl::StrFormat("%s%d of %d moves settled; %s",
                         DrawValues(task.position(), report), settled,
                         Count(task.position().legal_moves()), Effort(report));
}

// The moves worth `value`, best first, in groups that the same words describe.
std::string ListMoves(ValueRange value,
                      const std::vector<cli::ValuedMove>& moves) {
  constexpr size_t kMovesPerLine = 16;
  std::vector<std::pair<std::string, Bitboard>> groups;
  for (const cli::ValuedMove& move : moves) {
    if (move.value != value) continue;
    const std::string words = cli::ValueWords(value, move.distance);
    auto group = std::ranges::find(
        groups, words, [](const auto& known) { return known.first; });
    if (group == groups.end()) group = groups.insert(group, {words, 0});
    group->second |= Bit(move.cell);
  }
  std::string text;
  for (const auto& [words, cells] : groups) {
    const std::vector<std::string> names = CellNames(cells);
    absl::StrAppendFormat(&text, "%c %s (%d):", cli::ValueLetter(value), words,
                          names.size());
    for (size_t i = 0; i < names.size(); ++i) {
      absl::StrAppend(&text, i > 0 && i % kMovesPerLine == 0 ? "\n    " : " ",
                      names[i]);
    }
    text += '\n';
  }
  return text;
}

}  // namespace

absl::StatusOr<cli::Result> Best(const Task& task) {
  return OneMove(task, /*solve=*/false);
}

absl::StatusOr<cli::Result> Solve(const Task& task) {
  return OneMove(task, /*solve=*/true);
}

absl::StatusOr<cli::Result> Moves(const Task& task) {
  const auto report = Search(task, /*solve=*/true, kCellCount, ValuesSoFar);
  if (!report.ok()) return report.status();
  const Position& position = task.position();
  Json json = Summary(task, *report);
  json["moves"] = Json::array();
  if (position.finished()) return Finished(position, json);
  cli::Figure figure = cli::ValueFigure(position);
  for (const Variation& variation : report->variations) {
    Json move = Json::object({{"move", CellName(variation.move())}});
    move.update(ScoreJson(task, variation.score, variation.distance));
    json["moves"].push_back(move);
    figure.values.push_back(
        {variation.move(), variation.score.value(),
         task.flags.distance ? variation.distance : Distance{}});
  }
  std::string text =
      absl::StrFormat("%s\nThe value of each move for %c:\n",
                      DrawValues(position, *report), Letter(position.mover()));
  for (const ValueRange value : kListedValues)
    text += ListMoves(value, figure.values);
  return cli::Result{text + "Searched: " + Effort(*report) + '\n', json,
                     figure};
}

}  // namespace qubic::analyze

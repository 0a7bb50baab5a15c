// The actions that search: best, solve and moves.
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/game.h"
#include "tools/cli/console.h"
#include "tools/commands/analyze/actions.h"

namespace qubic::analyze {
namespace {

using cli::Json;
using Describe = std::string (*)(const Position&, const SearchReport&);

struct SearchSetup {
  SearchOptions options;
  SearchLimits limits;
  Describe progress;
};

absl::StatusOr<SearchReport> Run(const Position& position,
                                 const SearchSetup& setup) {
  Searcher searcher;
  absl::Status status = CheckHasResult(position);
  status.Update(searcher.SetOptions(setup.options));
  if (!status.ok()) return status;
  return cli::SearchWithProgress(searcher, position, setup.limits,
                                 [&](const SearchReport& report) {
                                   return setup.progress(position, report);
                                 });
}

std::string Effort(const SearchReport& report) {
  return cli::Effort(report.nodes, cli::Seconds(report));
}

// "X wins within 3 moves", "not settled: X has at least a draw".
std::string Verdict(const Score& score, Player mover) {
  const char letter = Letter(mover);
  if (score.value().Is(Value::kDraw)) return "a draw with best play";
  if (!score.proven()) {
    if (score.value() == ValueRange()) return "unknown";
    return absl::StrFormat("unknown, but %c has %s", letter,
                           cli::ValueWords(score.value()));
  }
  const std::string verdict = absl::StrFormat(
      "%c %s", letter, score.value().Is(Value::kWin) ? "wins" : "loses");
  const std::optional<int> moves = score.moves();
  if (!moves) return verdict + " with best play";
  return absl::StrFormat("%s within %d move%s", verdict, *moves,
                         *moves == 1 ? "" : "s");
}

std::string OneLine(const Position& position, const SearchReport& report) {
  if (report.variations.empty()) return "Searching";
  return absl::StrFormat(
      "Best so far %s; value %s; %s", CellName(report.best_move()),
      Verdict(report.score, position.mover()), Effort(report));
}

void AddScore(const Score& score, Json& json) {
  json.Merge(cli::ValueJson(score.value()));
  json.Set("within", score.moves());
  json.Set("cp", score.centipawns());
}

Json Summary(const SearchReport& report) {
  Json json = Json::Object();
  AddScore(report.score, json);
  const bool has_move = !report.variations.empty();
  json.Set("move", has_move ? Json(CellName(report.best_move())) : Json());
  json.Set("pv", CellNames(has_move ? report.variations.front().pv
                                    : std::vector<Cell>()));
  json.Set("depth", has_move
                        ? report.variations.front().depth.value_or(report.depth)
                        : report.depth);
  json.Set("nodes", report.nodes);
  json.Set("seconds", cli::Seconds(report));
  return json;
}

std::string Finished(const Position& position) {
  return DrawRows(position) + '\n' + ResultSentence(position) + '\n';
}

absl::StatusOr<Output> OneMove(const Position& position,
                               const SearchSetup& setup) {
  const absl::StatusOr<SearchReport> report = Run(position, setup);
  if (!report.ok()) return report.status();
  if (position.finished()) return Output{Finished(position), Summary(*report)};
  const Score& score = report->score;
  const char mover = Letter(position.mover());
  std::string text = DrawRows(position, Bit(report->best_move())) + '\n';
  if (score.proven()) {
    absl::StrAppendFormat(&text, "Value: %s for %c (proven: %s)\n",
                          ValueName(score.value()), mover,
                          Verdict(score, position.mover()));
  } else {
    absl::StrAppendFormat(&text, "Value: %s (estimate %+d for %c)\n",
                          Verdict(score, position.mover()), score.centipawns(),
                          mover);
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
  return Output{text, Summary(*report)};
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

std::string ValuesSoFar(const Position& position, const SearchReport& report) {
  int settled = 0;
  for (const Variation& variation : report.variations) {
    settled += variation.score.proven() ? 1 : 0;
  }
  return absl::StrFormat("%s%d of %d moves settled; %s",
                         DrawValues(position, report), settled,
                         Count(position.legal_moves()), Effort(report));
}

std::string ListValues(const Position& position, const SearchReport& report) {
  constexpr size_t kMovesPerLine = 16;
  std::string text = absl::StrFormat("The value of each move for %c:\n",
                                     Letter(position.mover()));
  for (const MoveClass& kind : kMoveClasses) {
    const std::vector<std::string> names =
        CellNames(MovesWorth(kind.value, report));
    if (names.empty()) continue;
    absl::StrAppendFormat(&text, "%s %s (%d):", kind.mark,
                          cli::ValueWords(kind.value), names.size());
    for (size_t i = 0; i < names.size(); ++i) {
      absl::StrAppend(&text, i > 0 && i % kMovesPerLine == 0 ? "\n    " : " ",
                      names[i]);
    }
    text += '\n';
  }
  return absl::StrCat(text, "Searched: ", Effort(report), "\n");
}

SearchSetup Solving(const cli::SearchFlags& flags, Describe progress) {
  SearchSetup setup{flags.ToOptions(), flags.ToLimits(), progress};
  setup.limits.solve = true;
  return setup;
}

}  // namespace

absl::StatusOr<Output> Best(const Position& position,
                            const cli::SearchFlags& flags) {
  SearchSetup setup{flags.ToOptions(), flags.ToLimits(), OneLine};
  if (!flags.seconds) setup.limits.move_time = Milliseconds(1000);
  return OneMove(position, setup);
}

absl::StatusOr<Output> Solve(const Position& position,
                             const cli::SearchFlags& flags) {
  return OneMove(position, Solving(flags, OneLine));
}

absl::StatusOr<Output> Moves(const Position& position,
                             const cli::SearchFlags& flags) {
  SearchSetup setup = Solving(flags, ValuesSoFar);
  setup.options.multi_pv = kCellCount;
  const absl::StatusOr<SearchReport> report = Run(position, setup);
  if (!report.ok()) return report.status();
  Json moves = Json::Array();
  for (const Variation& variation : report->variations) {
    Json move = Json::Object({{"move", CellName(variation.move())}});
    AddScore(variation.score, move);
    moves.Append(move);
  }
  Json json = Summary(*report);
  json.Set("moves", moves);
  if (position.finished()) return Output{Finished(position), json};
  return Output{
      DrawValues(position, *report) + '\n' + ListValues(position, *report),
      json};
}

}  // namespace qubic::analyze

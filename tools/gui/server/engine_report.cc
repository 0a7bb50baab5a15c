#include "tools/gui/server/engine_report.h"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "absl/strings/str_cat.h"
#include "search/analysis/root_moves.h"
#include "search/score.h"

namespace qubic::gui {
namespace {

// Only `wdl` marks a proof: another engine's `mate` alone is an estimate.
Judgement JudgementOf(const InfoReply& info, bool exact_mates) {
  constexpr int kMost = Score::kMaxEstimate;
  Judgement judgement{info.proven, 0, std::nullopt};
  if (info.mate) {
    judgement.estimate = *info.mate > 0 ? kMost : -kMost;
  } else {
    judgement.estimate = std::clamp(info.centipawns.value_or(0), -kMost, kMost);
  }
  if (info.proven.value_or(Value::kDraw) == Value::kDraw) return judgement;
  judgement.at_least = std::clamp(info.at_least.value_or(1), 1, kCellCount);
  // The bound is on the score, which is higher for a nearer win.
  const bool open_ended =
      info.bound && info.upper_bound == (info.proven == Value::kWin);
  if (!info.mate || open_ended) return judgement;
  judgement.within = std::abs(std::clamp(*info.mate, -kCellCount, kCellCount));
  if (exact_mates && !info.bound) judgement.at_least = *judgement.within;
  return judgement;
}

// What the proofs about single `moves` add up to.
Solution SolutionFrom(const std::map<Cell, Judgement>& moves,
                      const Position& asked) {
  RootMoves root(asked, asked.empty(), kCellCount);
  for (const auto& [cell, judgement] : moves) {
    RootMove& move = root.Of(cell);
    // Another engine may contradict itself, or the board.
    if (!judgement.proven || !move.value.Allows(*judgement.proven)) continue;
    move.Learn({*judgement.proven, *judgement.proven});
    move.LearnDistance(*judgement.proven,
                       {judgement.at_least, judgement.within});
  }
  return root.solution();
}

}  // namespace

std::vector<std::pair<std::string, std::string>> ThinkRequest::Options(
    bool book, bool vary) const {
  std::vector<std::pair<std::string, std::string>> options = {
      {"Skill Level", absl::StrCat(level)},
      {"MultiPV", absl::StrCat(every_move ? kCellCount : 1)},
      {"OwnBook", book && level == kMaxSkillLevel ? "true" : "false"}};
  // Otherwise a line that beat a low level once would beat it every time.
  if (vary && level < kMaxSkillLevel) {
    options.emplace_back("Seed", absl::StrCat(std::random_device()() / 2));
  }
  return options;
}

void EngineReport::Add(const InfoReply& info, const Position& asked,
                       bool every_move) {
  const bool scored = info.centipawns || info.mate || info.proven;
  const bool bounds_length = info.proven && info.at_least;
  if (!scored || (info.bound && !bounds_length) || info.pv.empty()) return;
  const absl::StatusOr<Cell> move = ParseMove(info.pv.front());
  if (!move.ok() || !CheckMove(asked, *move).ok()) return;
  const Judgement judgement = JudgementOf(info, exact_mates);
  if (info.multipv == 1) {
    position = judgement;
    best = *move;
  }
  if (!every_move) return;
  if (judgement.proven || !moves[*move].proven) moves[*move] = judgement;

  if (const Solution whole = SolutionFrom(moves, asked);
      whole.value.settled()) {
    position = {whole.value.at_least,
                static_cast<int>(whole.value.at_least) * Score::kMaxEstimate,
                whole.distance.within, whole.distance.at_least};
    best = whole.move;
  } else if (position && position->proven) {
    position = Judgement();
  }
}

}  // namespace qubic::gui

#include "tools/gui/thought.h"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "search/score.h"

namespace qubic::gui {
namespace {

// Only `wdl` marks a proof: a stranger's `mate` alone is a strong opinion.
Judgement JudgementOf(const InfoReply& info) {
  constexpr int kMost = Score::kMaxEstimate;
  Judgement judgement{info.proven, 0, std::nullopt};
  if (info.mate) {
    judgement.estimate = *info.mate > 0 ? kMost : -kMost;
    if (info.proven) {
      judgement.within =
          std::abs(std::clamp(*info.mate, -kCellCount, kCellCount));
    }
  } else {
    judgement.estimate = std::clamp(info.centipawns.value_or(0), -kMost, kMost);
  }
  return judgement;
}

// Of proven moves: the quickest win, a draw, or the slowest loss is best.
std::pair<Value, int> Merit(const Judgement& judgement) {
  const int length = judgement.within.value_or(kCellCount);
  const Value value = judgement.proven.value_or(Value::kLoss);
  return {value, value == Value::kWin ? -length : length};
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

void Thought::Add(const InfoReply& info, const Position& asked,
                  bool every_move) {
  const bool scored = info.centipawns || info.mate || info.proven;
  if (!scored || info.bound || info.pv.empty()) return;
  const absl::StatusOr<Cell> move = ParseMove(info.pv.front());
  if (!move.ok() || !CheckMove(asked, *move).ok()) return;
  const Judgement judgement = JudgementOf(info);
  if (info.multipv == 1) {
    position = judgement;
    best = *move;
  }
  if (!every_move) return;
  if (judgement.proven || !moves[*move].proven) moves[*move] = judgement;

  // One winning move settles the position; anything else takes every move.
  const auto& [top_move, top] = *std::ranges::max_element(
      moves, {}, [](const auto& entry) { return Merit(entry.second); });
  const auto settled = std::ranges::count_if(
      moves, [](const auto& entry) { return entry.second.proven.has_value(); });
  if (top.proven == Value::kWin || settled == Count(asked.empty())) {
    position = top;
    best = top_move;
  } else if (position && position->proven) {
    position = Judgement();
  }
}

}  // namespace qubic::gui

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

// The least distance of a position with these moves. A win is no nearer than
// that of every move that may win; a loss is as far as that of any move.
int LeastDistance(const std::map<Cell, Judgement>& moves, const Position& asked,
                  bool won) {
  int least = won ? kCellCount : 0;
  for (const Cell move : CellsOf(asked.empty())) {
    const auto found = moves.find(move);
    const Judgement known = found == moves.end() ? Judgement() : found->second;
    if (!won) {
      least = std::max(least, known.at_least);
    } else if (known.proven.value_or(Value::kWin) == Value::kWin) {
      least = std::min(least, std::max(known.at_least, 1));
    }
  }
  return least;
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

  // One winning move settles the position; anything else takes every move.
  const auto& [top_move, top] = *std::ranges::max_element(
      moves, {}, [](const auto& entry) { return Merit(entry.second); });
  const auto settled = std::ranges::count_if(
      moves, [](const auto& entry) { return entry.second.proven.has_value(); });
  if (top.proven == Value::kWin || settled == Count(asked.empty())) {
    position = top;
    if (top.proven != Value::kDraw) {
      position->at_least =
          LeastDistance(moves, asked, top.proven == Value::kWin);
    }
    best = top_move;
  } else if (position && position->proven) {
    position = Judgement();
  }
}

}  // namespace qubic::gui

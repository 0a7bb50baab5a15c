// Measures which of a node's moves is the cheapest to prove good. The size of a
// proof says that only roughly: it leaves out the transpositions, and the work
// that was lost on the way.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "engine/cell.h"
#include "engine/random_choice.h"
#include "search/guide/guide_estimates.h"
#include "search/solve/dfpn.h"
#include "search/solve/expansion.h"
#include "search/support/cpu_path.h"
#include "search/training/exact_math.h"
#include "search/training/samples.h"

QUBIC_HOT_BEGIN

// The `count` moves that look cheapest by their `numbers`, once each has been
// doubled up to `noise` times.
inline std::vector<Cell> Favourites(const NumbersOfEachMove& numbers,
                                    Bitboard moves, size_t count, float noise,
                                    std::mt19937_64& random) {
  std::array<float, kCellCount> costs{};
  std::vector<Cell> favourites;
  favourites.reserve(Count(moves));
  for (const Cell move : CellsOf(moves)) {
    costs[move] = numbers[move].success * exact::Exp2(noise * Uniform(random));
    favourites.push_back(move);
  }
  std::ranges::sort(favourites, {},
                    [&](Cell move) { return std::pair(costs[move], move); });
  favourites.resize(std::min(favourites.size(), count));
  return favourites;
}

// Solves a few of the `safe_moves`, each from an empty table. There is no
// sample if none of them succeeds in time.
inline std::optional<TrainingSample> Race(Dfpn& dfpn, const Question& question,
                                          Bitboard safe_moves,
                                          std::mt19937_64& random) {
  constexpr size_t kRunners = 4;
  constexpr float kMostNodes = 1000;
  const ProofNode node = ProofNode::Of(question);
  const Expansion expansion(node, safe_moves);
  TrainingSample sample{question, safe_moves, {}, 0, /*raced=*/true};
  float least = kNever;
  for (const Cell move :
       Favourites(EstimateMoves(dfpn.guide(), question, safe_moves),
                  expansion.open(), kRunners, /*noise=*/1, random)) {
    dfpn.Clear();
    const uint64_t nodes_before = dfpn.nodes();
    const auto limit = static_cast<uint64_t>(std::min(2 * least, kMostNodes));
    const std::optional<bool> succeeds =
        dfpn.Search(expansion.QuestionAfter(move), {.nodes = limit}).succeeds();
    const auto nodes = static_cast<float>(dfpn.nodes() - nodes_before);
    const bool good = succeeds == expansion.KeepsTurn(move);
    if (good) least = std::min(least, nodes);
    sample.labels[sample.label_count++] = {
        good ? 1.0F : 0, succeeds ? nodes : 1.5F * nodes, 0,
        static_cast<int16_t>(move), succeeds.has_value()};
  }
  if (least == kNever) return std::nullopt;
  for (TrainingSample::Label& label : sample.labels) {
    // After a move that will not do, one that will is still to be found.
    const float rest = (1 - label.chance) * 1.3F * least;
    label.success_size = exact::Log2(2 + label.success_size + rest);
  }
  return sample;
}

QUBIC_HOT_END

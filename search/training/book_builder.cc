#include "search/training/book_builder.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "search/proof_numbers.h"

namespace qubic {
namespace {

// A position with more than this below it is too big to change by small steps.
constexpr float kBigCost = 60;
// Temperatures are in book positions.
constexpr double kHot = 1.5;
constexpr double kWarm = 0.8;
constexpr int kLongSweeps = 4000;
constexpr int kShortSweeps = 200;
constexpr int kDescents = 300;
constexpr int kSetsTried = 6;

}  // namespace

absl::Status BookBuilder::Add(const Position& position, int rounds,
                              const Budget& budget) {
  const std::optional<std::vector<NodeId>> starts = graph_.Starts(position);
  const auto prove = [&](NodeId id) { return graph_.Prove(id, budget); };
  if (!starts || !std::ranges::all_of(*starts, prove))
    return absl::NotFoundError("no win was found for the side that began");
  choices_.resize(graph_.size());
  for (const NodeId id : *starts) Use(id, /*choose=*/true);
  for (int round = 0; round < rounds && !budget.Interrupted(); ++round) {
    if (round > 0) TryPerturbations(budget);
    Anneal(kHot, kLongSweeps, budget);
  }
  return absl::OkStatus();
}

std::vector<std::pair<Position, Cell>> BookBuilder::Moves() const {
  std::vector<std::pair<Position, Cell>> moves;
  for (NodeId id = 0; id < std::ssize(choices_); ++id) {
    if (choices_[id].uses == 0) continue;
    const WinGraph::Node& node = graph_.node(id);
    moves.emplace_back(node.position, node.options[choices_[id].option].move);
  }
  return moves;
}

// With `choose`, a position that enters the book takes the option that seems to
// add least to it; without, the one that it last had.
void BookBuilder::Use(NodeId id, bool choose) {
  Choice& choice = choices_[id];
  if (choice.uses++ > 0) return;
  ++size_;
  const std::vector<WinGraph::Option>& options = graph_.node(id).options;
  float least = kNever;
  for (int i = 0; choose && i < std::ssize(options); ++i) {
    if (!options[i].proven) continue;
    float added = 0;
    for (const NodeId next : options[i].next) {
      if (choices_[next].uses == 0) added += graph_.node(next).cost;
    }
    if (added < least) {
      least = added;
      choice.option = i;
    }
  }
  for (const NodeId next : options[choice.option].next) Use(next, choose);
}

void BookBuilder::Release(NodeId id) {
  Choice& choice = choices_[id];
  if (--choice.uses > 0) return;
  --size_;
  for (const NodeId next : graph_.node(id).options[choice.option].next)
    Release(next);
}

void BookBuilder::Switch(NodeId id, int option, bool choose) {
  const std::vector<WinGraph::Option>& options = graph_.node(id).options;
  for (const NodeId next : options[option].next) Use(next, choose);
  for (const NodeId next : options[choices_[id].option].next) Release(next);
  choices_[id].option = option;
}

// The book's positions that have a choice, with their options proven.
std::vector<BookBuilder::NodeId> BookBuilder::Adjustable(const Budget& budget) {
  std::vector<NodeId> ids;
  for (NodeId id = 0; id < std::ssize(choices_); ++id) {
    const WinGraph::Node& node = graph_.node(id);
    if (choices_[id].uses == 0 || node.cost == 1) continue;
    // The other first move would need a whole second book.
    if (node.position != Position()) graph_.Broaden(id, budget);
    ids.push_back(id);
  }
  choices_.resize(graph_.size());
  return ids;
}

void BookBuilder::Anneal(double heat, int sweeps, const Budget& budget) {
  std::vector<NodeId> ids;
  for (int sweep = 0; sweep < sweeps && !budget.Interrupted(); ++sweep) {
    if (sweep % 50 == 0) ids = Adjustable(budget);
    const double temperature = heat * (sweeps - 1 - sweep) / sweeps;
    for (const NodeId id : ids) {
      const WinGraph::Node& node = graph_.node(id);
      const int proposed = static_cast<int>(random_() % node.options.size());
      const int present = choices_[id].option;
      if (choices_[id].uses == 0 || node.cost > kBigCost ||
          proposed == present || !node.options[proposed].proven) {
        continue;
      }
      const double uniform =
          std::ldexp(static_cast<double>((random_() >> 11) + 1), -53);
      const double most = size_ - temperature * std::log(uniform);
      Switch(id, proposed, /*choose=*/true);
      if (size_ > most) Switch(id, present, /*choose=*/false);
    }
  }
}

// One step of iterated local search: makes the switches, anneals the rest
// briefly, and keeps the result if it is no worse.
void BookBuilder::TryPerturbation(const Switches& switches,
                                  const Budget& budget) {
  std::vector<Choice> before = choices_;
  const int size_before = size_;
  bool changed = false;
  for (const auto& [id, option] : switches) {
    if (choices_[id].uses == 0 || choices_[id].option == option) continue;
    Switch(id, option, /*choose=*/true);
    changed = true;
  }
  if (changed) Anneal(kWarm, kShortSweeps, budget);
  if (size_ <= size_before) return;
  before.resize(choices_.size());
  choices_ = std::move(before);
  size_ = size_before;
}

// What follows from `switches`, counting each next position once.
float BookBuilder::RoughSize(const Switches& switches) const {
  std::vector<NodeId> next;
  for (const auto& [id, option] : switches) {
    const std::vector<NodeId>& more = graph_.node(id).options[option].next;
    next.insert(next.end(), more.begin(), more.end());
  }
  std::sort(next.begin(), next.end());
  next.erase(std::unique(next.begin(), next.end()), next.end());
  float size = 0;
  for (const NodeId id : next) size += graph_.node(id).cost;
  return size;
}

// Changes the moves near the start. They save most when their replies meet, so
// whole sets of them are found by descent from random ones, and the most
// promising sets are tried in full.
void BookBuilder::TryPerturbations(const Budget& budget) {
  Switches switches;
  std::vector<std::pair<NodeId, int>> choices;
  for (const NodeId id : Adjustable(budget)) {
    const WinGraph::Node& node = graph_.node(id);
    if (node.cost <= kBigCost || node.position == Position()) continue;
    switches[id] = choices_[id].option;
    for (int i = 0; i < std::ssize(node.options); ++i) {
      if (node.options[i].proven) choices.emplace_back(id, i);
    }
  }
  if (choices.empty()) return;
  std::map<float, Switches> promising;
  for (int start = 0; start < kDescents; ++start) {
    float size = kNever;
    for (size_t step = 0; step < 6 * choices.size(); ++step) {
      const auto [id, option] = choices[random_() % choices.size()];
      const int before = std::exchange(switches[id], option);
      const float changed = RoughSize(switches);
      if (step < 2 * switches.size() || changed <= size) {
        size = changed;
      } else {
        switches[id] = before;
      }
    }
    promising.emplace(size, switches);
  }
  int tries = kSetsTried;
  for (const auto& [size, set] : promising) {
    if (tries-- == 0) break;
    TryPerturbation(set, budget);
  }
  for (const auto& [id, option] : choices)
    TryPerturbation({{id, option}}, budget);
}

}  // namespace qubic

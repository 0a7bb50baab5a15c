// Computes a small winning strategy.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"
#include "search/training/win_graph.h"

namespace qubic {

// Picks one of a WinGraph's proven options at each position. Most of the saving
// comes from lines that run into each other, which the graph's own search does
// not see; simulated annealing finds it. The same calls give the same book.
class BookBuilder {
 public:
  // Adds a win for the side that began an unfinished game, if one is found
  // before steps() reach the budget's nodes. `rounds` of annealing then make
  // the whole book smaller.
  absl::Status Add(const Position& position, int rounds, const Budget& budget);

  // The strategic positions so far.
  int size() const { return size_; }
  std::vector<std::pair<Position, Cell>> Moves() const;
  // Safe to read from another thread.
  uint64_t steps() const { return graph_.steps(); }

 private:
  using NodeId = WinGraph::NodeId;
  using Switches = std::map<NodeId, int>;  // The new option of each.

  struct Choice {
    int option = 0;
    int uses = 0;  // Above 0 while the position is in the book.
  };

  void Use(NodeId id, bool choose);
  void Release(NodeId id);
  void Switch(NodeId id, int option, bool choose);
  std::vector<NodeId> Adjustable(const Budget& budget);
  void Anneal(double heat, int sweeps, const Budget& budget);
  void TryPerturbation(const Switches& switches, const Budget& budget);
  float RoughSize(const Switches& switches) const;
  void TryPerturbations(const Budget& budget);

  WinGraph graph_;
  std::vector<Choice> choices_;
  int size_ = 0;
  std::mt19937_64 random_;
};

}  // namespace qubic

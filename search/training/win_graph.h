// Ways to win, as a graph of strategic positions.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"

namespace qubic {

// A position is strategic when the winner, to move, has no win, block or forced
// sequence to play. The graph grows by a best-first search (AO*) for the win
// with the fewest of them, steered by the solver's guide.
class WinGraph {
 public:
  using NodeId = int;

  struct Option {
    Cell move;
    float cost;  // The strategic positions that follow, counted as a tree.
    bool listed = false;
    bool proven = false;
    std::vector<NodeId> next = {};  // Those that follow at once.
  };

  struct Node {
    Position position;  // Canonical, with X for the winner.
    float cost;
    bool proven = false;
    bool broadened = false;
    int best = 0;
    std::vector<Option> options = {};
  };

  const Node& node(NodeId id) const { return nodes_[id]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  // Safe to read from another thread.
  uint64_t steps() const { return steps_.load(std::memory_order_relaxed); }

  // The first strategic positions from `position`, or nothing if the loser
  // escapes before them. The winner is the side that began.
  std::optional<std::vector<NodeId>> Starts(const Position& position);

  // Whether a win was found within the budget, whose nodes bound steps().
  bool Prove(NodeId id, const Budget& budget);

  // Proves further options of a proven node, up to twice its best one's cost.
  void Broaden(NodeId id, const Budget& budget);

 private:
  struct Listing {
    std::vector<NodeId> next;
    std::vector<Position> seen;
  };

  void AddStrategic(const Position& position, Listing& listing);
  bool ListWinnersTurn(const Position& position, Listing& listing);
  bool ListReplies(const Position& position, Listing& listing);
  void Explore(Node& node);
  void Explore(const Node& node, Option& option);
  void Update(Option& option) const;
  void Update(Node& node) const;

  std::deque<Node> nodes_;
  // -1 for a position with a forced sequence.
  absl::flat_hash_map<Position, NodeId> ids_;
  std::atomic<uint64_t> steps_ = 0;
};

}  // namespace qubic

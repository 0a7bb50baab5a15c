// Computes a small winning strategy.
#ifndef QUBIC_SEARCH_BOOK_BUILDER_H_
#define QUBIC_SEARCH_BOOK_BUILDER_H_

#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "engine/cell.h"
#include "engine/position.h"
#include "search/budget.h"

namespace qubic {

// A best-first search (AO*) for the strategy with the fewest strategic
// positions, steered by the solver's guide. The same calls give the same book.
class BookBuilder {
 public:
  // Adds a strategy that wins `position` for its mover, sharing what it can
  // with those before it. The budget's nodes limit the positions explored.
  // Unexplored moves are taken to be `effort` times cheaper than the guide
  // thinks: more effort looks at more of them, and gives a smaller book.
  absl::Status Add(const Position& position, double effort,
                   const Budget& budget);

  // The strategic positions so far.
  int size() const { return size_; }
  std::vector<std::pair<Position, Cell>> Moves() const;
  // Safe to read from another thread.
  uint64_t explored() const {
    return explored_.load(std::memory_order_relaxed);
  }

 private:
  struct Option {
    Cell move;
    float cost;  // The strategic positions that follow, counted as a tree.
    bool listed = false;
    bool proven = false;
    std::vector<int> next = {};  // Those that follow at once.
  };

  // A position in canonical form where the winner has a free choice.
  struct Node {
    Position position;
    float cost;
    bool proven = false;  // By the option that looks best.
    std::vector<Option> options = {};
    int chosen = 0;
    int uses = 0;  // Above 0 while it is in the book.

    bool has_sequence() const { return proven && options.empty(); }
  };

  std::vector<Option> OptionsOf(const Position& position) const;
  int NodeFor(const Position& position);
  bool ListWinnersTurn(const Position& position, std::vector<int>& next,
                       std::vector<Position>& seen);
  bool ListReplies(const Position& position, std::vector<int>& next,
                   std::vector<Position>& seen);
  void Explore(int index);
  void Update(Node& node);

  void Use(int index, bool choose);
  void Release(int index);
  void Switch(int index, int option, bool choose);
  void Shrink();

  float effort_ = 1;
  std::vector<Node> nodes_;
  absl::flat_hash_map<Position, int> index_;
  int size_ = 0;
  std::atomic<uint64_t> explored_ = 0;
};

}  // namespace qubic

#endif  // QUBIC_SEARCH_BOOK_BUILDER_H_

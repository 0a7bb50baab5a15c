#include "search/book_builder.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/lines.h"
#include "engine/symmetry.h"
#include "search/cpu.h"
#include "search/guide_weights.h"
#include "search/hot/guide_training.h"
#include "search/hot/sequence_query.h"
#include "search/proof_state.h"
#include "search/sequence.h"

namespace qubic {
namespace {

constexpr int kXMostOptions = 16;
constexpr float kXPower = 0.8F;

}  // namespace

absl::Status BookBuilder::Add(const Position& position, double effort,
                              const Budget& budget) {
  effort_ = static_cast<float>(effort);
  const absl::Status no_win =
      absl::FailedPreconditionError("found no win for the mover");
  if (position.finished() || Count(position.own()) != Count(position.other())) {
    return absl::InvalidArgumentError(
        "a book position is unfinished, and has as many marks of each side");
  }
  if (!AnySequence(position).empty()) return absl::OkStatus();
  std::vector<int> roots;
  std::vector<Position> seen;
  if (!ListWinnersTurn(position, roots, seen)) return no_win;
  const uint64_t explored_before = explored();
  for (const int root : roots) {
    while (!nodes_[root].proven) {
      if (nodes_[root].cost == kNever) return no_win;
      if (explored() - explored_before >= budget.nodes ||
          budget.Interrupted()) {
        return absl::DeadlineExceededError(
            "stopped before a strategy was found");
      }
      Explore(root);
    }
  }
  for (const int root : roots) Use(root, /*choose=*/true);
  Shrink();
  return absl::OkStatus();
}

std::vector<std::pair<Position, Cell>> BookBuilder::Moves() const {
  std::vector<std::pair<Position, Cell>> moves;
  for (const Node& node : nodes_) {
    if (node.uses > 0)
      moves.emplace_back(node.position, node.options[node.chosen].move);
  }
  return moves;
}

// The most promising moves, best first.
std::vector<BookBuilder::Option> BookBuilder::OptionsOf(
    const Position& position) const {
  const Bitboard safe = QUBIC_HOT(FilterMoves)(position).safe;
  const CostOfEachMove costs = QUBIC_HOT(EstimateMoves)(
      BuiltInGuide(), {position.own(), position.other(), true}, safe);
  std::vector<Option> options;
  for (const Cell move : CellsOf(safe & DistinctMoves(position))) {
    options.push_back({move, std::pow(costs[move].success, kXPower) / effort_});
  }
  std::sort(options.begin(), options.end(),
            [](const Option& a, const Option& b) {
              return std::tie(a.cost, a.move) < std::tie(b.cost, b.move);
            });
  if (options.size() > kXMostOptions) options.resize(kXMostOptions, options[0]);
  options.shrink_to_fit();
  return options;
}

int BookBuilder::NodeFor(const Position& position) {
  const Position key =
      Canonical({position.own(), position.other(), Player::kX}).position;
  const auto [entry, is_new] = index_.emplace(key, nodes_.size());
  if (is_new) {
    const std::vector<Option> options = OptionsOf(key);
    nodes_.push_back({key, options.empty() ? kNever : 1 + options[0].cost});
  }
  return entry->second;
}

// These two add the next strategic positions to `next`, playing through the
// blocks that the loser's threats force. False if he wins that way.
bool BookBuilder::ListWinnersTurn(const Position& position,
                                  std::vector<int>& next,
                                  std::vector<Position>& seen) {
  const Bitboard blocks = CompletingCells(position.other(), position.own());
  if (blocks == 0) {
    next.push_back(NodeFor(position));
    return true;
  }
  if (!AnySequence(position).empty()) return true;
  return !HasSeveral(blocks) &&
         ListReplies(position.After(First(blocks)), next, seen);
}

bool BookBuilder::ListReplies(const Position& as_played, std::vector<int>& next,
                              std::vector<Position>& seen) {
  // Beyond this many orders of counter-threats a move is not worth having.
  constexpr size_t kMostSeen = 200;
  const Position position = Canonical(as_played).position;
  if (std::find(seen.begin(), seen.end(), position) != seen.end()) return true;
  seen.push_back(position);
  if (seen.size() > kMostSeen || Count(position.empty()) < 2 ||
      CompletingCells(position.own(), position.other()) != 0) {
    return false;
  }
  const FilteredMoves replies = QUBIC_HOT(FilterMoves)(position);
  for (const Cell reply : CellsOf(replies.safe | replies.idle)) {
    if (!ListWinnersTurn(position.After(reply), next, seen)) return false;
  }
  return true;
}

// Goes down the best strategy so far, and makes it one step more definite.
void BookBuilder::Explore(int index) {
  const Position position = nodes_[index].position;
  if (nodes_[index].options.empty()) {
    explored_.fetch_add(1, std::memory_order_relaxed);
    if (!AnySequence(position).empty()) {
      nodes_[index].cost = 0;
      nodes_[index].proven = true;
      return;
    }
    nodes_[index].options = OptionsOf(position);
  }
  Update(nodes_[index]);
  if (nodes_[index].proven || nodes_[index].cost == kNever) return;
  // An option stays where it is when nodes_ grows, though its node does not.
  Option& option = nodes_[index].options[nodes_[index].chosen];
  if (option.listed) {
    const auto openness = [&](int next) {
      return nodes_[next].proven ? -1 : nodes_[next].cost;
    };
    Explore(*std::ranges::max_element(option.next, {}, openness));
  } else {
    std::vector<Position> seen;
    option.listed = ListReplies(position.After(option.move), option.next, seen);
    if (!option.listed) option.cost = kNever;
    std::sort(option.next.begin(), option.next.end());
    option.next.erase(std::unique(option.next.begin(), option.next.end()),
                      option.next.end());
  }
  Update(nodes_[index]);
}

void BookBuilder::Update(Node& node) {
  node.cost = kNever;
  for (size_t i = 0; i < node.options.size(); ++i) {
    Option& option = node.options[i];
    if (option.listed) {
      option.cost = 0;
      option.proven = true;
      for (const int next : option.next) {
        if (nodes_[next].uses == 0) option.cost += nodes_[next].cost;
        option.proven = option.proven && nodes_[next].proven;
      }
    }
    // Counts are whole, so an open option has to promise one fewer.
    const float cost = 1 + option.cost + (option.proven ? 0 : 0.5F);
    if (cost < node.cost) {
      node.cost = cost;
      node.chosen = static_cast<int>(i);
      node.proven = option.proven;
    }
  }
}

// With `choose`, a position that enters the book takes the proven option that
// adds least to it.
void BookBuilder::Use(int index, bool choose) {
  Node& node = nodes_[index];
  if (node.has_sequence() || node.uses++ > 0) return;
  ++size_;
  float least = kNever;
  for (size_t i = 0; choose && i < node.options.size(); ++i) {
    if (!node.options[i].proven) continue;
    float added = 0;
    for (const int next : node.options[i].next) {
      if (nodes_[next].uses == 0) added += nodes_[next].cost;
    }
    if (added < least) {
      least = added;
      node.chosen = static_cast<int>(i);
    }
  }
  for (const int next : node.options[node.chosen].next) Use(next, choose);
}

void BookBuilder::Release(int index) {
  Node& node = nodes_[index];
  if (node.has_sequence() || --node.uses > 0) return;
  --size_;
  for (const int next : node.options[node.chosen].next) Release(next);
}

void BookBuilder::Switch(int index, int option, bool choose) {
  Node& node = nodes_[index];
  for (const int next : node.options[option].next) Use(next, choose);
  for (const int next : node.options[node.chosen].next) Release(next);
  node.chosen = option;
}

// The search counts a shared position once for each way to it. This tries each
// other proven move against the true count.
void BookBuilder::Shrink() {
  for (int before = size_ + 1; size_ < before;) {
    before = size_;
    for (int index = 0; index < static_cast<int>(nodes_.size()); ++index) {
      Node& node = nodes_[index];
      for (int i = 0;
           node.uses > 0 && i < static_cast<int>(node.options.size()); ++i) {
        const Option& option = node.options[i];
        const int chosen = node.chosen;
        const int size = size_;
        if (i == chosen || !option.listed ||
            !std::ranges::all_of(
                option.next, [&](int next) { return nodes_[next].proven; })) {
          continue;
        }
        Switch(index, i, /*choose=*/true);
        if (size_ > size) Switch(index, chosen, /*choose=*/false);
      }
    }
  }
}

}  // namespace qubic

#include "search/training/win_graph.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/lines.h"
#include "engine/symmetry.h"
#include "search/guide/guide_estimates.h"
#include "search/guide/guide_weights.h"
#include "search/proof_numbers.h"
#include "search/sequence.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"

namespace qubic {
namespace {

constexpr int kMostOptions = 16;

// The guide counts solver nodes, not strategic positions. This leans low, so
// that other moves get a look.
float StrategicGuess(float nodes) { return std::pow(nodes, 0.7F) / 6; }

// The most promising moves, best first.
std::vector<WinGraph::Option> PromisingOptions(const Position& position) {
  const Question question{position.own(), position.other()};
  const Bitboard safe = QUBIC_HOT(FilterMoves)(question).safe;
  const NumbersOfEachMove numbers =
      QUBIC_HOT(EstimateMoves)(BuiltInGuide(), question, safe);
  std::vector<WinGraph::Option> options;
  for (const Cell move : CellsOf(safe & DistinctMoves(position))) {
    options.push_back({move, StrategicGuess(numbers[move].success)});
  }
  std::ranges::sort(options, {}, [](const WinGraph::Option& option) {
    return std::tuple(option.cost, option.move);
  });
  const auto kept = std::min<ptrdiff_t>(std::ssize(options), kMostOptions);
  return {options.begin(), options.begin() + kept};
}

}  // namespace

std::optional<std::vector<WinGraph::NodeId>> WinGraph::Starts(
    const Position& position) {
  Listing listing;
  const bool listed = Count(position.own()) == Count(position.other())
                          ? ListWinnersTurn(position, listing)
                          : ListReplies(position, listing);
  if (!listed) return std::nullopt;
  return listing.next;
}

bool WinGraph::Prove(NodeId id, const Budget& budget) {
  Node& node = nodes_[id];
  while (!node.proven && node.cost != kNever && steps() < budget.nodes &&
         !budget.Interrupted()) {
    Explore(node);
  }
  return node.proven;
}

void WinGraph::Broaden(NodeId id, const Budget& budget) {
  Node& node = nodes_[id];
  if (node.broadened) return;
  node.broadened = true;
  const float most_cost = 2 * node.cost;
  for (Option& option : node.options) {
    Update(option);
    while (!option.proven && option.cost < most_cost && node.cost > 1 &&
           !budget.Interrupted()) {
      Explore(node, option);
    }
  }
}

void WinGraph::AddStrategic(const Position& position, Listing& listing) {
  const Position key =
      Canonical({position.own(), position.other(), Player::kX}).position;
  const auto [entry, is_new] = ids_.emplace(key, -1);
  if (is_new && AnySequence(key).empty()) {
    entry->second = size();
    // Most nodes are never entered, so their options are not kept.
    const std::vector<Option> options = PromisingOptions(key);
    nodes_.push_back({key, options.empty() ? kNever : 1 + options[0].cost});
  }
  if (entry->second >= 0 &&
      std::ranges::count(listing.next, entry->second) == 0) {
    listing.next.push_back(entry->second);
  }
}

// These two list the next strategic positions, playing through the blocks that
// the loser's threats force. False if he escapes that way.
bool WinGraph::ListWinnersTurn(const Position& position, Listing& listing) {
  const Bitboard blocks = CompletingCells(position.other(), position.own());
  if (blocks == 0) {
    AddStrategic(position, listing);
    return true;
  }
  return !AnySequence(position).empty() ||
         (!HasSeveral(blocks) &&
          ListReplies(position.After(First(blocks)), listing));
}

bool WinGraph::ListReplies(const Position& position, Listing& listing) {
  // Beyond this many orders of counter-threats a move is not worth having.
  constexpr size_t kMostSeen = 200;
  if (std::ranges::count(listing.seen, position) > 0) return true;
  listing.seen.push_back(position);
  if (listing.seen.size() > kMostSeen || Count(position.empty()) < 2 ||
      CompletingCells(position.own(), position.other()) != 0) {
    return false;
  }
  const FilteredMoves replies =
      QUBIC_HOT(FilterMoves)({position.own(), position.other()});
  for (const Cell reply : CellsOf(replies.safe | replies.dead)) {
    if (!ListWinnersTurn(position.After(reply), listing)) return false;
  }
  return true;
}

// These two go down the best win so far, and make it one step more definite.
void WinGraph::Explore(Node& node) {
  if (node.options.empty()) node.options = PromisingOptions(node.position);
  Update(node);
  if (node.proven || node.cost == kNever) return;
  Explore(node, node.options[node.best]);
  Update(node);
}

void WinGraph::Explore(const Node& node, Option& option) {
  if (option.listed) {
    const auto openness = [&](NodeId id) {
      return nodes_[id].proven ? -1 : nodes_[id].cost;
    };
    Explore(nodes_[*std::ranges::max_element(option.next, {}, openness)]);
  } else {
    steps_.fetch_add(1, std::memory_order_relaxed);
    Listing listing;
    option.listed = ListReplies(node.position.After(option.move), listing);
    if (option.listed) option.next = listing.next;
    option.cost = kNever;
  }
  Update(option);
}

void WinGraph::Update(Option& option) const {
  if (!option.listed) return;
  option.cost = 0;
  option.proven = true;
  for (const NodeId id : option.next) {
    option.cost += nodes_[id].cost;
    option.proven = option.proven && nodes_[id].proven;
  }
}

void WinGraph::Update(Node& node) const {
  node.cost = kNever;
  for (size_t i = 0; i < node.options.size(); ++i) {
    Option& option = node.options[i];
    Update(option);
    // Counts are whole, so an open option has to promise one fewer.
    const float cost = 1 + option.cost + (option.proven ? 0 : 0.5F);
    if (cost < node.cost) {
      node.cost = cost;
      node.best = static_cast<int>(i);
      node.proven = option.proven;
    }
  }
}

}  // namespace qubic

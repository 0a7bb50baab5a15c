// For subcommands that search: their common options, and how results are
// worded.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "search/budget.h"
#include "search/searcher.h"
#include "search/solver.h"
#include "tools/cli/arguments.h"
#include "tools/cli/json.h"

namespace qubic::cli {

int CoreCount();

struct SearchFlags {
  std::optional<double> seconds;
  std::string threads = "auto";
  int hash_megabytes = 256;
  bool no_book = false;
  bool distance = false;
  std::optional<uint64_t> nodes;
  bool hash_given = false;

  // Adds --time, --threads, --hash and --no-book.
  void Declare(CLI::App& app, const std::string& time_help);
  void DeclareDistance(CLI::App& app);
  void DeclareNodes(CLI::App& app);
  int ThreadCount() const;
  // How many threads may work on one position, which must repeat under --nodes.
  int SharedThreads() const { return nodes ? 1 : ThreadCount(); }
  // How many tables a list may use at a time, if each takes so many positions.
  int Workers(int positions_per_table = 1) const;
  size_t hash_bytes() const {
    return static_cast<size_t>(hash_megabytes) << 20;
  }
  SearchOptions ToOptions() const;
  SearchLimits ToLimits() const;
  std::optional<Clock::duration> ToDuration() const;
  // From now, and until Ctrl-C.
  Budget ToBudget() const;
  absl::StatusOr<std::unique_ptr<Solver>> NewSolver(
      bool for_proofs = false) const;
};

// Warns, once, if the work has had to go without some of its threads.
void WarnOfRefusedThreads();

// Warns if this line of an engine's says that it made do with less memory.
void PassOnShortage(std::string_view line);

// "1.2M nodes, 0.31 s".
std::string Effort(uint64_t nodes, double seconds);

// ValueName, or if half settled "at least a draw" or "at most a draw"; and what
// is known of the distance: "win in 7 to 11".
std::string ValueWords(ValueRange value, const Distance& distance = {});

// W, D or L, or ? unless it is settled.
char ValueLetter(ValueRange value);

// The keys distance, distance_at_least and within; null unless `value` is a win
// or a loss.
Json DistanceJson(ValueRange value, const Distance& distance);

// The keys value, at_least and at_most, and if `measured` those three too.
Json ValueJson(ValueRange value, const Distance& distance = {},
               bool measured = false);

}  // namespace qubic::cli

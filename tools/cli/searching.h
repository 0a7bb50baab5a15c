// For subcommands that search: their common options, and a search that shows
// progress and yields to Ctrl-C.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/position.h"
#include "search/budget.h"
#include "search/searcher.h"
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
  // For one position of a list that is shared out.
  std::function<int()> spare_threads;
  bool shows_progress = true;

  // Adds --time, --threads, --hash and --no-book.
  void Declare(CLI::App& app, const std::string& time_help);
  void DeclareDistance(CLI::App& app);
  void DeclareNodes(CLI::App& app);
  int ThreadCount() const;
  // How many threads may work on one position, which must repeat under --nodes.
  int SharedThreads() const { return nodes ? 1 : ThreadCount(); }
  // All but one of those, for Solver::set_spare_threads.
  std::function<int()> SpareThreads() const;
  // How many tables a list may use at a time, if each takes so many positions.
  int Workers(int positions_per_table = 1) const;
  SearchOptions ToOptions() const;
  SearchLimits ToLimits() const;
  std::optional<Clock::duration> ToDuration() const;
  // From now, and until Ctrl-C.
  Budget ToBudget() const;
};

// On a terminal, shows `describe`, if given, of the latest report meanwhile.
// Ctrl-C ends the search, and Interrupted() then says so.
SearchReport SearchWithProgress(
    Searcher& searcher, const Position& position, const SearchLimits& limits,
    const std::function<std::string(const SearchReport&)>& describe);

// Warns, once, if the work has had to go without some of its threads.
void WarnOfRefusedThreads();

// Warns if this line of an engine's says that it made do with less memory.
void PassOnShortage(std::string_view line);

double Seconds(const SearchReport& report);

// "1.2M nodes, 0.31 s".
std::string Effort(uint64_t nodes, double seconds);

// ValueName, but for a half-settled value "at least a draw" or "at most a
// draw".
const char* ValueWords(ValueRange value);

// W, D or L, or ? unless it is settled.
char ValueLetter(ValueRange value);

// The keys value, at_least and at_most.
Json ValueJson(ValueRange value);

// The keys distance, distance_at_least and within; null unless `value` is a win
// or a loss.
Json DistanceJson(ValueRange value, const Distance& distance);

// ValueWords, and what is known of the distance: "win in 7 to 11".
std::string ValueWords(ValueRange value, const Distance& distance);

}  // namespace qubic::cli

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
  int threads = 1;
  int hash_megabytes = 256;
  bool no_book = false;
  bool distance = false;

  // Adds --time, --threads, --hash and --no-book.
  void Declare(CLI::App& app, const std::string& time_help);
  void DeclareDistance(CLI::App& app);
  SearchOptions ToOptions() const;
  SearchLimits ToLimits() const;
  std::optional<Clock::duration> ToDuration() const;
  // From now, and until Ctrl-C.
  Budget ToBudget() const;
};

// On a terminal, shows `describe` of the latest report meanwhile. Ctrl-C ends
// the search, and Interrupted() then says so.
SearchReport SearchWithProgress(
    Searcher& searcher, const Position& position, const SearchLimits& limits,
    const std::function<std::string(const SearchReport&)>& describe);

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

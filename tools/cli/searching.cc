#include "tools/cli/searching.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/console.h"
#include "tools/cli/progress.h"

namespace qubic::cli {

using FractionalSeconds = std::chrono::duration<double>;

int CoreCount() { return std::min(os::UsableCores(), kMaxThreads); }

void SearchFlags::Declare(CLI::App& app, const std::string& time_help) {
  app.add_option("--time", seconds, time_help)
      ->type_name("SECONDS")
      ->transform(Decimal(0, 1e9));
  app.add_option("--threads", threads,
                 "Threads to search with; for one on each core")
      ->type_name("N")
      ->check(Whole(1, kMaxThreads, /*automatic=*/1));
  app.add_option("--hash", hash_megabytes, "Memory for a position's tables")
      ->type_name("MB")
      ->each([this](const std::string&) { hash_given = true; })
      ->transform(Whole(1, kMaxHashMegabytes));
  app.add_flag("--no-book", no_book,
               "Do not use the built-in book and opening table");
}

void SearchFlags::DeclareDistance(CLI::App& app) {
  app.add_flag("--distance", distance,
               "Also find in how many moves a game is won or lost");
}

void SearchFlags::DeclareNodes(CLI::App& app) {
  app.add_option("--nodes", nodes,
                 "Node limit for each position; results repeat on any machine")
      ->transform(Whole(1, INT64_MAX));
}

int SearchFlags::ThreadCount() const {
  int count = 0;
  return absl::SimpleAtoi(threads, &count) ? count : CoreCount();
}

std::function<int()> SearchFlags::SpareThreads() const {
  const int spare = SharedThreads() - 1;
  if (spare == 0) return spare_threads;
  return [spare] { return spare; };
}

int SearchFlags::Workers(int positions_per_table) const {
  constexpr double kMegabytesOfAllTables = 2048;
  // A table takes up memory only as it fills, and by no more than this.
  constexpr double kFirstMegabytes = 8;
  constexpr double kNodesPerMegabyte = 5000;
  const int wanted = ThreadCount();
  const bool threads_given = !absl::EqualsIgnoreCase(threads, "auto");
  if (threads_given && hash_given) return wanted;
  const double each = std::min<double>(
      hash_megabytes,
      kFirstMegabytes + static_cast<double>(nodes.value_or(Budget().nodes)) *
                            positions_per_table / kNodesPerMegabyte);
  const int workers =
      std::clamp(static_cast<int>(kMegabytesOfAllTables / each), 1, wanted);
  if (threads_given && nodes && workers < wanted) {
    Warn(
        absl::StrFormat("only %d of the %d threads will search, so that their "
                        "tables fit in 2 GB; with --hash, all of them do",
                        workers, wanted));
  }
  return workers;
}

SearchOptions SearchFlags::ToOptions() const {
  SearchOptions options;
  options.threads = SharedThreads();
  options.spare_threads = spare_threads;
  options.hash_megabytes = hash_megabytes;
  options.own_book = !no_book;
  return options;
}

SearchLimits SearchFlags::ToLimits() const {
  SearchLimits limits;
  limits.distance = distance;
  if (seconds) {
    limits.move_time =
        std::chrono::ceil<Milliseconds>(FractionalSeconds(*seconds));
  }
  return limits;
}

std::optional<Clock::duration> SearchFlags::ToDuration() const {
  if (!seconds) return std::nullopt;
  return std::chrono::ceil<Clock::duration>(FractionalSeconds(*seconds));
}

Budget SearchFlags::ToBudget() const {
  Budget budget;
  budget.nodes = nodes.value_or(budget.nodes);
  budget.stop = &CatchInterrupt();
  if (const auto time = ToDuration()) budget.deadline = Clock::now() + *time;
  return budget;
}

SearchReport SearchWithProgress(
    Searcher& searcher, const Position& position, const SearchLimits& limits,
    const std::function<std::string(const SearchReport&)>& describe) {
  // A signal handler cannot wake a thread, so the flag is polled.
  constexpr Milliseconds kPollInterval(20);
  constexpr int kPollsPerDisplay = 10;
  CatchInterrupt();
  std::mutex mutex;
  SearchReport latest;
  const auto store = [&](const SearchReport& report) {
    const std::lock_guard lock(mutex);
    latest = report;
  };
  try {
    searcher.Start(position, limits, {store, store});
  } catch (const NoThread&) {
    // The workers of a list may have taken the last one.
    const auto heed = [&](const SearchReport&) {
      if (Interrupted()) searcher.Stop();
    };
    searcher.Search(position, limits, {heed, store});
  }
  // The search must not outlive what it writes to.
  const absl::Cleanup end = [&] {
    searcher.Stop();
    while (!searcher.EndsWithin(kPollInterval)) {
    }
  };
  for (int polls = 1; !searcher.EndsWithin(kPollInterval); ++polls) {
    if (Interrupted()) searcher.Stop();
    if (polls % kPollsPerDisplay == 0 && describe && StderrIsTerminal()) {
      const std::lock_guard lock(mutex);
      ShowProgress(describe(latest));
    }
  }
  searcher.Wait();
  if (describe) ShowProgress("");
  if (!latest.shortage.empty()) Warn(latest.shortage);
  return latest;
}

void WarnOfRefusedThreads() {
  if (refused_threads.exchange(0) != 0)
    Warn("short of memory or threads, so searched with fewer threads");
}

void PassOnShortage(std::string_view line) {
  constexpr std::string_view kStart = "info string warning: short of memory";
  if (!line.starts_with(kStart)) return;
  static std::mutex mutex;
  static std::string last;
  const std::lock_guard lock(mutex);
  if (std::exchange(last, line) != line)
    Warn("an engine was short of memory" +
         Printable(line.substr(kStart.size())));
}

double Seconds(const SearchReport& report) {
  return FractionalSeconds(report.elapsed).count();
}

std::string Effort(uint64_t nodes, double seconds) {
  return absl::StrFormat("%s nodes, %.2f s", ShortCount(nodes), seconds);
}

const char* ValueWords(ValueRange value) {
  if (value.settled() || value == ValueRange()) return ValueName(value);
  return value.at_least == Value::kDraw ? "at least a draw" : "at most a draw";
}

char ValueLetter(ValueRange value) {
  return value.settled() ? absl::ascii_toupper(*ValueName(value)) : '?';
}

Json ValueJson(ValueRange value) {
  return Json::object({{"value", ValueName(value)},
                       {"at_least", ValueName(value.at_least)},
                       {"at_most", ValueName(value.at_most)}});
}

Json DistanceJson(ValueRange value, const Distance& distance) {
  Json json = Json::object();
  json["distance"] = distance.exact();
  json["distance_at_least"] =
      value.decisive() ? std::optional(distance.at_least) : std::nullopt;
  json["within"] = distance.within;
  return json;
}

std::string ValueWords(ValueRange value, const Distance& distance) {
  const std::string length = DistanceText(distance);
  return ValueWords(value) + (length.empty() ? "" : " " + length);
}

}  // namespace qubic::cli

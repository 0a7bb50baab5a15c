#include "tools/cli/searching.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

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
  options.hash_megabytes = hash_megabytes;
  options.own_book = !no_book;
  return options;
}

SearchLimits SearchFlags::ToLimits() const {
  SearchLimits limits;
  limits.distance = distance;
  if (const auto time = ToDuration())
    limits.move_time = std::chrono::ceil<Milliseconds>(*time);
  return limits;
}

std::optional<Clock::duration> SearchFlags::ToDuration() const {
  if (!seconds) return std::nullopt;
  return std::chrono::ceil<Clock::duration>(
      std::chrono::duration<double>(*seconds));
}

Budget SearchFlags::ToBudget() const {
  Budget budget;
  budget.nodes = nodes.value_or(budget.nodes);
  budget.stop = &CatchInterrupt();
  if (const auto time = ToDuration()) budget.deadline = Clock::now() + *time;
  return budget;
}

absl::StatusOr<std::unique_ptr<Solver>> SearchFlags::NewSolver(
    bool for_proofs) const {
  auto solver = Solver::Create({.hash_bytes = hash_bytes(),
                                .use_book = !no_book,
                                .use_opening_table = !for_proofs});
  // As spare ones, the other threads start only for hard work.
  if (const int spare = SharedThreads() - 1; solver.ok() && spare > 0)
    (*solver)->set_spare_threads([spare] { return spare; });
  return solver;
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

std::string Effort(uint64_t nodes, double seconds) {
  if (nodes < 1000) return absl::StrFormat("%d nodes, %.2f s", nodes, seconds);
  double scaled = static_cast<double>(nodes) / 1000;
  const char* unit = "kMGTPE";
  for (; scaled >= 999.95; ++unit) scaled /= 1000;
  return absl::StrFormat("%.1f%c nodes, %.2f s", scaled, *unit, seconds);
}

std::string ValueWords(ValueRange value, const Distance& distance) {
  std::string words = ValueName(value);
  if (!value.settled() && value != ValueRange())
    words = value.Allows(Value::kWin) ? "at least a draw" : "at most a draw";
  const std::string length = DistanceText(distance);
  return length.empty() ? words : words + " " + length;
}

char ValueLetter(ValueRange value) {
  return value.settled() ? absl::ascii_toupper(*ValueName(value)) : '?';
}

Json DistanceJson(ValueRange value, const Distance& distance) {
  Json json = Json::object();
  json["distance"] = distance.exact();
  json["distance_at_least"] =
      value.decisive() ? std::optional(distance.at_least) : std::nullopt;
  json["within"] = distance.within;
  return json;
}

Json ValueJson(ValueRange value, const Distance& distance, bool measured) {
  Json json = Json::object({{"value", ValueName(value)},
                            {"at_least", ValueName(value.at_least)},
                            {"at_most", ValueName(value.at_most)}});
  if (measured) json.update(DistanceJson(value, distance));
  return json;
}

}  // namespace qubic::cli

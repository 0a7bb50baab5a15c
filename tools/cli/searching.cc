#include "tools/cli/searching.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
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
      ->transform(Whole(1, kMaxThreads, CoreCount()));
  app.add_option("--hash", hash_megabytes, "Memory for tables")
      ->type_name("MB")
      ->transform(Whole(1, kMaxHashMegabytes));
  app.add_flag("--no-book", no_book,
               "Do not use the built-in book and opening table");
}

void SearchFlags::DeclareDistance(CLI::App& app) {
  app.add_flag("--distance", distance,
               "Also find in how many moves a game is won or lost");
}

SearchOptions SearchFlags::ToOptions() const {
  SearchOptions options;
  options.threads = threads;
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
  searcher.Start(position, limits, {store, store});
  // The search must not outlive what it writes to.
  const absl::Cleanup end = [&] {
    searcher.Stop();
    while (!searcher.EndsWithin(kPollInterval)) {
    }
  };
  for (int polls = 1; !searcher.EndsWithin(kPollInterval); ++polls) {
    if (Interrupted()) searcher.Stop();
    if (polls % kPollsPerDisplay == 0 && StderrIsTerminal()) {
      const std::lock_guard lock(mutex);
      ShowProgress(describe(latest));
    }
  }
  searcher.Wait();
  ShowProgress("");
  if (!latest.shortage.empty()) Warn(latest.shortage);
  return latest;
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

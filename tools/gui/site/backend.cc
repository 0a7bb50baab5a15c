// The back end inside a browser's worker: the server's answers, with a Searcher
// in place of an engine process. It serves one request at a time.
#include <emscripten.h>

#include <atomic>
#include <chrono>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/input_file.h"
#include "protocol/replies.h"
#include "protocol/settings.h"
#include "protocol/version.h"
#include "search/searcher.h"
#include "tools/gui/server/api.h"

// Lets the worker send `report`, unless that is empty, and read its messages.
// Returns whether the request is cancelled.
EM_ASYNC_JS(bool, PauseForMessages, (const char* report),
            { return Module["pause"](UTF8ToString(report)); });

namespace qubic::gui {
namespace {

constexpr std::chrono::milliseconds kPauseInterval{25};
// Two workers search, and a phone has to hold both.
constexpr int kPlayerMegabytes = 32;
constexpr int kAnalystMegabytes = 64;

std::atomic<bool> cancelled = false;
std::string unsent_report;

Searcher& Engine() {
  static Searcher searcher;
  return searcher;
}

absl::Status Configure(const ThinkRequest& request) {
  absl::StatusOr<protocol::Settings> settings = protocol::Settings();
  settings->search.hash_megabytes =
      request.play ? kPlayerMegabytes : kAnalystMegabytes;
  for (const auto& [name, value] :
       request.Options(/*book=*/true, /*vary=*/true)) {
    settings = protocol::WithOption(*settings, {name, value});
    if (!settings.ok()) return settings.status();
  }
  return Engine().SetOptions(settings->search);
}

// Reports go through the protocol's words, so that both back ends read the
// same.
std::string Think(const ThinkRequest& request) {
  if (const absl::Status set = Configure(request); !set.ok())
    return ErrorAnswer(ErrorText(set));
  const Position& position = request.game.position();
  const protocol::ReportStyle style{protocol::Dialect::kUci, request.every_move,
                                    false, request.distance};
  EngineReport report;
  report.exact_mates = request.distance;
  const auto hear = [&](const std::string& lines) {
    for (const TextLine& line : NonBlankLines(lines)) {
      if (const std::optional<InfoReply> info = ParseInfoReply(line.text)) {
        report.Add(*info, position, request.every_move);
      }
    }
  };
  const auto progress = [&](const SearchReport& found) {
    hear(protocol::ProgressReply(found, style));
    unsent_report = ReportAnswer(report);
  };
  SearchLimits limits;
  limits.solve = request.solve;
  limits.distance = request.distance;
  limits.move_time = request.time;
  const SearchReport found = Engine().Search(position, limits, {progress, {}});
  hear(protocol::FinalReply(found, style));
  if (!request.every_move) report.best = found.best_move();
  return ReportAnswer(report);
}

std::string AnswerBench() {
  const BenchResult result = RunBench();
  return absl::StrCat(
      R"({"alpha_beta":)", result.alpha_beta_nodes, R"(,"solver":)",
      result.solver_nodes, R"(,"whole_search":)", result.whole_search_nodes,
      R"(,"seconds":)", std::chrono::duration<double>(result.elapsed).count(),
      "}");
}

std::string Answer(std::string_view route, std::string_view body) {
  if (route == "bench") return AnswerBench();
  const absl::StatusOr<RouteAnswer> answer =
      AnswerRoute(route, body, {absl::StrCat("Qubic ", Version()), true});
  if (!answer.ok()) return ErrorAnswer(ErrorText(answer.status()));
  if (const auto* text = std::get_if<std::string>(&*answer)) return *text;
  if (const auto* search = std::get_if<Search>(&*answer))
    return (*search)(cancelled);
  return Think(*std::get_if<ThinkRequest>(&*answer));
}

}  // namespace

extern "C" {

// The answer lasts until the next call.
const char* Serve(const char* route, const char* body, size_t size) {
  static std::string answer;
  cancelled = false;
  unsent_report.clear();
  answer = Answer(route, {body, size});
  return answer.c_str();
}

// With no second thread, a search must pause to hear that it is cancelled. Each
// one with a time limit reads the clock often, so the linker sends that here.
int __real_clock_gettime(clockid_t clock, timespec* time);
int __wrap_clock_gettime(clockid_t clock, timespec* time) {
  static std::chrono::nanoseconds last_pause;
  const int result = __real_clock_gettime(clock, time);
  const auto now = std::chrono::seconds(time->tv_sec) +
                   std::chrono::nanoseconds(time->tv_nsec);
  if (clock != CLOCK_MONOTONIC || now - last_pause < kPauseInterval) {
    return result;
  }
  last_pause = now;
  cancelled = PauseForMessages(unsent_report.c_str());
  unsent_report.clear();
  if (cancelled) Engine().Stop();
  return result;
}

}  // extern "C"

}  // namespace qubic::gui

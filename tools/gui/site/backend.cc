// The back end inside a browser's worker: the server's answers, with a Searcher
// in place of an engine process. It serves one request at a time.
#include <atomic>
#include <chrono>
#include <cstdint>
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

// These are in imports.js.
extern "C" {
enum class RequestPart { kRoute, kName, kBody };
size_t RequestPartSize(RequestPart part);
void CopyRequestPart(RequestPart part, char* into);
// Replaces any answer that has not gone out yet.
void Respond(bool ok, const char* text, size_t size);
// Lets the worker read its messages. Returns whether the request is cancelled.
bool PauseForMessages();
}

namespace qubic::gui {
namespace {

constexpr std::chrono::milliseconds kPauseInterval{25};
// Two workers search, and a phone has to hold both.
constexpr int kPlayerMegabytes = 32;
constexpr int kAnalystMegabytes = 64;

std::atomic<bool> cancelled = false;

Searcher& Engine() {
  static Searcher searcher;
  return searcher;
}

std::string Part(RequestPart part) {
  std::string bytes(RequestPartSize(part), '\0');
  CopyRequestPart(part, bytes.data());
  return bytes;
}

void Send(const absl::StatusOr<std::string>& answer) {
  const std::string text = answer.ok() ? *answer : ErrorText(answer.status());
  Respond(answer.ok(), text.data(), text.size());
}

absl::StatusOr<std::string> Completed(
    const absl::StatusOr<RouteAnswer>& answer) {
  if (!answer.ok()) return answer.status();
  if (const Search* search = std::get_if<Search>(&*answer))
    return (*search)(cancelled);
  return *std::get_if<std::string>(&*answer);
}

absl::Status Configure(const ThinkRequest& request) {
  absl::StatusOr<protocol::Settings> settings = protocol::Settings();
  settings->search.hash_megabytes =
      request.task == ThinkMode::kPlay ? kPlayerMegabytes : kAnalystMegabytes;
  for (const auto& [name, value] :
       request.Options(/*book=*/true, /*vary=*/true)) {
    settings = protocol::WithOption(*settings, {name, value});
    if (!settings.ok()) return settings.status();
  }
  return Engine().SetOptions(settings->search);
}

// Reports go through the protocol's words, so that both back ends read the
// same.
void Think(const ThinkRequest& request) {
  if (const absl::Status set = Configure(request); !set.ok()) {
    return Send(FailureLine(set));
  }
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
    Send(ReportLine(report));
  };
  SearchLimits limits;
  limits.solve = request.task == ThinkMode::kSolve;
  limits.distance = request.distance;
  limits.move_time = request.time;
  const SearchReport found = Engine().Search(position, limits, {progress, {}});
  hear(protocol::FinalReply(found, style));
  if (!request.every_move) report.best = found.best_move();
  report.done = true;
  Send(ReportLine(report));
}

std::string AnswerBench() {
  const BenchResult result = RunBench();
  return absl::StrCat(
      R"({"alpha_beta":)", result.alpha_beta_nodes, R"(,"solver":)",
      result.solver_nodes, R"(,"whole_search":)", result.whole_search_nodes,
      R"(,"seconds":)", std::chrono::duration<double>(result.elapsed).count(),
      "}");
}

}  // namespace

extern "C" {

void Serve() {
  cancelled = false;
  const std::string route = Part(RequestPart::kRoute);
  const std::string body = Part(RequestPart::kBody);
  if (route == "setup") {
    Send(AnswerSetup({absl::StrCat("Qubic ", Version()), true}));
  } else if (route == "bench") {
    Send(AnswerBench());
  } else if (route != "think") {
    Send(Completed(AnswerRoute(route, body, Part(RequestPart::kName))));
  } else if (const auto request = ParseThinkRequest(body); request.ok()) {
    Think(*request);
  } else {
    Send(request.status());
  }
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
  if (PauseForMessages()) {
    cancelled = true;
    Engine().Stop();
  }
  return result;
}

}  // extern "C"

}  // namespace qubic::gui

// The page's requests and their answers, as JSON text. Nothing that the page
// sends reaches an engine as text: it is read into typed values here.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tools/gui/server/engine_report.h"

namespace qubic::gui {

// The page's api.js describes the shapes.
std::string AnswerSetup(const EngineTraits& engine);

// Gives a route's answer; sooner, and with less proven, once its flag is
// raised.
using Search = std::function<std::string(const std::atomic<bool>& stop)>;
// An answer that is ready, or the search for one.
using RouteAnswer = std::variant<std::string, Search>;

// Any route but `setup` and `think`; kUnimplemented if there is no such one.
// `name` is that of the file to read. All that can fail has been done, so a
// server may send its status before it searches.
absl::StatusOr<RouteAnswer> AnswerRoute(std::string_view route,
                                        std::string_view body,
                                        const std::string& name);

absl::StatusOr<ThinkRequest> ParseThinkRequest(std::string_view request);
std::string ReportLine(const EngineReport& report);
std::string FailureLine(const absl::Status& failure);

}  // namespace qubic::gui

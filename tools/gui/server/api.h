// The page's requests and their answers, as JSON text. Nothing that the page
// sends reaches an engine as text: it is read into typed values here. The
// page's api.js describes the shapes.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/statusor.h"
#include "tools/gui/server/engine_report.h"

namespace qubic::gui {

// Gives a route's answer; sooner, and with less proven, once its flag is
// raised.
using Search = std::function<std::string(const std::atomic<bool>& stop)>;
// An answer that is ready, the search for one, or what to ask the engine.
using RouteAnswer = std::variant<std::string, Search, ThinkRequest>;

// kUnimplemented if there is no such route. The whole request has been checked,
// so a server may send its status before it searches.
absl::StatusOr<RouteAnswer> AnswerRoute(std::string_view route,
                                        std::string_view body,
                                        const EngineTraits& engine);

std::string ReportAnswer(const EngineReport& report);
std::string ErrorAnswer(std::string_view text);

}  // namespace qubic::gui

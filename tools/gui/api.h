// The page's requests and their answers, as JSON text. Nothing that the page
// sends reaches an engine as text: it is read into typed values here.
#ifndef QUBIC_TOOLS_GUI_API_H_
#define QUBIC_TOOLS_GUI_API_H_

#include <atomic>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tools/gui/thought.h"

namespace qubic::gui {

// web/api.js describes the shapes.
std::string AnswerSetup(const EngineTraits& engine);
// Any route but `setup` and `think`; kUnimplemented if there is no such one.
// `name` is that of the file to read.
absl::StatusOr<std::string> AnswerRoute(std::string_view route,
                                        std::string_view body,
                                        const std::string& name,
                                        const std::atomic<bool>& stop);

absl::StatusOr<ThinkRequest> ParseThinkRequest(std::string_view request);
std::string ThoughtLine(const Thought& thought);
std::string FailureLine(const absl::Status& failure);

}  // namespace qubic::gui

#endif  // QUBIC_TOOLS_GUI_API_H_

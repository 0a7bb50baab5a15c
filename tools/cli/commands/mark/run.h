// Running a submission on one case.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/cli/commands/mark/cases.h"

namespace qubic::mark {

enum class Verdict { kUnmarked, kRight, kWrong, kCrash, kTimeout, kNotStarted };

struct Transcript {
  std::string output = {};
  std::string errors = {};
  Verdict ending = Verdict::kRight;  // By how it ended, whatever it printed.
  std::string fault = {};            // That ending, as a sentence.
};

// The words of --run, split at spaces outside quotes. Those that name a file
// are made absolute, since the program works in another folder. Throws a
// cli::Failure of usage.
std::vector<std::string> ParseTemplate(const std::string& text, bool has_query,
                                       bool needs_program);

// `program` is absolute. An error is this machine's fault, not the program's.
absl::StatusOr<Transcript> RunCase(std::vector<std::string> words,
                                   const std::string& program, const Case& one,
                                   const std::string& file_name, double seconds,
                                   const std::atomic<bool>& stop);

}  // namespace qubic::mark

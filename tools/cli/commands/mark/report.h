// What is said of one submission.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/commands/mark/judge.h"
#include "tools/cli/json.h"

namespace qubic::mark {

inline constexpr std::string_view kNotRun =
    "Timeout: it was not run, after three timeouts in a row.\n";

struct Report {
  std::string program;  // As the user named it.
  const std::vector<Case>& cases;
  std::vector<Result> results;
  std::vector<std::string> causes = {};

  int CountOf(Verdict verdict) const;
  // The score and the causes, and then at most `examples` failures.
  std::string Page(size_t examples) const;
  cli::Json Json() const;
  std::string CsvHeader() const;
  std::string CsvRow(const std::string& page_name) const;
};

}  // namespace qubic::mark

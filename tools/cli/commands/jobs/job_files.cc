#include "tools/cli/commands/jobs/job_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "search/certificate.h"
#include "tools/cli/console.h"
#include "tools/verify/checker.h"

namespace qubic::jobs {
namespace {

constexpr size_t kFirstLineBytes = 1024;
// A cost of 0 or infinity would pass for a proof.
constexpr float kLeastCost = 1;
constexpr float kMostCost = 1e31F;

// Version 1 is the same, but no field ends with a horizon, as in "win-9".
std::string WithHorizon(const std::string& field, std::optional<int> horizon) {
  return horizon ? absl::StrCat(field, "-", *horizon) : field;
}

std::optional<int> TakeHorizon(std::string& field) {
  for (int horizon = 1; horizon < kNoHorizon; ++horizon) {
    const std::string ending = WithHorizon("", horizon);
    if (!field.ends_with(ending)) continue;
    field.resize(field.size() - ending.size());
    return horizon;
  }
  return std::nullopt;
}

std::string GoalName(const Job& job) {
  return WithHorizon(job.goal == Goal::kWin ? "win" : "hold", job.horizon);
}

// The line "KIND VERSION FIELD... ROWS SIDE".
struct OneLiner {
  std::vector<std::string> fields;
  Position position;
};

absl::StatusOr<OneLiner> ParseOneLiner(std::string_view bytes,
                                       const std::string& source,
                                       const std::string& kind,
                                       size_t field_count) {
  const std::vector<TextLine> lines = NonBlankLines(bytes);
  const std::string line = lines.empty() ? "" : lines[0].text;
  const std::vector<std::string_view> words = Words(line);
  const Place place{source, lines.empty() ? 1 : lines[0].number, 1};
  if (words.size() < 2 || words[0] != kind) {
    return ErrorAt(place, "expected a line that begins with '" + kind + " 2'");
  }
  if (words[1] != "1" && words[1] != "2") {
    return ErrorAt(
        place.AtColumn(ColumnIn(line, words[1])),
        "this program reads versions 1 and 2, not " + Quoted(words[1]));
  }
  if (words.size() != field_count + 4) {
    return ErrorAt(place, absl::StrCat("expected ", field_count + 4,
                                       " words, but found ", words.size()));
  }
  const std::string_view rows = words[2 + field_count];
  const auto position = ParseNotation(line.substr(rows.data() - line.data()),
                                      place.AtColumn(ColumnIn(line, rows)));
  if (!position.ok()) return position.status();
  if (const absl::Status status = CheckHasResult(*position); !status.ok())
    return cli::WithPlace(place, status);
  return OneLiner{{words.begin() + 2, words.end() - 2}, *position};
}

absl::StatusOr<OneLiner> ReadOneLiner(const std::string& path,
                                      const std::string& kind) {
  const auto bytes = ReadFile(path, kFirstLineBytes);
  if (!bytes.ok()) return bytes.status();
  return ParseOneLiner(*bytes, SourceName(path), kind, 1);
}

}  // namespace

std::string TaskPath(const std::string& folder) {
  if (folder.empty()) cli::FailAt({}, "the folder's name is empty");
  return folder + "/task.txt";
}

std::string JobPath(const std::string& folder, const Job& job) {
  return absl::StrFormat("%s/%016x-%016x-%s.job", folder,
                         job.position.marks(Player::kX),
                         job.position.marks(Player::kO), GoalName(job));
}

std::string ResultPath(const std::string& job_path) {
  const size_t stem = job_path.size() - (job_path.ends_with(".job") ? 4 : 0);
  return job_path.substr(0, stem) + ".result";
}

bool HasJobFileName(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  if (name == "task.txt") return true;
  const size_t dash = name.find('-');
  if (dash == std::string::npos) return false;
  const auto has = [&](const char* goal) {
    return name.find(goal, dash + 1) != std::string::npos;
  };
  return (has("-win") || has("-hold")) &&
         (name.ends_with(".job") || name.ends_with(".result"));
}

absl::Status CheckNotSpecial(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_other(path, ignored)) return absl::OkStatus();
  return ErrorAt({path}, "this is not a regular file");
}

std::string TaskText(const Task& task) {
  return absl::StrFormat("qubic-task 2 %s %s\n",
                         WithHorizon(absl::StrCat(task.depth), task.within),
                         ToNotation(task.position));
}

std::string JobText(const Job& job) {
  return absl::StrFormat("qubic-job 2 %s %s\n", GoalName(job),
                         ToNotation(job.position));
}

std::string TimeoutText(const Job& job, ProofNumbers outlook) {
  return absl::StrFormat("qubic-timeout 2 %s %.4g %.4g %s\n", GoalName(job),
                         std::clamp(outlook.success, kLeastCost, kMostCost),
                         std::clamp(outlook.failure, kLeastCost, kMostCost),
                         ToNotation(job.position));
}

Task ReadTask(const std::string& folder) {
  const std::string path = TaskPath(folder);
  cli::OrFail(CheckNotSpecial(path));
  const OneLiner line = cli::OrFail(ReadOneLiner(path, "qubic-task"));
  Task task{line.position};
  std::string depth = line.fields[0];
  task.within = TakeHorizon(depth);
  if (!absl::SimpleAtoi(depth, &task.depth) || task.depth < 0 ||
      task.depth > kMostDepth) {
    cli::FailAt({path, 1}, absl::StrCat("the depth is not a number from 0 to ",
                                        kMostDepth));
  }
  return task;
}

absl::StatusOr<Job> ReadJob(const std::string& path) {
  const auto line = ReadOneLiner(path, "qubic-job");
  if (!line.ok()) return line.status();
  std::string field = line->fields[0];
  const std::optional<int> horizon = TakeHorizon(field);
  for (const Goal goal : {Goal::kWin, Goal::kAvoidLoss}) {
    const Job job{line->position, goal, horizon};
    if (line->fields[0] == GoalName(job)) return job;
  }
  return ErrorAt({SourceName(path), 1}, "the goal is neither 'win' nor 'hold'");
}

absl::StatusOr<JobResult> ReadResult(const std::string& path, const Job& job) {
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return JobResult{};
  const absl::Status status = CheckNotSpecial(path);
  if (!status.ok()) return status;
  const auto bytes = ReadFile(path, kFirstLineBytes);
  if (!bytes.ok()) return bytes.status();
  if (const std::optional<Claim> claim = ParseCertificateHeader(*bytes)) {
    if (claim == job.ClaimIf(true)) return JobResult{JobResult::Kind::kReached};
    if (claim == job.ClaimIf(false))
      return JobResult{JobResult::Kind::kNotReached};
  } else if (const auto line = ParseOneLiner(*bytes, path, "qubic-timeout", 3);
             line.ok()) {
    const auto read_cost = [](const std::string& word, float& cost) {
      return absl::SimpleAtof(word, &cost) && cost >= kLeastCost &&
             cost <= kMostCost;
    };
    JobResult result{JobResult::Kind::kOutOfTime};
    if (line->position == job.position && line->fields[0] == GoalName(job) &&
        read_cost(line->fields[1], result.outlook.success) &&
        read_cost(line->fields[2], result.outlook.failure)) {
      return result;
    }
  }
  return ErrorAt({path, 1}, "this is not a result of its job");
}

std::string FlawIn(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return qubic_verify::Check(file).flaw;
}

}  // namespace qubic::jobs

#include "tools/cli/commands/mark/report.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/formats/words.h"

namespace qubic::mark {
namespace {

// In the order of Verdict.
constexpr std::array kVerdictNames = {"unmarked", "right",   "wrong",
                                      "crash",    "timeout", "not_started"};

struct Topic {
  std::string name;
  int right = 0;
  int cases = 0;
};

std::vector<Topic> Topics(const Report& report) {
  std::vector<Topic> topics;
  for (size_t i = 0; i < report.cases.size(); ++i) {
    const std::string& name = report.cases[i].topic;
    if (topics.empty() || topics.back().name != name) topics.push_back({name});
    topics.back().right += report.results[i].verdict == Verdict::kRight;
    ++topics.back().cases;
  }
  return topics;
}

std::vector<size_t> Failures(const Report& report) {
  std::vector<size_t> failures;
  for (size_t i = 0; i < report.results.size(); ++i) {
    if (report.results[i].verdict > Verdict::kRight) failures.push_back(i);
  }
  return failures;
}

std::string CsvField(const std::string& text) {
  return '"' + absl::StrReplaceAll(Printable(text), {{"\"", "\"\""}}) + '"';
}

}  // namespace

int Report::CountOf(Verdict verdict) const {
  return std::ranges::count(results, verdict, &Result::verdict);
}

std::string Report::Page(size_t examples) const {
  std::string page =
      absl::StrCat(Printable(program), ": ", CountOf(Verdict::kRight), " of ",
                   cases.size(), " right");
  for (size_t i = 0; i < kVerdictNames.size(); ++i) {
    const auto verdict = static_cast<Verdict>(i);
    if (verdict != Verdict::kRight && CountOf(verdict) > 0)
      absl::StrAppend(&page, ", ", CountOf(verdict), " ",
                      absl::StrReplaceAll(kVerdictNames[i], {{"_", " "}}));
  }
  page += '\n';
  for (const std::string& cause : causes)
    absl::StrAppend(&page, "  Cause: ", cause, ".\n");
  std::vector<size_t> failures = Failures(*this);
  if (examples == 0 || failures.empty()) return page;
  if (CountOf(Verdict::kNotStarted) == std::ssize(cases))
    return page + results[0].text;
  const char* before = "  Right by topic: ";
  for (const Topic& topic : Topics(*this))
    absl::StrAppend(&page, std::exchange(before, ", "), topic.name, " ",
                    topic.right, "/", topic.cases);
  page += '\n';
  std::erase_if(failures, [&](size_t i) { return results[i].text == kNotRun; });
  std::ranges::stable_sort(failures, std::greater(), [&](size_t i) {
    return Count(cases[i].position.empty());
  });
  failures.resize(std::min(examples, failures.size()));
  for (const size_t i : failures) {
    absl::StrAppend(&page, "\nCase ", FileName(i),
                    i == failures[0] ? ", the smallest that fails" : "", "\n",
                    results[i].text);
  }
  return page;
}

cli::Json Report::Json() const {
  cli::Json failures = cli::Json::array();
  for (const size_t i : Failures(*this)) {
    failures.push_back(
        {{"case", FileName(i)},
         {"kind", kVerdictNames[static_cast<int>(results[i].verdict)]},
         {"text", results[i].text}});
  }
  return {{"program", cli::FileNameJson(program)},
          {"cases", cases.size()},
          {"right", CountOf(Verdict::kRight)},
          {"unmarked", CountOf(Verdict::kUnmarked)},
          {"causes", causes},
          {"failures", failures}};
}

std::string Report::CsvHeader() const {
  std::string header = "program,right,cases,unmarked";
  for (const Topic& topic : Topics(*this))
    absl::StrAppend(&header, ",", topic.name);
  return header + ",causes,feedback\n";
}

std::string Report::CsvRow(const std::string& page_name) const {
  // A spreadsheet runs "=x" even in quotes, and "./=x" is the same file.
  const bool formula = HasAnyOf(Trimmed(program).substr(0, 1), "=+-@");
  std::string row = absl::StrCat(CsvField((formula ? "./" : "") + program), ",",
                                 CountOf(Verdict::kRight), ",", cases.size(),
                                 ",", CountOf(Verdict::kUnmarked));
  for (const Topic& topic : Topics(*this))
    absl::StrAppend(&row, ",", topic.right);
  return absl::StrCat(row, ",", CsvField(absl::StrJoin(causes, ". ")), ",",
                      CsvField(page_name), "\n");
}

}  // namespace qubic::mark

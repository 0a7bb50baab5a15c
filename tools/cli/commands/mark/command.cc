// qubic mark: runs students' programs on the cases of an exercise.
#include "tools/cli/command.h"

#include <algorithm>
#include <filesystem>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/formats/characters.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/commands/mark/causes.h"
#include "tools/cli/commands/mark/report.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/progress.h"

namespace qubic::mark {
namespace {

constexpr int kTimeoutsInARow = 3;

// The first case that counts as a timeout without being run, or else the end.
size_t GivenUpAt(const std::vector<Result>& results) {
  size_t next = 0;
  for (int in_a_row = 0; in_a_row < kTimeoutsInARow && next < results.size();)
    in_a_row = results[next++].verdict == Verdict::kTimeout ? in_a_row + 1 : 0;
  return next;
}

// The number keeps apart those whose names end alike, as in ann/main.py.
std::string PageName(size_t number, const std::string& program) {
  constexpr size_t kLongest = 100;
  std::string name =
      program.substr(std::max(program.size(), kLongest) - kLongest);
  const bool is_text = cli::IsUtf8(name) && Printable(name) == name;
  for (char& c : name) {
    const bool beyond_ascii = (c & 0x80) != 0;
    if (beyond_ascii ? !is_text
                     : !absl::ascii_isalnum(c) && c != '.' && c != '-')
      c = '_';
  }
  return absl::StrFormat("feedback/%02d-%s.txt", number, name);
}

class Mark : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("EXERCISE", exercise_, "What the programs do")
        ->required()
        ->check(CLI::IsMember({"queries", "replay"}));
    app.add_option("PROGRAM", programs_,
                   "One submission each, a file or a folder")
        ->required();
    app.add_option("--run", template_,
                   "How to run one (default: '{program} {file} {query}', "
                   "without {query} for replay)")
        ->type_name("TEMPLATE");
    app.add_option("--timeout", seconds_, "The time for one case")
        ->type_name("SECONDS")
        ->transform(cli::Decimal(0.001, 1e6));
    app.add_option("--seed", seed_, "Other cases, with the same coverage")
        ->transform(cli::Whole());
    app.add_option("--concurrency", concurrency_,
                   "Runs at a time (default: one for each core)")
        ->transform(cli::Whole(1, 1024));
    app.add_option("--out", folder_,
                   "Write marks.csv, the feedback and the cases there")
        ->type_name("FOLDER");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    const bool queries = exercise_ == "queries";
    words_ =
        ParseTemplate(template_.value_or(queries ? "{program} {file} {query}"
                                                 : "{program} {file}"),
                      queries, programs_.size() > 1);
    cli::RefuseIf(folder_ == "", "--out needs a folder");
    cli::RefuseIf(std::ranges::count(programs_, "") > 0,
                  "a PROGRAM has an empty name");
    cases_ = queries ? QueryCases(seed_) : ReplayCases(seed_);
    for (const std::string& program : programs_) {
      reports_.push_back({program, cases_, std::vector<Result>(cases_.size())});
      paths_.push_back(std::filesystem::absolute(program).string());
    }
    if (folder_) WriteCases(*folder_);

    RunAll();
    while (printed_ < reports_.size()) PrintNext();
    if (folder_) status_.Update(WriteMarks(*folder_));
    cli::OrFail(status_);
    if (cli::Interrupted()) return cli::kExitInterrupted;
    return all_right_ ? cli::kExitDone : cli::kExitFailed;
  }

  void RunAll() {
    os::SurviveBrokenPipes();
    const std::atomic<bool>& stop = cli::CatchInterrupt();
    const cli::Progress progress([this] {
      const std::lock_guard lock(mutex_);
      return absl::StrCat(printed_, " of ", reports_.size(),
                          " programs marked, ", next_, " of ",
                          reports_.size() * cases_.size(), " runs begun");
    });
    std::vector<std::future<void>> workers(
        concurrency_.value_or(os::UsableCores()));
    for (auto& worker : workers) worker = StartThread([&] { Work(stop); });
    for (auto& worker : workers) worker.get();
  }

  void Work(const std::atomic<bool>& stop) {
    std::unique_lock lock(mutex_);
    while (next_ < reports_.size() * cases_.size() && status_.ok() && !stop) {
      const size_t program = next_ / cases_.size();
      const size_t index = next_++ % cases_.size();
      std::vector<Result>& results = reports_[program].results;
      if (index >= GivenUpAt(results)) continue;
      lock.unlock();
      const auto run = RunCase(words_, paths_[program], cases_[index],
                               FileName(index), seconds_, stop);
      Result result = run.ok() ? Judge(cases_[index], *run) : Result();
      lock.lock();
      status_.Update(run.status());
      results[index] = std::move(result);
      // Also those that ran meanwhile, so that --concurrency changes no mark.
      std::fill(results.begin() + GivenUpAt(results), results.end(),
                Result{Verdict::kTimeout, {}, std::string(kNotRun)});
      while (printed_ < reports_.size() &&
             reports_[printed_].CountOf(Verdict::kUnmarked) == 0)
        PrintNext();
    }
  }

  void PrintNext() {
    Report& report = reports_[printed_++];
    report.causes = Causes(cases_, report.results);
    all_right_ &= report.CountOf(Verdict::kRight) == std::ssize(cases_);
    if (json_) {
      cli::PrintJson(report.Json());
    } else if (folder_ && reports_.size() > 1) {
      cli::Print(report.Page(/*examples=*/0));
    } else {
      cli::Print((printed_ > 1 ? "\n" : "") + report.Page(/*examples=*/1));
    }
  }

  void WriteCases(const std::string& folder) const {
    cli::OrFail(cli::MakeEmptyFolder(folder));
    cli::OrFail(cli::MakeFolders(folder + "/cases"));
    cli::OrFail(cli::MakeFolders(folder + "/feedback"));
    for (size_t i = 0; i < cases_.size(); ++i) {
      cli::OrFail(cli::ReplaceFile(absl::StrCat(folder, "/cases/", FileName(i)),
                                   cases_[i].text, i + 1 == cases_.size()));
    }
  }

  absl::Status WriteMarks(const std::string& folder) const {
    absl::Status status;
    std::string marks = reports_[0].CsvHeader();
    for (size_t i = 0; i < reports_.size(); ++i) {
      const std::string name = PageName(i + 1, programs_[i]);
      marks += reports_[i].CsvRow(name);
      status.Update(cli::ReplaceFile(absl::StrCat(folder, "/", name),
                                     reports_[i].Page(cases_.size())));
    }
    status.Update(cli::ReplaceFile(folder + "/marks.csv", marks));
    return status;
  }

  std::string exercise_;
  std::vector<std::string> programs_;
  std::optional<std::string> template_;
  double seconds_ = 10;
  uint64_t seed_ = 1;
  std::optional<int> concurrency_;
  std::optional<std::string> folder_;
  bool json_ = false;

  std::vector<std::string> words_;
  std::vector<std::string> paths_;  // Of the programs, absolute.
  std::vector<Case> cases_;

  std::mutex mutex_;  // For the rest.
  std::vector<Report> reports_;
  size_t next_ = 0;  // Of all runs, program by program.
  size_t printed_ = 0;
  bool all_right_ = true;
  absl::Status status_;
};

const cli::Registration kMark(
    {.name = "mark",
     .summary = "Mark programs against an exercise",
     .details =
         "Runs each program on cases that cover the rules, and explains its\n"
         "smallest failure. The exit status is 0 only if all are right.\n"
         "\n"
         "  queries  star the cells of a board that answer win, block or "
         "force\n"
         "  replay   play a list of moves, and print the last cube\n"
         "\n"
         "No shell reads --run. The programs run in a scratch folder, but "
         "with\n"
         "your rights: mark strangers' code in a container.",
     .example = "qubic mark queries ./mine\n"
                "qubic mark queries class/*.py --run 'python3 {program} "
                "{query} {file}' --out marks\n"
                "qubic mark replay class/* --run 'java -cp {program} Replay "
                "{file}' --out marks"},
    cli::Make<Mark>);

}  // namespace
}  // namespace qubic::mark

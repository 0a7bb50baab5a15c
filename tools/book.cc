// qubic book: computes the winning strategy that is built into the program.
#include "search/book.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "engine/position_list.h"
#include "search/book_builder.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic {
namespace {

class MakeBook : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("--out FILE", &out_, "Where to write the book").Required();
    options
        .Add("--effort N", &effort_,
             "More takes longer, and gives a smaller book")
        .Range(0.01, 1e6);
    options.Add("--also FILE", &also_,
                "Further won positions to cover, in one-line notation");
    options.Add("--also-effort N", &also_effort_, "The effort for those")
        .Range(0.01, 1e6);
    options.Add("--explore N", &explore_,
                "Give up on a position after exploring this many");
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    std::vector<ListedPosition> starts = {{}};
    if (also_) {
      const auto more = ReadPositionList(*also_);
      if (!more.ok()) return cli::Fail(more.status());
      starts.insert(starts.end(), more->begin(), more->end());
    }
    BookBuilder builder;
    const cli::Stopwatch stopwatch;
    const cli::Progress progress([&] {
      return "Exploring: " +
             cli::Effort(builder.explored(), stopwatch.seconds());
    });
    for (const ListedPosition& start : starts) {
      const int size_before = builder.size();
      const absl::Status status = builder.Add(
          start.position, &start == starts.data() ? effort_ : also_effort_,
          {.nodes = explore_, .stop = &cli::CatchInterrupt()});
      if (cli::Interrupted()) return cli::kExitInterrupted;
      if (!status.ok()) {
        cli::Warn(absl::StrCat(ToNotation(start.position), " is left out: ",
                               std::string(status.message())));
        exit_status_ = cli::kExitFailed;
        continue;
      }
      // After each position, so that a later one cannot lose this work.
      const absl::Status written =
          cli::WriteFileAtomically(out_, Book::Text(builder.Moves()));
      if (!written.ok()) return cli::Fail(written);
      Report(start.position, builder.size() - size_before, stopwatch.seconds());
    }
    return exit_status_;
  }

  void Report(const Position& start, int added, double seconds) const {
    if (json_) {
      cli::PrintJson(cli::Json::Object({{"position", ToNotation(start)},
                                        {"added", added},
                                        {"seconds", seconds}}));
    } else {
      cli::PrintLine(absl::StrCat(ToNotation(start), "\t", added));
    }
  }

  std::string out_;
  double effort_ = 8;
  std::optional<std::string> also_;
  double also_effort_ = 8;
  uint64_t explore_ = 5'000'000;
  bool json_ = false;
  int exit_status_ = cli::kExitDone;
};

const cli::Registration kBook(
    {.name = "book",
     .summary = "Compute a small winning strategy from the empty board",
     .details = "Prints each starting position with the number of strategic "
                "positions\n"
                "that it added. A build embeds positions/book.txt.",
     .example = "qubic book --out book.txt"},
    cli::Make<MakeBook>);

}  // namespace
}  // namespace qubic

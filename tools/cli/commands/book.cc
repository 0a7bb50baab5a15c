// qubic book: computes the winning strategy that is built into the program.
#include "search/book.h"

#include "absl/strings/str_cat.h"
#include "engine/lines.h"
#include "engine/notation.h"
#include "search/training/book_builder.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic {
namespace {

class MakeBook : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("--out", out_, "Where to write the book")
        ->type_name("FILE")
        ->required();
    app.add_option("--rounds", rounds_,
                   "Rounds of making the strategy smaller; 0 is quickest")
        ->transform(cli::Whole(0, 1000));
    app.add_flag("--weak-start", weak_start_,
                 "Also cover a first move on one of the 48 weak cells");
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::OrFail(cli::CheckOutput(out_));
    const cli::Progress progress([&] {
      return "Exploring: " +
             cli::Effort(builder_.steps(), stopwatch_.seconds());
    });
    const int exit_status = Cover(Position(), rounds_);
    if (exit_status != cli::kExitDone || !weak_start_) return exit_status;
    return Cover(Position().After(First(~kStrongCells)), 0);
  }

  // Ctrl-C while a strategy is being made smaller still writes it.
  int Cover(const Position& start, int rounds) {
    const int size_before = builder_.size();
    const absl::Status status =
        builder_.Add(start, rounds, {.stop = &cli::CatchInterrupt()});
    if (!status.ok() && cli::Interrupted()) return cli::kExitInterrupted;
    cli::OrFail(status);
    cli::OrFail(cli::WriteFileAtomically(out_, Book::Text(builder_.Moves())));
    const int added = builder_.size() - size_before;
    if (out_ != "-") {
      cli::PrintResult(json_,
                       {{"position", ToNotation(start)},
                        {"added", added},
                        {"seconds", stopwatch_.seconds()}},
                       absl::StrCat(ToNotation(start), "\t", added));
    }
    return cli::Interrupted() ? cli::kExitInterrupted : cli::kExitDone;
  }

  std::string out_;
  int rounds_ = 3;
  bool weak_start_ = false;
  bool json_ = false;
  BookBuilder builder_;
  cli::Stopwatch stopwatch_;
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

// qubic solve: the exact value of each position in a stream.
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/game.h"
#include "engine/input_file.h"
#include "engine/position_list.h"
#include "search/move_solver.h"
#include "search/solver.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"
#include "tools/cli/solving.h"

namespace qubic {
namespace {

using cli::Json;

// The rows of one-line notation, with W, D, L or ? on each legal move.
std::string RowsOfValues(const Position& position, const MoveSolver& moves) {
  std::string rows = ToNotation(position);
  for (const Cell move : CellsOf(position.legal_moves())) {
    const ValueRange value = moves.value(move);
    rows[(kSide * kSide + 1) * RowOf(move) + kSide * LayerOf(move) +
         ColumnOf(move)] =
        value.settled() ? absl::ascii_toupper(*ValueName(value)) : '?';
  }
  return rows.substr(0, rows.find(' '));
}

Json ListOfValues(const Position& position, const MoveSolver& moves) {
  Json list = Json::Array();
  for (const Cell move : CellsOf(position.legal_moves())) {
    Json json = Json::Object({{"move", CellName(move)}});
    json.Merge(cli::ValueJson(moves.value(move)));
    list.Append(json);
  }
  return list;
}

class Solve : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("FILE", &file_,
                "Positions in one-line notation, one a line (default: stdin)");
    options.Add("--fen TEXT", &fen_, "One position, in place of the file");
    flags_.Declare(options, "Time limit for each position (default: none)");
    options
        .Add("--nodes N", &nodes_,
             "Node limit for each position, on one thread, so that results "
             "repeat")
        .Range(1, 1e18);
    options.Add("--moves", &every_move_, "Also find the value of every move");
    cli::DeclareLenient(options, &lenient_);
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    if (file_ && fen_) return cli::UsageError("give a file or --fen, not both");
    if (nodes_) flags_.threads = 1;
    absl::StatusOr<std::unique_ptr<Solver>> solver = NewSolver(flags_);
    if (!solver.ok()) return cli::Fail(solver.status());
    solver_ = *std::move(solver);
    cli::CatchInterrupt();
    const absl::Status status = SolveAll();
    if (cli::Interrupted()) return cli::kExitInterrupted;
    return status.ok() ? exit_status_ : cli::Fail(status);
  }

  absl::Status SolveAll() {
    const cli::Progress progress([this] { return DescribeProgress(); });
    if (fen_) {
      source_ = "<fen>";
      if (Words(WithoutComment(*fen_)).empty()) {
        return ErrorAt({source_}, "the position is missing");
      }
      Take({1, *fen_, false});
      return absl::OkStatus();
    }
    source_ = SourceName(file_.value_or("-"));
    return ForEachLine(file_.value_or("-"), [this](const TextLine& line) {
      return Take(line) && !cli::Interrupted();
    });
  }

  // These return whether anyone still reads the results.
  bool Take(const TextLine& line) {
    const Place place{source_, line.number, 1};
    const auto listed =
        ParseListLine(line, source_, cli::NearMissesFor(lenient_));
    if (!listed.ok()) return Refuse(line, listed.status());
    if (!listed->has_value()) return true;
    const Position& position = (*listed)->position;
    if (const absl::Status status = CheckHasResult(position); !status.ok()) {
      return Refuse(line, ErrorAt(place, std::string(status.message())));
    }
    if (const std::optional<std::string> cause = UnreachableCounts(position)) {
      cli::Warn({place, *cause});
    }
    return Answer(position, place);
  }

  bool Refuse(const TextLine& line, const absl::Status& error) {
    if (std::exchange(exit_status_, cli::Fail(error)) == cli::kExitDone &&
        line.text.find('/') == std::string::npos &&
        (LooksLikeRow(line.text) || LooksLikeMove(line.text))) {
      cli::Note("For a board or a game file, use 'qubic analyze FILE solve'.");
    }
    if (!json_) return cli::PrintLine("error");
    return cli::PrintJson(Json::Object({{"line", line.number},
                                        {"value", "error"},
                                        {"error", ErrorText(error)}}));
  }

  bool Answer(const Position& position, const Place& place) {
    const cli::Stopwatch stopwatch;
    started_ = clock_.seconds();
    nodes_before_ = solver_->total_nodes();
    line_ = place.line;
    Budget budget = flags_.ToBudget();
    budget.nodes = nodes_.value_or(budget.nodes);
    solver_->Clear();
    std::optional<MoveSolver> moves;
    if (every_move_) moves.emplace(*solver_, position).Solve(budget);
    const Solution solution =
        moves ? moves->solution() : solver_->Solve(position, budget);
    const double seconds = stopwatch.seconds();
    line_ = 0;

    const ValueRange value = solution.value;
    if (cli::Interrupted() && !value.settled()) {
      cli::Warn({place, absl::StrCat("interrupted; the value is ",
                                     cli::ValueWords(value))});
    }
    std::optional<std::string> move;
    if (value.settled() && solution.move != kNoCell) {
      move = CellName(solution.move);
    }
    if (!json_) {
      return cli::Print(
          absl::StrFormat("%s\t%s\t%d\t%.6f%s\n", ValueName(value),
                          move.value_or("-"), solution.nodes, seconds,
                          moves ? '\t' + RowsOfValues(position, *moves) : ""));
    }
    Json json = Json::Object(
        {{"line", place.line}, {"position", ToNotation(position)}});
    json.Merge(cli::ValueJson(value));
    json.Merge(Json::Object(
        {{"move", move}, {"nodes", solution.nodes}, {"seconds", seconds}}));
    if (moves) json.Set("moves", ListOfValues(position, *moves));
    return cli::PrintJson(json);
  }

  std::string DescribeProgress() const {
    const int64_t line = line_;
    if (line == 0) return "";
    const uint64_t before = nodes_before_;
    return absl::StrCat("Solving line ", line, ": ",
                        cli::Effort(solver_->total_nodes() - before,
                                    clock_.seconds() - started_));
  }

  std::optional<std::string> file_;
  std::optional<std::string> fen_;
  cli::SearchFlags flags_;
  std::optional<uint64_t> nodes_;
  bool every_move_ = false;
  bool lenient_ = false;
  bool json_ = false;

  std::string source_;
  std::unique_ptr<Solver> solver_;
  int exit_status_ = cli::kExitDone;

  // For the progress display. The line is 0 while waiting for input.
  cli::Stopwatch clock_;
  std::atomic<int64_t> line_ = 0;
  std::atomic<double> started_ = 0;
  std::atomic<uint64_t> nodes_before_ = 0;
};

const cli::Registration kSolve(
    {.name = "solve",
     .summary = "Find the exact value of each position in a list",
     .details =
         "Prints a line for each position, with tabs between: win, draw, loss\n"
         "or unknown for the mover; a move that keeps that value, or -; "
         "nodes;\n"
         "seconds. A bad line prints 'error'. Comments (#) and further words "
         "on\n"
         "a line are skipped. With --moves a fifth column has the rows, with "
         "W, D,\n"
         "L or ? on each empty cell.",
     .example = "qubic solve positions/suites/end.txt --time 10"},
    cli::Make<Solve>);

}  // namespace
}  // namespace qubic

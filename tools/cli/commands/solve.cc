// qubic solve: the exact value of each position in a stream.
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/game.h"
#include "engine/position_list.h"
#include "search/batch_solver.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/json.h"
#include "tools/cli/position_input.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic {
namespace {

using cli::Json;

// The rows of one-line notation, with W, D, L or ? on each legal move.
std::string RowsOfValues(const SolvedPosition& solved) {
  const Position& position = solved.position;
  std::string rows = ToNotation(position);
  for (const Cell move : CellsOf(position.legal_moves())) {
    rows[(kSide * kSide + 1) * RowOf(move) + kSide * LayerOf(move) +
         ColumnOf(move)] = cli::ValueLetter(solved.moves[move]);
  }
  return rows.substr(0, rows.find(' '));
}

// "320 in 5, 023 in 3 to 7", for the moves that win or lose.
std::string ListOfDistances(const SolvedPosition& solved) {
  std::vector<std::string> texts;
  for (const Cell move : CellsOf(solved.position.legal_moves())) {
    const std::string text = DistanceText(solved.distances[move]);
    if (!text.empty()) texts.push_back(CellName(move) + " " + text);
  }
  return texts.empty() ? "-" : absl::StrJoin(texts, ", ");
}

Json ListOfValues(const SolvedPosition& solved, bool with_distances) {
  Json list = Json::array();
  for (const Cell move : CellsOf(solved.position.legal_moves())) {
    Json json = Json::object({{"move", CellName(move)}});
    json.update(cli::ValueJson(solved.moves[move], solved.distances[move],
                               with_distances));
    list.push_back(json);
  }
  return list;
}

class Solve : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("FILE", file_,
                   "A list of positions: plain, CSV or JSON (default: stdin)");
    app.add_option("--fen", fen_, "One position, in place of the file");
    flags_.Declare(app, "Time limit for each position (default: none)");
    flags_.DeclareNodes(app);
    app.add_flag("--moves", every_move_, "Also find the value of every move");
    flags_.DeclareDistance(app);
    app.add_flag("--with-position", with_position_,
                 "Print the position as the first column");
    cli::DeclareLenient(app, lenient_);
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::RefuseIf(file_ && fen_, "give a file or --fen, not both");
    batch_ = cli::OrFail(
        BatchSolver::Create({.workers = fen_ ? 1 : flags_.Workers(),
                             .solver = {.hash_bytes = flags_.hash_bytes(),
                                        .use_book = !flags_.no_book},
                             .every_move = every_move_,
                             .time = flags_.ToDuration(),
                             .nodes = flags_.nodes.value_or(Budget().nodes),
                             .stop = &cli::CatchInterrupt(),
                             .distance = flags_.distance,
                             .shared_threads = flags_.SharedThreads()}));
    const cli::Progress progress([this] { return DescribeProgress(); });
    absl::Status status = ReadAll();
    status.Update(batch_->Finish());
    cli::WarnOfRefusedThreads();
    if (cli::Interrupted()) return cli::kExitInterrupted;
    if (like_position_file_ && taken_ == 0 && !fen_)
      cli::Note("For a board or a game file, use 'qubic analyze FILE solve'.");
    return status.ok() ? exit_status_ : cli::Fail(status);
  }

  absl::Status ReadAll() {
    const ListReading reading{
        [this](const ListEntry& entry) {
          return Take(entry) && !cli::Interrupted();
        },
        [this](const Warning& warning) { AddWarning(warning); },
        cli::NearMissesFor(lenient_)};
    if (!fen_) return ReadList(file_.value_or("-"), reading);
    ParseList(*fen_, "<fen>", reading);
    return any_entry_ ? absl::OkStatus()
                      : ErrorAt({"<fen>"}, "the position is missing");
  }

  // Messages wait their turn among the answers.
  void AddWarning(const Warning& warning) {
    if (fen_ && warning.place.line == 0) return;  // That is an error here.
    batch_->AddStep([warning] {
      cli::Warn(warning);
      return true;
    });
  }

  // These return whether anyone still reads the results.
  bool Take(const ListEntry& entry) {
    any_entry_ = true;
    const Place& place = entry.place;
    if (!entry.listed.ok()) return AddError(place, entry.listed.status());
    const Position& position = entry.listed->position;
    if (const absl::Status status = CheckHasResult(position); !status.ok())
      return AddError(place, cli::WithPlace(place, status));
    ++taken_;
    return batch_->Add(position, [this, place](const SolvedPosition& solved) {
      ++answered_;
      return Answer(solved, place);
    });
  }

  bool AddError(const Place& place, const absl::Status& error) {
    like_position_file_ |=
        absl::StrContains(error.message(), "has no position");
    return batch_->AddStep([this, line = place.line, error] {
      exit_status_ = cli::Fail(error);
      return cli::PrintResult(
          json_,
          {{"line", line}, {"value", "error"}, {"error", ErrorText(error)}},
          with_position_ ? "-\terror" : "error");
    });
  }

  bool Answer(const SolvedPosition& solved, const Place& place) const {
    const Solution& solution = solved.solution;
    const ValueRange value = solution.value;
    if (cli::Interrupted() && !value.settled())
      cli::Warn({place, "interrupted; the value is " + cli::ValueWords(value)});
    std::optional<std::string> move;
    if (value.settled() && solution.move != kNoCell)
      move = CellName(solution.move);
    if (!json_) {
      return cli::Print(absl::StrFormat(
          "%s%s\t%s\t%d\t%.6f%s\n",
          with_position_ ? ToNotation(solved.position) + '\t' : "",
          ValueName(value), move.value_or("-"), solution.nodes, solved.seconds,
          FurtherColumns(solved)));
    }
    Json json = Json::object(
        {{"line", place.line}, {"position", ToNotation(solved.position)}});
    json.update(cli::ValueJson(value, solution.distance, flags_.distance));
    json.update(Json::object({{"move", move},
                              {"nodes", solution.nodes},
                              {"seconds", solved.seconds}}));
    if (every_move_) json["moves"] = ListOfValues(solved, flags_.distance);
    return cli::PrintJson(json);
  }

  std::string FurtherColumns(const SolvedPosition& solved) const {
    std::string columns = every_move_ ? '\t' + RowsOfValues(solved) : "";
    if (!flags_.distance) return columns;
    const std::string length = DistanceText(solved.solution.distance);
    absl::StrAppend(&columns, "\t", length.empty() ? "-" : length);
    return every_move_ ? columns + '\t' + ListOfDistances(solved) : columns;
  }

  std::string DescribeProgress() const {
    const int64_t answered = answered_;
    if (answered == taken_) return "";  // It waits for input.
    return absl::StrCat("Solving position ", answered + 1, "; so far ",
                        cli::Effort(batch_->total_nodes(), clock_.seconds()));
  }

  std::optional<std::string> file_;
  std::optional<std::string> fen_;
  cli::SearchFlags flags_;
  bool every_move_ = false;
  bool with_position_ = false;
  bool lenient_ = false;
  bool json_ = false;

  bool any_entry_ = false;
  bool like_position_file_ = false;  // A line had nothing like a position.
  int exit_status_ = cli::kExitDone;

  // For the progress display.
  cli::Stopwatch clock_;
  std::atomic<int64_t> taken_ = 0;
  std::atomic<int64_t> answered_ = 0;

  std::unique_ptr<BatchSolver> batch_;  // Last, as its threads use the rest.
};

const cli::Registration kSolve(
    {.name = "solve",
     .summary = "Find the exact value of each position in a list",
     .details =
         "Prints a line for each position, with tabs between: win, draw, loss\n"
         "or unknown for the mover; a move that keeps that value, or -; "
         "nodes;\n"
         "seconds. A bad line prints 'error'. Comments (#) and labels are\n"
         "skipped, and 'moves 000 111' after a position is played.\n"
         "\n"
         "With --moves a fifth column has the rows, with W, D, L or ? on\n"
         "each empty cell. --distance adds a column such as 'in 7', or\n"
         "'in 7 to 11' if only bounds are proven. The move and the nodes of a\n"
         "hard position repeat only with --nodes or --threads 1.",
     .example = "qubic solve positions/suites/end.txt --time 10"},
    cli::Make<Solve>);

}  // namespace
}  // namespace qubic

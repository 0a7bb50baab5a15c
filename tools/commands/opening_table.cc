// qubic opening-table: makes positions/opening-table.txt.
#include "search/opening_table.h"

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "search/training/first_positions.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/solving.h"
#include "tools/verify/checker.h"

namespace qubic {
namespace {

using TableEntries = std::vector<OpeningTable::Entry>;

// Solves `position`, and has the checker confirm the value and the move.
absl::StatusOr<OpeningTable::Entry> CheckedEntry(Solver& solver,
                                                 const Position& position) {
  solver.Clear();
  const Solution solution =
      solver.Solve(position, {.stop = &cli::CatchInterrupt()});
  if (!solution.value.settled()) return absl::CancelledError("interrupted");
  const auto proof =
      CertifyUntilInterrupted(solver, {position, solution.value});
  if (!proof.ok()) return proof.status();
  std::istringstream stream(*proof);
  const std::string flaw =
      qubic_verify::Check(stream, ToNotation(position)).flaw;
  if (!flaw.empty()) {
    return absl::InternalError("the proof of " + ToNotation(position) +
                               " does not pass: " + flaw);
  }
  // Unless the mover is lost, the proof begins with his move.
  const Value value = solution.value.at_least;
  return OpeningTable::Entry{
      position, value,
      value == Value::kLoss ? solution.move : (*proof)[proof->find('\n') + 1]};
}

// Adds the positions one move before `plies`, each with its best move.
void AddParents(int plies, TableEntries& entries) {
  const std::string text = OpeningTable::Text(entries);
  const OpeningTable children = OpeningTable::Open(text).value();
  for (const Position& position : PositionsAfter(plies - 1)) {
    // Among equals, a cell on more lines is the more natural move.
    const auto merit = [&](Cell move) {
      return std::pair(-children.Find(position.After(move)).value().value,
                       Contains(kStrongCells, move));
    };
    Cell best = First(position.empty());
    for (const Cell move : CellsOf(position.empty())) {
      if (merit(move) > merit(best)) best = move;
    }
    entries.push_back({position, merit(best).first, best});
  }
}

class MakeOpeningTable : public cli::Command {
  static constexpr int kParts = 500;

  void Declare(cli::Options& options) override {
    options.Add("--dir FOLDER", &folder_, "Where finished parts are kept")
        .Required();
    options.Add("--part N", &part_, "Solve only this part, from 1 to 500")
        .Range(1, kParts);
    options.Add("--out FILE", &out_,
                "Solve the missing parts, and write the table");
    options.Add("--plies N", &plies_, "How many moves it covers").Range(1, 5);
    options.Add("--hash MB", &flags_.hash_megabytes, "Memory for tables")
        .Range(1, kMaxHashMegabytes);
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    if (part_.has_value() == out_.has_value())
      return cli::UsageError("give either --part or --out");
    absl::Status status = cli::MakeFolders(folder_);
    if (status.ok() && out_) status = cli::CheckOutput(*out_);
    if (!status.ok()) return cli::Fail(status);
    positions_ = PositionsAfter(plies_);
    for (int part = part_.value_or(1); part <= part_.value_or(kParts); ++part) {
      cli::ShowProgress(absl::StrFormat("Part %d of %d", part, kParts));
      status = AddPart(part);
      if (cli::Interrupted()) return cli::kExitInterrupted;
      if (!status.ok()) return cli::Fail(status);
    }
    if (!out_) return cli::kExitDone;
    for (int plies = plies_; plies > 1; --plies) AddParents(plies, entries_);
    status = cli::WriteFileAtomically(*out_, OpeningTable::Text(entries_));
    if (!status.ok()) return cli::Fail(status);
    for (int plies = 1; plies <= plies_ && out_ != "-"; ++plies) Report(plies);
    return cli::kExitDone;
  }

  // A part is itself a table. What it lacks is solved, and then it is written.
  absl::Status AddPart(int part) {
    const std::string path =
        absl::StrFormat("%s/%d-%03d.txt", folder_, plies_, part);
    if (out_ && cli::IsSameFile(*out_, path))
      return ErrorAt({*out_}, "this is a part, and not a place for the table");
    const std::string stored = ReadFile(path).value_or("");
    const std::optional<OpeningTable> known = OpeningTable::Open(stored);
    std::unique_ptr<Solver> solver;
    TableEntries entries;
    for (size_t i = part - 1; i < positions_.size(); i += kParts) {
      if (const auto entry =
              known ? known->Find(positions_[i]) : std::nullopt) {
        entries.push_back(*entry);
        continue;
      }
      if (!solver) {
        if (absl::Status usable = cli::CheckReplaceable(path); !usable.ok())
          return usable;
        auto made = NewSolver(flags_, /*for_proofs=*/true);
        if (!made.ok()) return made.status();
        solver = *std::move(made);
      }
      const auto entry = CheckedEntry(*solver, positions_[i]);
      if (!entry.ok()) return entry.status();
      entries.push_back(*entry);
    }
    entries_.insert(entries_.end(), entries.begin(), entries.end());
    return solver ? cli::ReplaceFile(path, OpeningTable::Text(entries))
                  : absl::OkStatus();
  }

  void Report(int plies) const {
    const auto count = [&](Value for_x) {
      return static_cast<int>(std::ranges::count_if(
          entries_, [&](const OpeningTable::Entry& entry) {
            return Count(~entry.position.empty()) == plies &&
                   entry.value == (plies % 2 == 0 ? for_x : -for_x);
          }));
    };
    const int x_wins = count(Value::kWin);
    const int draws = count(Value::kDraw);
    const int o_wins = count(Value::kLoss);
    if (json_) {
      cli::PrintJson(cli::Json::Object({{"plies", plies},
                                        {"x_wins", x_wins},
                                        {"draws", draws},
                                        {"o_wins", o_wins}}));
    } else {
      cli::Print(
          absl::StrFormat("After move %d: %d X wins, %d draws, %d O wins\n",
                          plies, x_wins, draws, o_wins));
    }
  }

  std::string folder_;
  std::optional<int> part_;
  std::optional<std::string> out_;
  int plies_ = 4;
  cli::SearchFlags flags_;
  bool json_ = false;

  std::vector<Position> positions_;
  TableEntries entries_;
};

const cli::Registration kOpeningTable(
    {.name = "opening-table",
     .summary = "Prove the value of every position of the first moves",
     .details = "For developers. Parts may run at once, and a finished part is "
                "never run\n"
                "again. A build embeds positions/opening-table.txt.",
     .example = "seq 500 | parallel qubic opening-table --dir parts --part\n"
                "qubic opening-table --dir parts --out opening-table.txt"},
    cli::Make<MakeOpeningTable>);

}  // namespace
}  // namespace qubic

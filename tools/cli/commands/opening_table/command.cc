// qubic opening-table: makes positions/opening-table.txt.
#include "tools/cli/command.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/input_file.h"
#include "engine/lines.h"
#include "engine/notation.h"
#include "search/opening_table.h"
#include "search/openings/first_positions.h"
#include "tools/cli/commands/opening_table/entries.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/json.h"
#include "tools/cli/progress.h"
#include "tools/cli/searching.h"

namespace qubic::opening_table {
namespace {

constexpr int kParts = 500;
constexpr int kMainLinePlies = OpeningTable::kMostMarks;
// The longest main lines are too many to build in, so they leave out what a
// search finds within this many nodes.
constexpr uint64_t kNodesNotWorthAnEntry = 10'000;

// Positions that are solved each on its own, dealt out to the parts in turn.
struct Stage {
  std::string name;
  std::vector<Position> positions;
  // Earlier positions follow from these, so each must have its value.
  bool needs_every_value;
  uint64_t least_nodes = 0;  // An easier position gets no entry.
};

Stage EveryPositionAfter(int plies) {
  return {std::to_string(plies), PositionsAfter(plies), true};
}

Stage MainLinesOf(int plies) {
  return {std::to_string(plies) + "-main", PositionsAfter(plies, kStrongCells),
          false, plies == kMainLinePlies ? kNodesNotWorthAnEntry : 0};
}

Solution LookUpIn(const std::string& text, const Position& position) {
  const std::optional<OpeningTable> table = OpeningTable::Open(text);
  return table ? table->LookUp(position) : Solution{};
}

class MakeOpeningTable : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("--dir", folder_, "Where the parts are kept")
        ->type_name("FOLDER")
        ->required();
    app.add_option("--part", part_, "Solve only this part, from 1 to 500")
        ->transform(cli::Whole(1, kParts));
    app.add_option("--out", out_, "Solve what is missing, and write the table")
        ->type_name("FILE");
    app.add_flag("--so-far", so_far_, "With --out, solve nothing more");
    app.add_option("--from", from_, "A table to go on from")->type_name("FILE");
    app.add_option("--plies", plies_, "How many moves it covers")
        ->transform(cli::Whole(1, 5));
    app.add_flag("--main-lines", main_lines_,
                 "Also cover each move after four to six on strong cells");
    flags_.threads = "1";  // So that the table repeats.
    flags_.DeclareDistance(app);
    app.add_option(
           "--nodes", nodes_,
           "Node limit for each distance, and each value of a main line")
        ->transform(cli::Whole(1, INT64_MAX));
    app.add_option("--hash", flags_.hash_megabytes, "Memory for tables")
        ->type_name("MB")
        ->transform(cli::Whole(1, kMaxHashMegabytes));
    cli::DeclareJson(app, json_);
  }

  int Run() override {
    cli::RefuseIf(part_.has_value() == out_.has_value(),
                  "give either --part or --out");
    cli::RefuseIf(so_far_ && !out_, "--so-far needs --out");
    Prepare();
    for (const Stage& stage : stages_) {
      if (!so_far_) SolveMissing(stage);
    }
    if (cli::Interrupted()) return cli::kExitInterrupted;
    if (out_) WriteTable(*out_);
    return cli::kExitDone;
  }

  int most_plies() const { return main_lines_ ? kMainLinePlies : plies_; }

  void Prepare() {
    if (from_) earlier_table_ = cli::OrFail(ReadFile(*from_));
    if (from_ && !OpeningTable::Open(earlier_table_)) {
      cli::FailAt(
          {*from_, 1, 1},
          "expected the line \"# qubic-opening-table 2\", or 1, ended by LF");
    }
    stages_ = {EveryPositionAfter(plies_)};
    for (int plies = std::max(plies_ + 1, 5); plies <= most_plies(); ++plies)
      stages_.push_back(MainLinesOf(plies));
    cli::OrFail(cli::MakeFolders(folder_));
    if (!out_) return;
    for (const Stage& stage : stages_) {
      for (size_t part = 0; part < kParts; ++part) {
        if (cli::IsSameFile(*out_, PartPath(stage, part)))
          cli::FailAt({*out_}, "this is a part, and not a place for the table");
      }
    }
    cli::OrFail(cli::CheckOutput(*out_));
  }

  std::string PartPath(const Stage& stage, size_t index) const {
    return absl::StrFormat("%s/%s-%03d.txt", folder_, stage.name,
                           index % kParts + 1);
  }

  // A part is itself a table. One that is damaged counts as empty.
  std::string ReadPart(const Stage& stage, size_t index) const {
    return ReadFile(PartPath(stage, index)).value_or("");
  }

  // Positions with fewer marks on weak cells come first, as games meet them
  // more often. The last mover's count least, so that parents are finished
  // early.
  void SolveMissing(const Stage& stage) {
    std::vector<size_t> order;
    for (size_t i = part_.value_or(1) - 1; i < stage.positions.size();
         i += part_ ? kParts : 1)
      order.push_back(i);
    std::ranges::stable_sort(order, {}, [&](size_t index) {
      const Position& position = stage.positions[index];
      return std::pair(Count(position.own() & ~kStrongCells),
                       Count(position.other() & ~kStrongCells));
    });
    for (size_t done = 0; done < order.size() && !cli::Interrupted(); ++done) {
      const Position& position = stage.positions[order[done]];
      const Solution in_part = LookUpIn(ReadPart(stage, order[done]), position);
      const Solution known =
          Combined(in_part, LookUpIn(earlier_table_, position));
      // Bounds in a part show that this folder's run has met the node limit.
      const bool lacks_distance = flags_.distance && known.value.decisive() &&
                                  !known.distance.exact() &&
                                  in_part.distance == Distance{};
      if (known.value.settled() && !lacks_distance) continue;
      cli::ShowProgress(absl::StrFormat("Stage %s: position %d of %d",
                                        stage.name, done + 1, order.size()));
      SolveAndStore(stage, order[done], known);
    }
  }

  void SolveAndStore(const Stage& stage, size_t index, const Solution& known) {
    const std::string path = PartPath(stage, index);
    cli::OrFail(cli::CheckReplaceable(path));
    if (!solver_) solver_ = cli::OrFail(flags_.NewSolver(/*for_proofs=*/true));
    const Position& position = stage.positions[index];
    const Budget endless{.stop = &cli::CatchInterrupt()};
    const Budget limited = endless.AtMost(nodes_);
    solver_->Clear();
    const uint64_t nodes_before = solver_->total_nodes();
    Solution found = known;
    if (!known.value.settled())
      found =
          solver_->Solve(position, stage.needs_every_value ? endless : limited);
    if (flags_.distance) found = solver_->Narrow(position, found, limited);
    const bool too_easy =
        !known.value.settled() &&
        solver_->total_nodes() - nodes_before < stage.least_nodes;
    if (cli::Interrupted() || !found.value.settled() || too_easy) return;
    const auto checked = Checked(*solver_, position, found, known);
    if (!checked.ok() && cli::Interrupted()) return;
    cli::OrFail(checked.status());

    const std::string part = ReadPart(stage, index);
    Entries entries;
    for (size_t i = index % kParts; i < stage.positions.size(); i += kParts) {
      const Solution entry =
          i == index ? *checked : LookUpIn(part, stage.positions[i]);
      if (entry.value.settled())
        entries.emplace_back(stage.positions[i], entry);
    }
    cli::OrFail(cli::ReplaceFile(path, OpeningTable::TextOfSolutions(entries)));
  }

  // Adds what is known of each position, also from its `children` if given.
  void Collect(const Stage& stage, const std::optional<OpeningTable>& children,
               Entries& entries) const {
    for (size_t first = 0; first < kParts; ++first) {
      const std::string part = ReadPart(stage, first);
      for (size_t i = first; i < stage.positions.size(); i += kParts) {
        const Position& position = stage.positions[i];
        Solution known =
            children ? FromChildren(position, *children) : Solution{};
        known = Combined(Combined(known, LookUpIn(part, position)),
                         LookUpIn(earlier_table_, position));
        if (known.value.at_least > known.value.at_most ||
            known.distance.Below(known.distance)) {
          cli::FailAt({folder_},
                      "the stored results contradict each other about " +
                          ToNotation(position));
        }
        if (known.value.settled()) entries.emplace_back(position, known);
      }
    }
  }

  void WriteTable(const std::string& path) const {
    Entries entries;
    for (const Stage& stage : stages_) Collect(stage, std::nullopt, entries);
    for (int plies = plies_ - 1; plies >= 0; --plies) {
      const std::string children = OpeningTable::TextOfSolutions(entries);
      Collect(EveryPositionAfter(plies), OpeningTable::Open(children), entries);
    }
    if (from_ && cli::IsSameFile(path, *from_) && !KeepsEarlierTable(entries)) {
      cli::FailAt({path},
                  "cannot write: some of its entries would be lost; give the "
                  "--plies and --main-lines that made it");
    }
    cli::OrFail(
        cli::WriteFileAtomically(path, OpeningTable::TextOfSolutions(entries)));
    for (int plies = 1; plies <= most_plies() && path != "-"; ++plies)
      Report(plies, entries);
  }

  // A table has a heading, and then a line for each entry.
  bool KeepsEarlierTable(const Entries& entries) const {
    const auto kept = std::ranges::count_if(entries, [&](const auto& entry) {
      return LookUpIn(earlier_table_, entry.first).value.settled();
    });
    return 1 + kept >= std::ranges::count(earlier_table_, '\n');
  }

  void Report(int plies, const Entries& entries) const {
    int x_wins = 0;
    int draws = 0;
    int o_wins = 0;
    int exact = 0;
    for (const auto& [position, entry] : entries) {
      if (Count(~position.empty()) != plies) continue;
      const ValueRange for_x = plies % 2 == 0 ? entry.value : -entry.value;
      ++(for_x.Is(Value::kWin)    ? x_wins
         : for_x.Is(Value::kDraw) ? draws
                                  : o_wins);
      exact += entry.distance.exact() ? 1 : 0;
    }
    cli::Json json = {{"plies", plies},
                      {"x_wins", x_wins},
                      {"draws", draws},
                      {"o_wins", o_wins}};
    std::string line =
        absl::StrFormat("After move %d: %d X wins, %d draws, %d O wins", plies,
                        x_wins, draws, o_wins);
    if (flags_.distance) {
      json["exact_distances"] = exact;
      absl::StrAppendFormat(&line, "; %d exact distances", exact);
    }
    cli::PrintResult(json_, json, line);
  }

  std::string folder_;
  std::optional<int> part_;
  std::optional<std::string> out_;
  std::optional<std::string> from_;
  int plies_ = 4;
  uint64_t nodes_ = 20'000'000;
  cli::SearchFlags flags_;
  bool so_far_ = false;
  bool main_lines_ = false;
  bool json_ = false;

  std::string earlier_table_;
  std::vector<Stage> stages_;
  std::unique_ptr<Solver> solver_;
};

const cli::Registration kOpeningTable(
    {.name = "opening-table",
     .summary = "Prove the values and distances of the first moves",
     .details =
         "For developers. Parts may run at once. Each result is stored as "
         "it comes,\n"
         "and is never solved again. A build embeds "
         "positions/opening-table.txt.",
     .example = "seq 500 | parallel qubic opening-table --dir parts --part\n"
                "qubic opening-table --dir parts --out opening-table.txt"},
    cli::Make<MakeOpeningTable>);

}  // namespace
}  // namespace qubic::opening_table

// qubic analyze: answers one question about a position.
#include "tools/cli/command.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "engine/text.h"
#include "tools/cli/console.h"
#include "tools/cli/position_batch.h"
#include "tools/commands/analyze/actions.h"

namespace qubic::analyze {
namespace {

struct NamedAction {
  const char* name;
  Action* run;
};

constexpr NamedAction kActions[] = {
    {"win", Win},   {"block", Block}, {"force", Force}, {"sequence", Sequence},
    {"best", Best}, {"solve", Solve}, {"moves", Moves}};

const NamedAction* FindAction(const std::optional<std::string>& word) {
  for (const NamedAction& action : kActions) {
    if (word && EqualsIgnoringCase(*word, action.name)) return &action;
  }
  return nullptr;
}

std::vector<std::string> ActionNames() {
  std::vector<std::string> names;
  for (const NamedAction& action : kActions) names.emplace_back(action.name);
  return names;
}

class Analyze : public cli::Command {
  void Declare(cli::Options& options) override {
    options.Add("ACTION", &action_, "What to find, before or after the files")
        .Suggest(ActionNames());
    batch_.Declare(options);
    flags_.Declare(options, "Time limit (default: 1 for best, otherwise none)");
    flags_.DeclareDistance(options);
  }

  int Run() override {
    std::vector<std::string> paths = batch_.paths();
    // Of two words that both name an action, the first is the file.
    if (!paths.empty() &&
        (FindAction(action_) == nullptr ||
         (paths.size() == 1 && FindAction(paths[0]) != nullptr))) {
      paths.insert(paths.begin(), action_.value_or(""));
      action_ = paths.back();
      paths.pop_back();
    }
    const NamedAction* action = FindAction(action_);
    if (action == nullptr) {
      return cli::UsageError(
          "expected an action first or last, one of " +
          absl::StrJoin(ActionNames(), ", ") +
          (paths.empty() ? "" : ", not " + Quoted(action_.value_or(""))));
    }
    if (flags_.distance && action->run != Solve && action->run != Moves &&
        action->run != Best) {
      return cli::UsageError(
          "--distance is for the actions solve, moves and best");
    }
    return batch_.Run(paths, [&](const Game& game) {
      return Answer(*action, game.position());
    });
  }

  absl::StatusOr<cli::PositionBatch::Result> Answer(
      const NamedAction& action, const Position& position) const {
    const absl::StatusOr<Output> answer = action.run(position, flags_);
    if (!answer.ok()) return answer.status();
    cli::PositionBatch::Result result{answer->text};
    result.json.Set("action", action.name);
    result.json.Merge(answer->json);
    if (position.finished()) {
      result.warning = "the game is over, so there is no move to find: " +
                       WhyFinished(position);
    }
    return result;
  }

  std::optional<std::string> action_;
  cli::PositionBatch batch_;
  cli::SearchFlags flags_;
};

const cli::Registration kAnalyze(
    {.name = "analyze",
     .summary = "Find wins, blocks, forks, the best move or the exact value",
     .details =
         "Actions:\n"
         "  win       star where the mover completes a line\n"
         "  block     star where the opponent would complete a line\n"
         "  force     star the moves that leave the mover two ways to win\n"
         "  sequence  the shortest win by threats alone\n"
         "  best      the best move that a timed search finds\n"
         "  solve     the exact value, and a move that keeps it\n"
         "  moves     the exact value of every move\n"
         "\n"
         "Ctrl-C ends a search and prints what is known.",
     .example = "qubic analyze positions/board.txt force\n"
                "qubic analyze best positions/board.txt --time 0.5\n"
                "qubic analyze win positions/boards --json"},
    cli::Make<Analyze>);

}  // namespace
}  // namespace qubic::analyze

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
#include "tools/cli/position_input.h"
#include "tools/cli/progress.h"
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
    options.Add("FILE", &first_,
                "A board, a game or one-line notation; - is stdin");
    options.Add("ACTION", &second_, "What to find, before or after FILE")
        .Suggest(ActionNames());
    input_.Declare(options, /*file_usage=*/"");
    flags_.Declare(options, "Time limit (default: 1 for best, otherwise none)");
    cli::DeclareJson(options, &json_);
  }

  int Run() override {
    if (FindAction(second_) == nullptr && FindAction(first_) != nullptr) {
      first_.swap(second_);
    }
    const NamedAction* action = FindAction(second_);
    if (action == nullptr) {
      return cli::UsageError("expected an action, one of " +
                             absl::StrJoin(ActionNames(), ", ") +
                             (second_ ? ", not " + Quoted(*second_) : ""));
    }
    if (first_) input_.set_file(*first_);
    const std::optional<Game> game = input_.Load();
    return game ? Show(*action, game->position()) : input_.exit_status();
  }

  int Show(const NamedAction& action, const Position& position) const {
    absl::StatusOr<Output> answer = action.run(position, flags_);
    if (!answer.ok()) return cli::Fail(answer.status());
    if (position.finished()) {
      const Place place{input_.source()};
      cli::Warn({place, "the game is over, so there is no move to find: " +
                            WhyFinished(position)});
    }
    if (json_) {
      cli::Json json = input_.Describe(position);
      json.Set("action", action.name);
      json.Merge(answer->json);
      cli::PrintJson(json);
    } else {
      cli::Print(answer->text);
    }
    return cli::Interrupted() ? cli::kExitInterrupted : cli::kExitDone;
  }

  std::optional<std::string> first_;
  std::optional<std::string> second_;
  cli::PositionInput input_;
  cli::SearchFlags flags_;
  bool json_ = false;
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
                "qubic analyze best positions/board.txt --time 0.5"},
    cli::Make<Analyze>);

}  // namespace
}  // namespace qubic::analyze

// qubic analyze: answers one question about a position.
#include "tools/cli/command.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "tools/cli/commands/analyze/actions.h"
#include "tools/cli/commands/analyze/answer_check.h"
#include "tools/cli/console.h"
#include "tools/cli/figure_option.h"
#include "tools/cli/position_batch.h"
#include "tools/cli/spelling.h"

namespace qubic::analyze {
namespace {

using Task = cli::PositionBatch::Task;

struct NamedAction {
  const char* name;
  Action* run;
  Bitboard (*stars)(const Position&) = nullptr;  // If it has one right answer.
};

constexpr NamedAction kActions[] = {{"win", Win, WinningCells},
                                    {"block", Block, BlockingCells},
                                    {"force", Force, ForcingCells},
                                    {"sequence", Sequence},
                                    {"best", Best},
                                    {"solve", Solve},
                                    {"moves", Moves}};

const NamedAction* FindAction(const std::optional<std::string>& word) {
  if (word && EqualsIgnoringCase(*word, "fork")) return FindAction("force");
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

// `words` have no action first or last. The one meant for it is no file.
std::string WhyNoAction(const std::vector<std::string>& words) {
  const std::string cause = "expected an action first or last, one of " +
                            absl::StrJoin(ActionNames(), ", ");
  std::vector<std::string> names = ActionNames();
  names.emplace_back("fork");
  std::string blame;
  for (const std::string& word : {words.front(), words.back()}) {
    std::error_code ignored;
    if (word.empty() || word == "-" || std::filesystem::exists(word, ignored))
      continue;
    const std::string suggestion = cli::DidYouMean(word, names);
    if (!suggestion.empty())
      return absl::StrCat(cause, ", not ", Quoted(word), suggestion);
    if (blame.empty() || !HasAnyOf(word, "./")) blame = ", not " + Quoted(word);
  }
  return cause + blame;
}

class Analyze : public cli::Command {
  void Declare(CLI::App& app) override {
    app.add_option("ACTION", action_, "What to find, before or after the files")
        ->check(cli::Suggest(ActionNames()));
    batch_.Declare(app);
    app.add_option("--check", answer_,
                   "Mark the four starred rows in this file; - is stdin")
        ->type_name("ANSWER");
    svg_.Declare(app)->excludes("--check");
    flags_.Declare(app, "Time limit (default: 1 for best, otherwise none)");
    flags_.DeclareDistance(app);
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
      paths.push_back(action_.value_or(""));
      return cli::UsageError(WhyNoAction(paths));
    }
    if (flags_.distance && action->run != Solve && action->run != Moves &&
        action->run != Best) {
      return cli::UsageError(
          "--distance is for the actions solve, moves and best");
    }
    if (const char* fault = answer_ ? CheckFault(*action, paths) : nullptr) {
      return cli::UsageError(fault);
    }
    if (action->stars == nullptr) batch_.ShareOut(flags_);
    return svg_.Run(batch_, paths,
                    [&](const Task& task) { return Answer(*action, task); });
  }

  const char* CheckFault(const NamedAction& action,
                         const std::vector<std::string>& paths) const {
    if (action.stars == nullptr) {
      return "--check is for the actions win, block and force";
    }
    if (paths.empty()) return nullptr;
    if (paths.size() > 1 || cli::IsFolderPath(paths[0])) {
      return "--check marks the answer to one board, so give one file";
    }
    return paths[0] == "-" && answer_ == "-"
               ? "the board and the answer cannot both come from stdin"
               : nullptr;
  }

  absl::StatusOr<cli::PositionBatch::Result> Find(const NamedAction& action,
                                                  const Task& task) {
    const Position& position = task.position();
    if (answer_) {
      return CheckAnswer(position, action.stars(position), *answer_,
                         batch_.near_misses());
    }
    const absl::StatusOr<Output> output = action.run(position, task.flags);
    if (!output.ok()) return output.status();
    if (!batch_.many()) svg_.Set(output->figure);
    return cli::PositionBatch::Result{output->text, output->json};
  }

  absl::StatusOr<cli::PositionBatch::Result> Answer(const NamedAction& action,
                                                    const Task& task) {
    const Position& position = task.position();
    const auto found = Find(action, task);
    if (!found.ok()) return found.status();
    cli::PositionBatch::Result result = *found;
    result.json = cli::Json::object({{"action", action.name}});
    result.json.update(found->json);
    if (position.finished()) {
      result.warning = "the game is over, so there is no move to find: " +
                       WhyFinished(position);
    }
    return result;
  }

  std::optional<std::string> action_;
  std::optional<std::string> answer_;
  cli::PositionBatch batch_;
  cli::FigureOption svg_;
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
         "            (fork is another name for it)\n"
         "  sequence  the shortest win by threats alone\n"
         "  best      the best move that a timed search finds\n"
         "  solve     the exact value, and a move that keeps it\n"
         "  moves     the exact value of every move\n"
         "\n"
         "With --check, the first three mark an answer: they name its missed\n"
         "stars, extra stars and changed cells, and exit with 1 if it has "
         "any.\n"
         "\n"
         "Ctrl-C ends a search and prints what is known.",
     .example = "qubic analyze positions/board.txt force\n"
                "qubic analyze best positions/board.txt --time 0.5\n"
                "qubic analyze force positions/board.txt --check answer.txt\n"
                "qubic analyze block positions/board.txt --svg block.svg\n"
                "qubic analyze win positions/boards --json"},
    cli::Make<Analyze>);

}  // namespace
}  // namespace qubic::analyze

// qubic analyze: answers one question about a position.
#include "tools/cli/command.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/drawing.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game.h"
#include "tools/cli/commands/analyze/actions.h"
#include "tools/cli/console.h"
#include "tools/cli/position_batch.h"
#include "tools/cli/spelling.h"

namespace qubic::analyze {
namespace {

// It stars the one right answer to a `query`, or else it searches.
struct NamedAction {
  const char* name;
  std::optional<cli::StarQuery> query;
  Action* search = nullptr;
};

constexpr NamedAction kActions[] = {{"win", cli::StarQuery::kWin},
                                    {"block", cli::StarQuery::kBlock},
                                    {"force", cli::StarQuery::kForce},
                                    {"sequence", {}, Sequence},
                                    {"best", {}, Best},
                                    {"solve", {}, Solve},
                                    {"moves", {}, Moves}};

const NamedAction* FindAction(const std::string& word) {
  if (EqualsIgnoringCase(word, "fork")) return FindAction("force");
  for (const NamedAction& action : kActions) {
    if (EqualsIgnoringCase(word, action.name)) return &action;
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
    batch_.DeclareSvg(app)->excludes("--check");
    flags_.Declare(app, "Time limit (default: 1 for best, otherwise none)");
    flags_.DeclareDistance(app);
  }

  int Run() override {
    std::vector<std::string>& paths = batch_.paths;
    // Of two words that both name an action, the first is the file.
    if (!paths.empty() &&
        (FindAction(action_) == nullptr ||
         (paths.size() == 1 && FindAction(paths[0]) != nullptr))) {
      paths.insert(paths.begin(), action_);
      action_ = paths.back();
      paths.pop_back();
    }
    const NamedAction* action = FindAction(action_);
    if (action == nullptr) {
      paths.push_back(action_);
      cli::UsageError(WhyNoAction(paths));
    }
    cli::RefuseIf(
        flags_.distance && (action->query || action->search == Sequence),
        "--distance is for the actions solve, moves and best");
    cli::RefuseIf(answer_ && !action->query,
                  "--check is for the actions win, block and force");
    cli::RefuseIf(answer_ && batch_.many(),
                  "--check marks the answer to one board, so give one file");
    cli::RefuseIf(answer_ == "-" && !paths.empty() && paths[0] == "-",
                  "the board and the answer cannot both come from stdin");
    if (!action->query) batch_.ShareOut(flags_);
    return batch_.Run(
        [&](const cli::Task& task) { return Answer(*action, task); });
  }

  absl::StatusOr<cli::Result> Starred(cli::StarQuery query,
                                      const cli::Task& task) const {
    const cli::Figure figure = cli::StarFigure(task.position(), query);
    if (answer_) return CheckAnswer(task, figure.stars, *answer_);
    return cli::Result{DrawRows(task.position(), figure.stars),
                       cli::Json::object({{"cells", CellNames(figure.stars)}}),
                       figure};
  }

  absl::StatusOr<cli::Result> Answer(const NamedAction& action,
                                     const cli::Task& task) const {
    absl::StatusOr<cli::Result> result =
        action.query ? Starred(*action.query, task) : action.search(task);
    if (!result.ok()) return result;
    cli::Json json = cli::Json::object({{"action", action.name}});
    json.update(result->json);
    result->json = json;
    if (task.position().finished()) {
      result->warning = "the game is over, so there is no move to find: " +
                        WhyFinished(task.position());
    }
    return result;
  }

  std::string action_;
  std::optional<std::string> answer_;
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

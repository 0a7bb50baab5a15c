// qubic play: a game against the engine, in the terminal.
#include "tools/cli/command.h"

#include <atomic>
#include <filesystem>
#include <new>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/drawing.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "search/support/start_thread.h"
#include "system/system.h"
#include "tools/cli/commands/play/coach.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"
#include "tools/cli/position_input.h"
#include "tools/cli/searching.h"
#include "tools/cli/spelling.h"

namespace qubic::play {
namespace {

constexpr char kHelp[] =
    "3 0 3      play layer 3, row 0, column 3 (303 works too)\n"
    "hint       what the engine would play at full strength\n"
    "why        judge your last move and the reply; at the end, the game\n"
    "why 303    judge a move without playing it\n"
    "moves      the value of each of your moves\n"
    "undo       take back your last move, and the reply to it\n"
    "redo       put back what undo or new took away\n"
    "new        begin another game, on the empty board\n"
    "level N    set the engine's skill, from 0 to 10\n"
    "board      draw the cube again\n"
    "save FILE  write the game so far ('save! FILE' replaces another file)\n"
    "resign     give up this game\n"
    "quit       leave";

std::vector<std::string> CommandNames() {
  std::vector<std::string> names = {"help"};
  for (std::string_view line : Words(kHelp, Is<'\n'>))
    names.emplace_back(TakeWord(line));
  return names;
}

// A player has just typed the line, so a message needs no place.
std::string AsSentence(std::string cause) {
  cause[0] = absl::ascii_toupper(cause[0]);
  return cause.ends_with('?') ? cause : cause + '.';
}

// Ends a command of the player's, but not the game.
[[noreturn]] void Refuse(const std::string& cause) { cli::FailAt({}, cause); }

// The slanted cube with each row's cell names beside it.
std::string DrawForPlay(const Game& game) {
  const Position& position = game.position();
  CellTexts texts = CubeTexts(position);
  for (const Cell cell : CellsOf(~position.empty())) {
    const bool x = Contains(position.marks(Player::kX), cell);
    texts[cell] =
        cli::Styled(x ? cli::Style::kYellow : cli::Style::kCyan, texts[cell]);
  }
  if (!game.moves().empty()) {
    std::string& last = texts[game.moves().back()];
    last = cli::Styled(cli::Style::kInverse, last);
  }
  for (Cell first = 0; first < kCellCount; first += kSide) {
    std::string names = "   ";
    for (Cell cell = first; cell < first + kSide; ++cell) {
      absl::StrAppend(&names, " ", CellName(cell));
    }
    texts[first + kSide - 1] += cli::Styled(cli::Style::kDim, names);
  }
  return absl::StrCat("\n", DrawCube(texts), "\n");
}

// The handler of Ctrl-C reads these.
std::atomic<bool> unsaved = false;
std::atomic<bool> interrupted = false;

// The first Ctrl-C only asks, if a game would be lost.
bool SurvivesInterrupt(bool terminated) {
  return !terminated && unsaved && !interrupted.exchange(true);
}

// What would throw the game away.
enum class Parting : uint8_t { kNone, kQuit, kNew };

struct Undone {
  Game game;
  bool resigned;
  std::set<std::string> own_files;
  bool unsaved;
};

class Play : public cli::Command {
  void Declare(CLI::App& app) override {
    input_.Declare(app);
    app.add_option(
           "--side", side_,
           "Your side, by default the one to move; both is for two people")
        ->type_name("SIDE")
        ->transform(CLI::IsMember({"X", "O", "both"}, CLI::ignore_case));
    app.add_option("--level", level_, "The engine's skill, from 0 to 10")
        ->transform(cli::Whole(0, kMaxSkillLevel));
    app.add_option("--seed", seed_,
                   "Fixes how levels 0 to 9 vary their play (default: random)")
        ->transform(cli::Whole());
    flags_.Declare(app, "The engine's time for a move (default: 1)");
  }

  int Run() override {
    cli::RefuseIf(input_.file == "-",
                  "stdin is needed for your moves; give a file");
    if (input_.given()) game_ = input_.Load();
    if (input_.file) own_files_.insert(*input_.file);
    if (side_ != "both") {
      const Player mover = game_.position().mover();
      engine_side_ = side_ == "X" || (!side_ && mover == Player::kX)
                         ? Player::kO
                         : Player::kX;
    }
    if (!flags_.seconds) flags_.seconds = 1;
    if (!seed_) seed_ = std::random_device()();
    SetLevel(level_);

    cli::PrintLine(
        "Take turns to mark a cell: the first with four in a straight line, "
        "in any\ndirection through the cube, wins.");
    cli::PrintLine(
        absl::StrCat(engine_side_ ? absl::StrFormat("You play %c at level %d.",
                                                    Letter(human()), level_)
                                  : "You play both X and O.",
                     " Type a move such as 3 0 3, or help."));
    Continue();
    if (at_terminal_) os::OnInterrupt(SurvivesInterrupt);
    while (!quit_) {
      Prompt();
      const absl::Status status = ForEachLine(
          "-", [this](const TextLine& line) { return Obey(line) && Prompt(); });
      if (!quit_ && at_terminal_) cli::Print("\n");
      if (!status.ok() && !absl::IsCancelled(status)) return cli::Fail(status);
      // A terminal can be read again after Ctrl-D.
      if (status.ok() && !quit_)
        Part(Parting::kQuit, std::exchange(asked_, {}));
    }
    return cli::kExitDone;
  }

  // At a terminal, an unsaved game is given up only after a question.
  void Part(Parting wish, Parting asked) {
    if (at_terminal_ && unsaved && asked != wish) {
      asked_ = wish;
    } else if (wish == Parting::kNew) {
      NewGame();
    } else {
      quit_ = true;
    }
  }

  SearchReport Think(Searcher& searcher) const {
    SearchReport report = searcher.Search(game_.position(), flags_.ToLimits());
    if (!report.shortage.empty()) cli::Warn(report.shortage);
    return report;
  }

  // Of two people, the one whose turn it is.
  Player human() const {
    return engine_side_ ? Opponent(*engine_side_) : game_.position().mover();
  }

  void SetLevel(int level) {
    SearchOptions options = flags_.ToOptions();
    options.skill_level = level;
    options.seed = seed_.value_or(0);
    cli::OrFail(engine_.SetOptions(options));
    level_ = level;
  }

  // Lets the engine move if it is its turn, and shows where the game stands.
  void Continue() {
    if (!game_.position().finished() &&
        game_.position().mover() == engine_side_) {
      const Cell move = Think(engine_).best_move();
      cli::OrFail(game_.Play(move));
      cli::PrintLine(MoveSentence(Opponent(human()), move));
    }
    cli::Print(DrawForPlay(game_));
    if (over()) cli::PrintLine(Result());
  }

  bool over() const { return resigned_ || game_.position().finished(); }

  std::string Result() const {
    if (!resigned_) return ResultSentence(game_.position());
    return absl::StrFormat("%c resigns. %c wins.", Letter(human()),
                           Letter(Opponent(human())));
  }

  bool Prompt() {
    if (!at_terminal_) return true;
    if (interrupted) asked_ = Parting::kQuit;
    if (asked_ != Parting::kNone) {
      return cli::Print(
          absl::StrCat("This game is not saved. ",
                       asked_ == Parting::kNew ? "Begin another" : "Leave",
                       " anyway? yes, no or save FILE> "));
    }
    if (over()) return cli::Print("why, undo, new, save or quit> ");
    return cli::Print(std::string(1, Letter(human())) + " to move> ");
  }

  // False to leave.
  bool Obey(const TextLine& line) try {
    const Parting asked = std::exchange(asked_, {});
    interrupted = false;
    const std::vector<std::string_view> words = Words(line.text);
    if (words.empty() || words[0].starts_with('#')) return true;
    const std::string argument(Trimmed({words[0].data() + words[0].size(),
                                        line.text.data() + line.text.size()}));
    const auto is = [&](std::string_view word) {
      return EqualsIgnoringCase(words[0], word);
    };
    if (line.too_long) Refuse("the line is longer than 64 KiB");
    if (asked != Parting::kNone && (is("yes") || is("y"))) {
      Part(asked, asked);
    } else if (is("quit") || is("exit") || is("q")) {
      Part(Parting::kQuit, asked);
    } else if (is("help") || is("?")) {
      cli::PrintLine(kHelp);
    } else if (is("board") ||
               (asked != Parting::kNone && (is("no") || is("n")))) {
      Continue();
    } else if (is("hint")) {
      Hint();
    } else if (is("why")) {
      cli::Print(Why(Trimmed(WithoutComment(argument))));
    } else if (is("moves")) {
      CheckNotOver();
      cli::Print(ShowMoveValues(game_.position(), flags_));
    } else if (is("resign")) {
      Resign();
    } else if (is("undo")) {
      Undo();
    } else if (is("redo")) {
      Redo();
    } else if (is("new")) {
      Part(Parting::kNew, asked);
    } else if (is("level")) {
      ChangeLevel(argument);
    } else if (is("save") || is("save!")) {
      Save(argument, /*replace=*/is("save!"));
    } else {
      Move(WithoutComment(line.text));
    }
    return !quit_;
  } catch (const cli::Failure& failure) {
    cli::Note(AsSentence(std::string(failure.error.message())));
    return true;
  } catch (const std::bad_alloc& shortage) {
    // The game can still be saved.
    cli::Note(AsSentence(ShortageText(shortage)));
    return true;
  }

  void CheckNotOver() const {
    if (over()) Refuse("the game is over");
  }

  void Move(std::string_view text) {
    if (resigned_) Refuse("you have resigned; undo takes that back");
    const Player mover = human();
    if (const absl::Status played = game_.Play(text); !played.ok()) {
      if (HasDigit(text)) cli::OrFail(played);
      const std::string suggestion =
          cli::DidYouMean(Trimmed(text), CommandNames());
      Refuse(Quoted(Trimmed(text)) + " is neither a move nor a command" +
             (suggestion.empty() ? "; type a move such as 3 0 3, or help"
                                 : suggestion));
    }
    undone_.clear();
    unsaved = true;
    cli::PrintLine(MoveSentence(mover, game_.moves().back()));
    Continue();
  }

  void Hint() const {
    CheckNotOver();
    Searcher adviser;
    cli::OrFail(adviser.SetOptions(flags_.ToOptions()));
    const SearchReport report = Think(adviser);
    const ValueRange value = report.score.value();
    const char* worth = "Its value is not proven.";
    if (value.Is(Value::kWin)) worth = "It wins with best play.";
    if (value.Is(Value::kDraw)) worth = "It draws with best play.";
    if (value.Is(Value::kLoss)) worth = "Every move loses to best play.";
    cli::PrintLine(absl::StrCat("Hint: ", SpacedCellName(report.best_move()),
                                ". ", worth));
  }

  std::string Why(std::string_view move) const {
    const size_t played = game_.moves().size();
    if (!move.empty()) {
      Game tried = game_;
      cli::OrFail(tried.Play(move));
      return ExplainMoves(tried, played, flags_);
    }
    if (played == 0)
      Refuse("no move has been played; try one, as in 'why 303'");
    // Between two people, it is the loser who has most to learn.
    if (over()) return ExplainGame(game_, human(), flags_);
    return ExplainMoves(game_, played < 2 ? 0 : played - 2, flags_);
  }

  void Resign() {
    CheckNotOver();
    resigned_ = true;
    undone_.clear();
    cli::PrintLine(Result());
  }

  void Undo() {
    Game earlier = game_;
    while (!resigned_) {
      if (!earlier.Undo()) Refuse("you have no move to take back");
      if (earlier.position().mover() != engine_side_) break;
    }
    GoBackTo(earlier);
  }

  void GoBackTo(const Game& game) {
    undone_.push_back(
        {game_, std::exchange(resigned_, false), own_files_, unsaved});
    game_ = game;
    Continue();
  }

  void Redo() {
    if (undone_.empty()) Refuse("there is nothing to put back");
    own_files_ = undone_.back().own_files;
    game_ = undone_.back().game;
    resigned_ = undone_.back().resigned;
    unsaved = unsaved || undone_.back().unsaved;
    undone_.pop_back();
    Continue();
  }

  void NewGame() {
    // Or the engine would answer the same moves in the same way.
    seed_ = seed_.value_or(0) + 1;
    SetLevel(level_);
    cli::PrintLine("A new game. Until you move, redo brings back the last.");
    GoBackTo(Game());
    own_files_.clear();
    unsaved = false;
  }

  void ChangeLevel(const std::string& text) {
    int level = 0;
    if (!absl::SimpleAtoi(text, &level) || level < 0 || level > kMaxSkillLevel)
      Refuse("expected a level from 0 to 10, not " + Quoted(text));
    SetLevel(level);
    cli::PrintLine(absl::StrCat("The engine now plays at level ", level_, "."));
  }

  void Save(std::string path, bool replace) {
    if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) {
      path = path.substr(1, path.size() - 2);
    }
    if (path.empty()) Refuse("expected a file name: save game.txt");
    std::error_code error;
    if (std::filesystem::file_size(path, error) > 0 && !error && !replace &&
        !own_files_.contains(path)) {
      Refuse(absl::StrCat("the file ", Printable(path), " exists; 'save! ",
                          Printable(path), "' replaces it"));
    }
    const absl::Status status = cli::WriteFileAtomically(
        path, ToGameFile(game_) + (resigned_ ? "# " + Result() + "\n" : ""));
    if (!status.ok()) {
      Refuse(absl::StrCat("nothing was saved: ", ErrorPlace(status), ": ",
                          status.message()));
    }
    own_files_.insert(path);
    unsaved = false;
    cli::PrintLine(absl::StrCat("Saved to ", Printable(path), "."));
  }

  cli::PositionInput input_;
  cli::SearchFlags flags_;
  std::optional<std::string> side_;
  int level_ = 3;
  std::optional<uint64_t> seed_;

  Game game_;
  std::optional<Player> engine_side_;  // None between two people.
  std::vector<Undone> undone_;         // For `redo`, the latest last.
  Searcher engine_;
  // Those that this game came from or was saved to, which `save` may replace.
  std::set<std::string> own_files_;
  bool resigned_ = false;
  const bool at_terminal_ = os::IsTerminal(os::kStdin);
  Parting asked_ = Parting::kNone;  // The question that awaits its answer.
  bool quit_ = false;
};

const cli::Registration kPlay(
    {.name = "play",
     .summary = "Play the engine, or another person, in the terminal",
     .details =
         "Type a move as layer, row and column, or one of hint, why, moves,\n"
         "undo, redo, new, level N, board, save FILE, resign, help and quit.\n"
         "With FILE, the game goes on from there.",
     .example = "qubic play --side O --level 5\n"
                "qubic play --side both"},
    cli::Make<Play>);

}  // namespace
}  // namespace qubic::play

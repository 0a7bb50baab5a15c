// The drawing module, and --svg through the real program.
#include "tools/cli/figure.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/tools/examples.h"
#include "tools/cli/json.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string SvgElement(const std::string& svg, const std::string& name) {
  const size_t start = svg.find('>', svg.find("<" + name)) + 1;
  return svg.substr(start, svg.find("</" + name, start) - start);
}

// What a reader sees in the middle of `cell`: "X", "O", "*", "." for a dot,
// "X7" or "O8" for a numbered move, the text of a value, or "".
std::string SeenAt(const std::string& svg, Cell cell) {
  const std::string spot =
      absl::StrCat("(", 146 + 76 * ColumnOf(cell) - 22 * RowOf(cell), ",",
                   48 + 156 * LayerOf(cell) + 34 * RowOf(cell), ")");
  const size_t start = svg.rfind(spot);
  const std::string top = svg.substr(start, svg.find('\n', start) - start);
  const auto has = [&](const char* part) {
    return top.find(part) != std::string::npos;
  };
  if (has("<text")) {
    return (has("width='24'") ? "X"
            : has("<circle")  ? "O"
                              : "") +
           SvgElement(top, "text");
  }
  if (has("<path")) return has("Z'") ? "*" : "X";
  if (has("<circle")) return has("r='9'") ? "O" : ".";
  return "";
}

Bitboard CellsSeenAs(const std::string& svg, const std::string& sign) {
  Bitboard cells = 0;
  for (const Cell cell : CellsOf(kAllCells)) {
    if (SeenAt(svg, cell) == sign) cells |= Bit(cell);
  }
  return cells;
}

// The game that the numbers tell, which must be legal and have the right
// shapes.
Game GameSeen(const std::string& svg, Player first = Player::kX) {
  Game game(Position(CellsSeenAs(svg, "X"), CellsSeenAs(svg, "O"), first));
  while (const Bitboard move =
             CellsSeenAs(svg, Letter(game.position().mover()) +
                                  std::to_string(game.moves().size() + 1))) {
    if (HasSeveral(move) || !game.Play(First(move)).ok()) break;
  }
  EXPECT_EQ(CellsSeenAs(svg, ""), game.position().empty());
  return game;
}

int StrokesIn(const std::string& svg) {
  const std::vector<std::string> parts = absl::StrSplit(svg, "opacity=");
  return static_cast<int>(parts.size()) - 1;
}

struct Drawn {
  std::string svg;
  cli::Json json;
};

Drawn RunWithSvg(std::vector<std::string> arguments) {
  const TempDir folder;
  arguments.insert(arguments.end(), {"--json", "--svg", folder.Path("f.svg")});
  const RunResult result = RunQubic(arguments);
  EXPECT_EQ(result.exit_status, 0) << result.err;
  return {Contents(folder.Path("f.svg")), cli::Json::parse(result.out)};
}

TEST(Figure, StarsTheAnswersAndDrawsOnlyTheLinesBehindThem) {
  int forks = 0;
  const std::vector<ListedPosition> suite = Suite("end");
  for (size_t i = 0; i < 200; ++i) {
    // A move by either side makes threats, which the suite has few of.
    const Position& quiet = suite[i].position;
    const Position position = quiet.After(First(quiet.empty())).AfterPass();
    if (position.finished()) continue;
    const cli::Figure win = StarFigure(position, cli::StarQuery::kWin);
    const cli::Figure block =
        StarFigure(position.AfterPass(), cli::StarQuery::kBlock);
    const cli::Figure fork = StarFigure(position, cli::StarQuery::kForce);
    EXPECT_EQ(win.stars, WinningCells(position));
    EXPECT_EQ(block.stars, win.stars);
    EXPECT_EQ(block.lines, win.lines);
    EXPECT_EQ(fork.stars, ForcingCells(position));
    std::set<Bitboard> winning, forking;
    for (const Bitboard line : kLines) {
      if (CompletingCells(position.own() & line, position.other()) != 0)
        winning.insert(line);
      for (const Cell star : CellsOf(fork.stars)) {
        const Bitboard marks = (position.own() | Bit(star)) & line;
        if (CompletingCells(marks, position.other()) != 0) forking.insert(line);
      }
    }
    EXPECT_EQ(std::set(win.lines.begin(), win.lines.end()), winning);
    EXPECT_EQ(std::set(fork.lines.begin(), fork.lines.end()), forking);
    forks += fork.stars != 0 ? 1 : 0;
  }
  EXPECT_GT(forks, 0);
}

TEST(Figure, ShowsABoundAsABound) {
  constexpr ValueRange kWon{Value::kWin, Value::kWin};
  const struct {
    ValueRange value;
    Distance distance;
    const char* label;
  } cases[] = {{kWon, {}, "W"},
               {kWon, {1}, "W"},
               {kWon, {1, 1}, "W1"},
               {kWon, {14, 14}, "W14"},
               {kWon, {0, 11}, "W1-11"},
               {-kWon, {10, 12}, "L10-12"},
               {-kWon, {7}, "L7+"},
               {{Value::kDraw, Value::kDraw}, {5}, "D"},
               {{Value::kDraw, Value::kWin}, {5}, "W/D?"},
               {{Value::kLoss, Value::kDraw}, {5}, "D/L?"},
               {{}, {5}, "?"}};
  for (const auto& [value, distance, label] : cases)
    EXPECT_EQ(SeenAt(cli::ToSvg({.values = {{9, value, distance}}}), 9), label);
}

TEST(Figure, StandsAlone) {
  const std::string svg = RunWithSvg({"replay", Example("games/x-wins")}).svg;
  EXPECT_THAT(svg, StartsWith("<svg xmlns='http://www.w3.org/2000/svg'"));
  for (const char* outside : {"href", "url(", "<script", "<style", " id="})
    EXPECT_THAT(svg, Not(HasSubstr(outside)));
  EXPECT_TRUE(std::ranges::all_of(svg, absl::ascii_isascii));
}

TEST(SvgOption, DrawsStarsAndLeavesTheTextAsItIs) {
  const TempDir folder;
  EXPECT_EQ(Output({"analyze", "block", Example("board"), "--svg",
                    folder.Path("f.svg")}),
            Output({"analyze", "block", Example("board")}));
  const std::string svg = Contents(folder.Path("f.svg"));
  EXPECT_THAT(CellNames(CellsSeenAs(svg, "*")), ElementsAre("020", "300"));
  EXPECT_EQ(StrokesIn(svg), 2);
  EXPECT_EQ(SvgElement(svg, "title"), "O to move: each star blocks a threat.");
  EXPECT_EQ(SvgElement(svg, "desc"),
            absl::StrCat("Position: ", kExampleFen,
                         ". Stars: 020 300. Line: 000 010 020 030. "
                         "Line: 000 100 200 300."));
  const Drawn fork = RunWithSvg({"analyze", "fork", Example("boards/fork")});
  EXPECT_EQ(cli::Json(CellNames(CellsSeenAs(fork.svg, "*"))),
            fork.json["cells"]);
  EXPECT_EQ(Count(CellsSeenAs(fork.svg, ".")), 2);
}

TEST(SvgOption, NumbersEveryMoveOfAReplay) {
  for (const char* name :
       {"x-wins", "last-move-wins", "draw", "ignored-moves"}) {
    const auto [svg, json] =
        RunWithSvg({"replay", Example(std::string("games/") + name)});
    EXPECT_EQ(cli::Json(CellNames(GameSeen(svg).moves())), json["moves"])
        << name;
    EXPECT_EQ(StrokesIn(svg), json["line"].empty() ? 0 : 1) << name;
  }
}

TEST(SvgOption, SaysWhatIsProvenOfALine) {
  const std::string quiet = Example("boards/quiet-win");
  const struct {
    std::vector<std::string> arguments;
    const char* title;
  } cases[] = {
      {{"analyze", "solve", quiet, "--distance"},
       "Proven: O wins in 11. The numbered moves are best play."},
      {{"analyze", "solve", quiet}, "are not proven to be best play."},
      {{"analyze", "solve", "--fen", kHardFen, "--no-book", "--time", "0.01"},
       "The numbered moves are only a guess."},
      {{"analyze", "best", "--fen", kHardFen, "--no-book", "--time", "0.01"},
       "Value: unknown"}};
  for (const auto& [arguments, title] : cases) {
    const auto [svg, json] = RunWithSvg(arguments);
    EXPECT_THAT(SvgElement(svg, "title"), HasSubstr(title));
    EXPECT_EQ(cli::Json(CellNames(GameSeen(svg, Player::kO).moves())),
              json["pv"]);
  }
}

TEST(SvgOption, NumbersAForcedSequence) {
  const auto [svg, json] =
      RunWithSvg({"analyze", "sequence", Example("boards/sequence")});
  const Game game =
      GameSeen(svg, json["mover"] == "X" ? Player::kX : Player::kO);
  EXPECT_EQ(cli::Json(CellNames(game.moves())), json["sequence"]);
  EXPECT_TRUE(game.position().finished());
  EXPECT_EQ(
      SvgElement(RunWithSvg({"analyze", "sequence", "--moves", "000"}).svg,
                 "title"),
      "O has no forced sequence.");
}

// The search is long enough to look at its deadline, which has passed.
TEST(SvgOption, DoesNotDenyASequenceWhoseSearchWasCutShort) {
  const std::string fen =
      "O--XX---O---OO-X/-X--O-X--OO-X---/-O---OX-XOX--X--/XX-O--O--X-XO--O X";
  const auto [svg, json] =
      RunWithSvg({"analyze", "sequence", "--time", "0", "--fen", fen});
  EXPECT_TRUE(json["sequence"].is_null());
  EXPECT_THAT(SvgElement(svg, "title"), StartsWith("Unknown: "));
}

TEST(SvgOption, GivesDistancesOnlyWhenAsked) {
  std::vector<std::string> command = {"analyze", "moves", "--fen", "startpos"};
  EXPECT_EQ(CellsSeenAs(RunWithSvg(command).svg, "W"), kAllCells);
  command.emplace_back("--distance");
  const std::string svg = RunWithSvg(command).svg;
  EXPECT_EQ(CellsSeenAs(svg, "W14"), kStrongCells);
  EXPECT_EQ(CellsSeenAs(svg, "W23"), ~kStrongCells);
}

TEST(SvgOption, DrawsAFinishedGameWithItsResult) {
  for (const char* action : {"win", "sequence", "best", "solve", "moves"}) {
    const std::string svg =
        RunWithSvg({"analyze", action, Example("games/o-wins")}).svg;
    EXPECT_EQ(SvgElement(svg, "title"), "O wins.") << action;
    EXPECT_EQ(StrokesIn(svg), 1) << action;
  }
}

TEST(SvgOption, RefusesBeforeAnyWorkAndLosesNothing) {
  const TempDir folder;
  const std::string game = folder.Write("game.svg", "001\n");
  const std::string other = folder.Write("other.txt", "002\n");
  const std::string list =
      folder.Write("list.txt", absl::StrCat(kHardFen, "\n", kExampleFen, "\n"));
  const std::string out = folder.Path("out.svg");
  const struct {
    std::vector<std::string> arguments;
    int status;
    const char* cause;
  } cases[] = {{{game, other, "--svg", out}, 2, "give one file"},
               {{folder.path(), "--svg", out}, 2, "give one file"},
               {{game, "--svg", "-"}, 2, "--svg needs a file"},
               {{list, "--svg", out}, 1, "list.txt:2"},
               {{game, "--svg", game}, 1, "it is the input"},
               {{"--svg", other, game}, 1, "is not an SVG file"},
               {{game, "--svg", folder.Path("no/f.svg")}, 1, "cannot write"},
               {{game, "--svg", folder.path()}, 1, "cannot write"}};
  for (const auto& [arguments, status, cause] : cases) {
    // That search would outlast the test.
    for (std::vector<std::string> command :
         {std::vector<std::string>{"replay"},
          {"analyze", "moves", "--no-book", "--distance"}}) {
      command.insert(command.end(), arguments.begin(), arguments.end());
      const RunResult result = RunQubic(command);
      EXPECT_EQ(result.exit_status, status) << cause;
      EXPECT_EQ(result.out, "");
      EXPECT_THAT(result.err, HasSubstr(cause));
    }
  }
  EXPECT_THAT(
      RunQubic({"analyze", "win", game, "--check", other, "--svg", out}).err,
      AllOf(HasSubstr("--check"), HasSubstr("--svg")));
  EXPECT_EQ(Contents(game) + Contents(other), "001\n002\n");
  EXPECT_FALSE(std::filesystem::exists(out));
}

TEST(SvgOption, ReplacesAnEarlierFigureByAnyName) {
  const TempDir folder;
  const std::string path = folder.Write("figure", "");
  Output({"replay", "--moves", "000", "--svg", path});
  Output({"replay", "--moves", "111", "--svg", path});
  EXPECT_THAT(CellNames(GameSeen(Contents(path)).moves()), ElementsAre("111"));
}

TEST(SvgOption, TheManualsFigureIsAWholeWinIn14AndUpToDate) {
  const std::string svg = Contents(SourcePath("docs/win-in-14.svg"));
  const Game game = GameSeen(svg);
  EXPECT_EQ(game.start(), Position());
  EXPECT_EQ(game.moves().size(), 2 * 14 - 1);
  EXPECT_EQ(game.position().outcome(), Outcome::kXWins);
  const std::string command =
      "analyze solve --fen startpos --distance --threads 1";
  EXPECT_EQ(RunWithSvg(absl::StrSplit(command, ' ')).svg, svg);
  EXPECT_THAT(Contents(SourcePath("docs/game.md")),
              AllOf(HasSubstr("](win-in-14.svg)"),
                    HasSubstr("qubic " + command + " --svg win-in-14.svg"),
                    HasSubstr(absl::StrJoin(CellNames(game.moves()), " "))));
}

}  // namespace
}  // namespace qubic::test

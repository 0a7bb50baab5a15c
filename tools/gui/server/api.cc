#include "tools/gui/server/api.h"

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "search/teaching/attempts.h"
#include "search/teaching/fair_openings.h"
#include "search/teaching/review.h"
#include "tools/cli/console.h"

namespace qubic::gui {
namespace {

using cli::OrFail;
using nlohmann::json;

constexpr size_t kLongestRequest = size_t{16} << 10;
constexpr size_t kMostWarnings = 20;
constexpr int kLongestThinkMs = 600'000;
constexpr std::chrono::seconds kLongestSequenceSearch{5};
constexpr std::chrono::seconds kLongestAttempt{20};
constexpr int kLongestExplanationMs = 30'000;
// Reasons and puzzles use the built-in solver, whichever engine plays.
constexpr SolverOptions kTeachingSolver{.hash_bytes = size_t{8} << 20};

std::string Text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

// Refuses the request otherwise: AnswerRoute catches what OrFail throws.
void Require(bool holds, const char* cause) {
  if (!holds) OrFail(absl::InvalidArgumentError(cause));
}

int NumberIn(const json& number, int least, int most, const char* refusal) {
  const auto value = number.get<double>();
  Require(least <= value && value <= most, refusal);
  return static_cast<int>(value);
}

std::string Name(Player player) { return {Letter(player)}; }

json ResultJson(Outcome outcome) {
  if (outcome == Outcome::kUnfinished) return nullptr;
  if (outcome == Outcome::kDraw) return "draw";
  if (outcome == Outcome::kBothWin) return "both";
  return outcome == Outcome::kXWins ? "X" : "O";
}

json PositionJson(const Position& position) {
  json marks = json::object();
  Bitboard line = 0;
  for (const Player player : {Player::kX, Player::kO}) {
    for (const Cell cell : CellsOf(position.marks(player))) {
      marks[CellName(cell)] = Name(player);
    }
    line |= CompleteLine(position.marks(player));
  }
  if (position.outcome() == Outcome::kBothWin) line = 0;
  return {{"fen", ToNotation(position)},
          {"file", ToBoardFile(position)},
          {"marks", marks},
          {"mover", Name(position.mover())},
          {"result", ResultJson(position.outcome())},
          {"line", CellNames(line)},
          {"win", CellNames(WinningCells(position))},
          {"block", CellNames(BlockingCells(position))},
          {"force", CellNames(ForcingCells(position))}};
}

std::string GameText(const GameFile& file, std::vector<std::string> warnings) {
  const Game& game = file.game;
  if (const size_t count = warnings.size() + file.more_warnings;
      count > kMostWarnings) {
    warnings.resize(kMostWarnings);
    warnings.push_back(absl::StrCat("and ", count - kMostWarnings, " more"));
  }
  json positions = json::array();
  for (size_t played = 0; played <= game.moves().size(); ++played) {
    positions.push_back(PositionJson(game.PositionAfter(played)));
  }
  json sides = json::array();
  for (const auto& line : file.side_lines) sides.push_back(CellNames(line));
  const bool empty_start = game.start() == Position();
  return Text({{"start", empty_start ? "" : ToNotation(game.start())},
               {"moves", CellNames(game.moves())},
               {"sides", sides},
               {"isLink", file.is_link},
               {"positions", positions},
               {"file", ToGameFile(game)},
               {"warnings", warnings}});
}

Game StartIn(const json& request) {
  const auto start = request.at("start").get<std::string>();
  if (start.empty()) return {};
  return Game(OrFail(ParseNotation(start, {"start", 1, 1})));
}

// Returns a warning for each move that it ignores.
std::vector<std::string> PlayOn(Game& game, const json& moves) {
  std::vector<std::string> warnings;
  for (const auto& move : moves.get<std::vector<std::string>>()) {
    const absl::Status played = game.Play(move);
    if (!played.ok()) warnings.push_back(IgnoredMoveText(game, played));
  }
  return warnings;
}

// Refuses a game with an illegal move, since skipping that would change it.
Game GameIn(const json& request) {
  Game game = StartIn(request);
  Require(PlayOn(game, request.at("moves")).empty(),
          "the game has an illegal move");
  return game;
}

std::string AnswerGame(const json& in) {
  Game game = StartIn(in);
  const std::vector<std::string> warnings = PlayOn(game, in.at("moves"));
  return GameText({game, {}}, warnings);
}

// Judges many lines from one start, without the cost of their positions.
std::string AnswerLines(const json& in) {
  json lines = json::array();
  for (const json& moves : in.at("lines")) {
    Game game = StartIn(in);
    const std::vector<std::string> warnings = PlayOn(game, moves);
    lines.push_back(
        {{"moves", CellNames(game.moves())}, {"warnings", warnings}});
  }
  return Text(lines);
}

std::string AnswerCompose(const json& in) {
  Bitboard x_marks = 0;
  Bitboard o_marks = 0;
  const json& marks = in.at("marks");
  for (const Cell cell : CellsOf(kAllCells)) {
    const std::string mark = marks.value(CellName(cell), "");
    if (mark == "X") x_marks |= Bit(cell);
    if (mark == "O") o_marks |= Bit(cell);
  }
  const auto mover = in.at("mover").get<std::string>();
  Require((mover == "X" || mover == "O") &&
              std::cmp_equal(Count(x_marks | o_marks), marks.size()),
          "not a position");
  const Position position(x_marks, o_marks,
                          mover == "X" ? Player::kX : Player::kO);
  std::vector<std::string> warnings;
  if (const auto oddity = UnreachableCounts(position))
    warnings.push_back("warning: " + *oddity);
  return GameText({Game(position), {}}, warnings);
}

std::string AnswerRead(std::string_view bytes) {
  const GameFile file =
      OrFail(ParseGameFile(bytes, "file", {.shows_views = true}));
  std::vector<std::string> warnings;
  for (const Warning& warning : file.warnings) {
    warnings.push_back(warning.ToString());
  }
  return GameText(file, std::move(warnings));
}

std::string AnswerSetup(const EngineTraits& engine) {
  json lines = json::array();
  for (const Bitboard line : kLines) lines.push_back(CellNames(line));
  return Text({{"engine", engine.name},
               {"levels", engine.has_levels},
               {"lines", lines}});
}

std::string AnswerOpenings() {
  json openings = json::array();
  for (const Game& game : FairOpenings())
    openings.push_back(CellNames(game.moves()));
  return Text({{"openings", openings}});
}

Search AnswerSequence(const Position& position) {
  return [position](const std::atomic<bool>& stop) {
    const std::optional<ForcedSequence> sequence = ShortestSequence(
        position,
        {.deadline = Clock::now() + kLongestSequenceSearch, .stop = &stop});
    return Text({{"moves", sequence ? json(CellNames(*sequence)) : json()}});
  };
}

// A search about the moves of the request's game. `judge` is given that game, a
// solver, and the budget of `time`.
template <typename Judge>
Search Judging(const json& in, Clock::duration time, Judge judge) {
  const Game game = GameIn(in);
  Require(!game.moves().empty(), "the game has no move");
  const std::shared_ptr solver = OrFail(Solver::Create(kTeachingSolver));
  return [=](const std::atomic<bool>& stop) {
    const Budget budget{.deadline = Clock::now() + time, .stop = &stop};
    return Text(judge(game, *solver, budget));
  };
}

// Whether more time could add nothing to the reasons.
bool IsFinal(const review::MoveVerdict& verdict) {
  const auto known = [](ValueRange value, const Distance& distance) {
    return value.Is(Value::kDraw) || (value.settled() && distance.exact());
  };
  return known(verdict.before, verdict.distance_before) &&
         known(verdict.after, verdict.distance_after) &&
         (verdict.played_out || !(verdict.mistake() || verdict.lost_time()));
}

json ExplanationJson(const review::MoveVerdict& verdict) {
  json reasons = json::array();
  for (const review::Reason& reason : review::Reasons(verdict)) {
    reasons.push_back({{"kind", reason.kind},
                       {"text", reason.text},
                       {"line", CellNames(reason.line)},
                       {"label", reason.label}});
  }
  return {{"reasons", reasons},
          {"fault", review::FaultText(verdict)},
          {"judged", verdict.judged()},
          {"mistake", verdict.mistake()},
          {"final", IsFinal(verdict)}};
}

json RetryJson(const review::MoveVerdict& verdict) {
  const std::optional<Retry> retry = RetryOf(verdict);
  if (!retry) return nullptr;
  return {{"start", ToNotation(verdict.position)},
          {"theme", ThemeName(retry->theme)},
          {"length", SequenceLength(retry->line)},
          {"line", CellNames(retry->line)},
          {"task", retry->task}};
}

json ReviewJson(const review::Review& whole) {
  json moves = json::array();
  for (const review::MoveVerdict& verdict : whole.moves)
    moves.push_back(ExplanationJson(verdict));
  json points = json::array();
  for (const review::TurningPoint& point : review::TurningPoints(whole)) {
    points.push_back({{"number", point.index + 1},
                      {"kind", point.kind},
                      {"text", point.text},
                      {"retry", RetryJson(whole.moves[point.index])}});
  }
  return {{"outset", review::Outset(whole)},
          {"lostFromStart", whole.lost_from_start()},
          {"moves", moves},
          {"turningPoints", points}};
}

Search AnswerReview(const json& in) {
  const Milliseconds time(NumberIn(in.at("milliseconds"), 1,
                                   kLongestExplanationMs, "no such time"));
  const bool measure = in.value("distance", false);
  const auto judge = [=](const Game& game, Solver& solver, Budget budget) {
    // Most searches take no time at all, so each gets a third of what is left.
    const auto next_budget = [&] { return review::PartOf(budget, 3); };
    return ReviewJson(review::ReviewGame(solver, game, next_budget, measure));
  };
  return Judging(in, time, judge);
}

Search AnswerAttempt(const json& in) {
  const char* refusal = "no such theme or length";
  const int length = NumberIn(in.at("length"), 1, kCellCount / 2, refusal);
  const auto theme = ThemeNamed(in.at("theme").get<std::string>());
  Require(theme && theme != Theme::kForce, refusal);
  const auto judge = [=](const Game& game, Solver& solver, Budget budget) {
    const Attempt attempt =
        TryMove(game.PositionAfter(game.moves().size() - 1), {*theme, length},
                game.moves().back(), solver, budget);
    return json{{"right", attempt.right ? json(*attempt.right) : json()},
                {"line", CellNames(attempt.line)},
                {"text", attempt.text},
                {"continuation", CellNames(attempt.continuation)},
                {"bestPlay", attempt.best_play}};
  };
  return Judging(in, kLongestAttempt, judge);
}

ThinkRequest ThinkRequestIn(const json& in) {
  const Game game = GameIn(in);
  Require(!game.position().finished(), "the game is over");
  const char* refusal = "no such task, time or level";
  const auto task = in.at("task").get<std::string>();
  Require(task == "play" || task == "estimate" || task == "solve", refusal);
  const int time = NumberIn(in.at("milliseconds"), 1, kLongestThinkMs, refusal);
  const auto level = in.value<double>("level", kMaxSkillLevel);
  return {.game = game,
          .play = task == "play",
          .solve = task == "solve",
          .distance = task == "solve" && in.value("distance", false),
          .every_move = in.value("everyMove", false),
          .time = Milliseconds(time),
          .level = NumberIn(level, 0, kMaxSkillLevel, refusal)};
}

json JudgementJson(const Judgement& judgement) {
  return {
      {"value", judgement.proven ? json(ValueName(*judgement.proven)) : json()},
      {"estimate", judgement.estimate},
      {"within", judgement.within ? json(*judgement.within) : json()},
      {"atLeast", judgement.at_least}};
}

}  // namespace

absl::StatusOr<RouteAnswer> AnswerRoute(std::string_view route,
                                        std::string_view body,
                                        const EngineTraits& engine) try {
  if (route == "setup") return AnswerSetup(engine);
  if (route == "openings") return AnswerOpenings();
  if (route == "read") return AnswerRead(body);
  Require(body.size() <= kLongestRequest, "the request is too long");
  const json in = json::parse(body);
  if (route == "game") return AnswerGame(in);
  if (route == "lines") return AnswerLines(in);
  if (route == "compose") return AnswerCompose(in);
  if (route == "sequence") return AnswerSequence(GameIn(in).position());
  if (route == "attempt") return AnswerAttempt(in);
  if (route == "review") return AnswerReview(in);
  if (route == "think") return ThinkRequestIn(in);
  return absl::UnimplementedError("no such page");
} catch (const cli::Failure& failure) {
  return failure.error;
} catch (const json::exception& error) {
  return absl::InvalidArgumentError("bad request: " + Excerpt(error.what()));
}

std::string ReportAnswer(const EngineReport& report) {
  json moves = json::object();
  for (const auto& [move, judgement] : report.moves) {
    moves[CellName(move)] = JudgementJson(judgement);
  }
  return Text(
      {{"score", report.position ? JudgementJson(*report.position) : json()},
       {"moves", moves},
       {"best",
        report.best == kNoCell ? json() : json(CellName(report.best))}});
}

std::string ErrorAnswer(std::string_view text) {
  return Text({{"error", text}});
}

}  // namespace qubic::gui

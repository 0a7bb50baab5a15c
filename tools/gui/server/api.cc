#include "tools/gui/server/api.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/formats/characters.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "search/teaching/attempts.h"
#include "search/teaching/fair_openings.h"
#include "search/teaching/review.h"

namespace qubic::gui {
namespace {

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

// Runs `read` on the parsed request; a missing or mistyped key is an error.
template <typename Read>
auto WithRequest(std::string_view request, Read read)
    -> decltype(read(json())) {
  if (request.size() > kLongestRequest) {
    return absl::InvalidArgumentError("the request is too long");
  }
  try {
    return read(json::parse(request));
  } catch (const json::exception& error) {
    return absl::InvalidArgumentError("bad request: " + Excerpt(error.what()));
  }
}

std::string Name(Player player) { return {Letter(player)}; }

json CellJson(Cell cell) {
  return cell == kNoCell ? json() : json(CellName(cell));
}

json ResultJson(const Position& position) {
  switch (position.outcome()) {
    case Outcome::kXWins:
      return "X";
    case Outcome::kOWins:
      return "O";
    case Outcome::kDraw:
      return "draw";
    case Outcome::kBothWin:
      return "both";
    case Outcome::kUnfinished:
      break;
  }
  return nullptr;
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
          {"result", ResultJson(position)},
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

struct JudgedGame {
  Game game;
  std::vector<std::string> warnings;  // One for each move that was ignored.
};

absl::StatusOr<JudgedGame> GameIn(const json& request) {
  JudgedGame judged;
  if (const auto start = request.at("start").get<std::string>();
      !start.empty()) {
    const absl::StatusOr<Position> position =
        ParseNotation(start, {"start", 1, 1});
    if (!position.ok()) return position.status();
    judged.game = Game(*position);
  }
  for (const auto& move : request.at("moves").get<std::vector<std::string>>()) {
    if (const absl::Status played = judged.game.Play(move); !played.ok()) {
      judged.warnings.push_back(IgnoredMoveText(judged.game, played));
    }
  }
  return judged;
}

// Refuses a game with an illegal move, since skipping that would change it.
absl::StatusOr<Game> ExactGameIn(const json& request) {
  absl::StatusOr<JudgedGame> judged = GameIn(request);
  if (!judged.ok()) return judged.status();
  if (judged->warnings.empty()) return std::move(judged->game);
  return absl::InvalidArgumentError("the game has an illegal move");
}

std::optional<Player> PlayerNamed(const json& name) {
  if (name == "X") return Player::kX;
  if (name == "O") return Player::kO;
  return std::nullopt;
}

std::optional<ThinkMode> ModeNamed(const json& name) {
  if (name == "play") return ThinkMode::kPlay;
  if (name == "estimate") return ThinkMode::kEstimate;
  if (name == "solve") return ThinkMode::kSolve;
  return std::nullopt;
}

json JudgementJson(const Judgement& judgement) {
  return {
      {"value", judgement.proven ? json(ValueName(*judgement.proven)) : json()},
      {"estimate", judgement.estimate},
      {"within", judgement.within ? json(*judgement.within) : json()},
      {"atLeast", judgement.at_least}};
}

absl::StatusOr<RouteAnswer> AnswerGame(const json& in) {
  absl::StatusOr<JudgedGame> judged = GameIn(in);
  if (!judged.ok()) return judged.status();
  return GameText({judged->game, {}}, std::move(judged->warnings));
}

// Judges many lines from one start, without the cost of their positions.
absl::StatusOr<RouteAnswer> AnswerLines(const json& in) {
  json lines = json::array();
  for (const json& moves : in.at("lines")) {
    const absl::StatusOr<JudgedGame> judged =
        GameIn({{"start", in.at("start")}, {"moves", moves}});
    if (!judged.ok()) return judged.status();
    lines.push_back({{"moves", CellNames(judged->game.moves())},
                     {"warnings", judged->warnings}});
  }
  return Text({{"lines", lines}});
}

absl::StatusOr<RouteAnswer> AnswerCompose(const json& in) {
  Bitboard x_marks = 0;
  Bitboard o_marks = 0;
  const json& marks = in.at("marks");
  for (const Cell cell : CellsOf(kAllCells)) {
    const std::optional<Player> owner =
        PlayerNamed(marks.value(CellName(cell), ""));
    if (owner) (owner == Player::kX ? x_marks : o_marks) |= Bit(cell);
  }
  const std::optional<Player> mover = PlayerNamed(in.at("mover"));
  if (!mover || std::cmp_not_equal(Count(x_marks | o_marks), marks.size())) {
    return absl::InvalidArgumentError("not a position");
  }
  const Position position(x_marks, o_marks, *mover);
  std::vector<std::string> warnings;
  if (std::optional<std::string> cause = UnreachableCounts(position)) {
    warnings.push_back("warning: " + *cause);
  }
  return GameText({Game(position), {}}, warnings);
}

absl::StatusOr<RouteAnswer> AnswerRead(std::string_view bytes,
                                       const std::string& name) {
  const absl::StatusOr<GameFile> file =
      ParseGameFile(bytes, Printable(name), {.shows_views = true});
  if (!file.ok()) return file.status();
  std::vector<std::string> warnings;
  for (const Warning& warning : file->warnings) {
    warnings.push_back(warning.ToString());
  }
  return GameText(*file, std::move(warnings));
}

std::string AnswerOpenings() {
  json openings = json::array();
  for (const Game& game : FairOpenings())
    openings.push_back(CellNames(game.moves()));
  return Text({{"openings", openings}});
}

absl::StatusOr<RouteAnswer> AnswerSequence(const json& in) {
  const absl::StatusOr<Game> game = ExactGameIn(in);
  if (!game.ok()) return game.status();
  return Search([position = game->position()](const std::atomic<bool>& stop) {
    const std::optional<ForcedSequence> sequence = ShortestSequence(
        position,
        {.deadline = Clock::now() + kLongestSequenceSearch, .stop = &stop});
    return Text({{"moves", sequence ? json(CellNames(*sequence)) : json()}});
  });
}

// A search about the moves of the request's game. `judge` is given that game, a
// solver, and the budget of `time`.
template <typename Judge>
absl::StatusOr<RouteAnswer> Judging(const json& in, Clock::duration time,
                                    Judge judge) {
  const absl::StatusOr<Game> game = ExactGameIn(in);
  if (!game.ok()) return game.status();
  if (game->moves().empty())
    return absl::InvalidArgumentError("the game has no move");
  auto made = Solver::Create(kTeachingSolver);
  if (!made.ok()) return made.status();
  const std::shared_ptr<Solver> solver = *std::move(made);
  return Search([game = *game, solver, time,
                 judge](const std::atomic<bool>& stop) {
    return Text(judge(game, *solver,
                      Budget{.deadline = Clock::now() + time, .stop = &stop}));
  });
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

absl::StatusOr<RouteAnswer> AnswerReview(const json& in) {
  const auto time = in.at("milliseconds").get<double>();
  if (time < 1 || time > kLongestExplanationMs)
    return absl::InvalidArgumentError("no such time");
  return Judging(in, std::chrono::milliseconds(static_cast<int>(time)),
                 [measure = in.value("distance", false)](
                     const Game& game, Solver& solver, const Budget& budget) {
                   // Most searches take no time at all, so each gets a third of
                   // what is left.
                   const auto next_budget = [&] {
                     return review::PartOf(budget, 3);
                   };
                   return ReviewJson(
                       review::ReviewGame(solver, game, next_budget, measure));
                 });
}

absl::StatusOr<RouteAnswer> AnswerAttempt(const json& in) {
  const auto length = in.at("length").get<double>();
  const auto theme = ThemeNamed(in.at("theme").get<std::string>());
  if (!theme || theme == Theme::kForce || length < 1 || 2 * length > kCellCount)
    return absl::InvalidArgumentError("no such theme or length");
  const ExerciseKind kind{*theme, static_cast<int>(length)};
  return Judging(
      in, kLongestAttempt,
      [kind](const Game& game, Solver& solver, const Budget& budget) {
        const Attempt attempt =
            TryMove(game.PositionAfter(game.moves().size() - 1), kind,
                    game.moves().back(), solver, budget);
        return json{{"right", attempt.right ? json(*attempt.right) : json()},
                    {"line", CellNames(attempt.line)},
                    {"text", attempt.text},
                    {"continuation", CellNames(attempt.continuation)},
                    {"bestPlay", attempt.best_play}};
      });
}

}  // namespace

std::string AnswerSetup(const EngineTraits& engine) {
  json lines = json::array();
  for (const Bitboard line : kLines) lines.push_back(CellNames(line));
  return Text({{"engine", engine.name},
               {"levels", engine.has_levels},
               {"lines", lines}});
}

absl::StatusOr<RouteAnswer> AnswerRoute(std::string_view route,
                                        std::string_view body,
                                        const std::string& name) {
  if (route == "game") return WithRequest(body, AnswerGame);
  if (route == "lines") return WithRequest(body, AnswerLines);
  if (route == "compose") return WithRequest(body, AnswerCompose);
  if (route == "read") return AnswerRead(body, name);
  if (route == "openings") return AnswerOpenings();
  if (route == "sequence") return WithRequest(body, AnswerSequence);
  if (route == "attempt") return WithRequest(body, AnswerAttempt);
  if (route == "review") return WithRequest(body, AnswerReview);
  return absl::UnimplementedError("no such page");
}

absl::StatusOr<ThinkRequest> ParseThinkRequest(std::string_view request) {
  return WithRequest(
      request, [](const json& in) -> absl::StatusOr<ThinkRequest> {
        const absl::StatusOr<Game> game = ExactGameIn(in);
        if (!game.ok()) return game.status();
        if (game->position().finished()) {
          return absl::InvalidArgumentError("the game is over");
        }
        const std::optional<ThinkMode> task = ModeNamed(in.at("task"));
        const auto time = in.at("milliseconds").get<double>();
        const auto level = in.value<double>("level", kMaxSkillLevel);
        if (!task || time < 1 || time > kLongestThinkMs || level < 0 ||
            level > kMaxSkillLevel) {
          return absl::InvalidArgumentError("no such task, time or level");
        }
        return ThinkRequest{
            *game,
            *task,
            std::chrono::milliseconds(static_cast<int>(time)),
            static_cast<int>(level),
            in.value("everyMove", false),
            task == ThinkMode::kSolve && in.value("distance", false)};
      });
}

std::string ReportLine(const EngineReport& report) {
  json moves = json::object();
  for (const auto& [move, judgement] : report.moves) {
    moves[CellName(move)] = JudgementJson(judgement);
  }
  const json line = {
      {"score", report.position ? JudgementJson(*report.position) : json()},
      {"moves", moves},
      {"best", CellJson(report.best)},
      {"done", report.done}};
  return Text(line) + '\n';
}

std::string FailureLine(const absl::Status& failure) {
  std::string sentence = absl::StrCat(failure.message(), ".");
  sentence[0] = absl::ascii_toupper(sentence[0]);
  return Text({{"error", sentence}}) + '\n';
}

}  // namespace qubic::gui

#include "search/teaching/attempts.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/lines.h"
#include "engine/queries.h"
#include "search/analysis/best_line.h"
#include "search/sequence.h"
#include "search/teaching/wording.h"

namespace qubic {
namespace {

using review::ChanceText;
using review::PlayerName;
using review::SequenceWords;
using review::ThreatWords;

// For each search behind a reason. Someone is waiting for it.
constexpr uint64_t kNodesForAReason = 40'000;
// For the distance that a line needs, if it is to show the longest defence.
constexpr uint64_t kNodesForALine = 400'000;

bool AsksForValue(Theme theme) {
  return theme == Theme::kBlock || theme == Theme::kQuiet ||
         theme == Theme::kHold;
}

Value ValueAskedFor(Theme theme) {
  return theme == Theme::kBlock || theme == Theme::kHold ? Value::kDraw
                                                         : Value::kWin;
}

// One move of a puzzle, and the reasons for its ruling.
class Explainer {
 public:
  Explainer(const Position& position, Cell move, Solver& solver,
            const Budget& budget)
      : position_(position),
        move_(move),
        next_(position.After(move)),
        solver_(solver),
        budget_(budget.AtMost(kNodesForAReason)),
        line_budget_(budget.AtMost(kNodesForALine)) {}

  Attempt Threat(bool right) const {
    return right ? Right(ThreatWords(position_, move_))
                 : Wrong("makes no threat",
                         "A threat is three of your marks in a line whose "
                         "fourth cell is empty.");
  }

  Attempt Strong(bool right) const {
    const std::string lines = absl::StrCat(
        "It lies on ",
        std::ranges::count_if(
            kLines, [&](Bitboard line) { return Contains(line, move_); }),
        " lines.");
    return right ? Right("is a strong cell", lines)
                 : Wrong("is not a strong cell", lines);
  }

  Attempt Defence(bool right) const {
    if (right) {
      if (next_.finished()) return Right("ends the game");
      if (BlockingCells(position_) != 0)
        return Right("blocks " + opponent_ + "'s threat");
      return Right("leaves " + opponent_ + " no forced sequence", Danger());
    }
    const ForcedSequence allowed = SequenceIn(next_);
    if (allowed.empty()) {
      return Wrong("is a threat, not a defence",
                   opponent_ + " blocks it, and you are to move again.",
                   {First(BlockingCells(next_))});
    }
    return Wrong("does not stop " + opponent_,
                 ChanceText(next_.mover(), allowed), allowed);
  }

  // `ruling` proves that the move wins in time. Nothing if the budget does not
  // allow a fastest win that begins with it.
  Attempt InTime(const Solution& ruling, const Budget& budget) const {
    if (next_.finished()) return Right("completes a line");
    const Solution measured = solver_.Narrow(next_, ruling, budget);
    const int moves_left = measured.distance.at_least;
    const std::vector<Cell> rest = solver_.BestLine(next_, measured, budget);
    if (std::cmp_not_equal(rest.size(), 2 * moves_left)) return {};
    const std::string threat = ThreatWords(position_, move_);
    return Right(threat.empty() ? "makes no threat yet, but " +
                                      review::WinsIn({0, moves_left + 1})
                                : threat,
                 "", rest);
  }

  // `ruling` proves that the move wins, or that it does not lose.
  Attempt KeepsValue(Theme theme, const Solution& ruling) const {
    if (next_.finished()) return Right("ends the game");
    const ValueRange value =
        -(ruling.value & solver_.Solve(next_, budget_).value);
    const bool wins = value.Is(Value::kWin);
    std::string why = BlockingCells(position_) != 0
                          ? "It blocks " + opponent_ + "'s threat."
                          : Danger();
    if (theme != Theme::kBlock) {
      absl::StrAppend(&why, why.empty() ? "" : " ",
                      wins ? HowItWins() : HowItHolds());
    }
    Attempt attempt = Right(review::ResultWords(value), why);
    if (theme != Theme::kBlock && value.settled()) {
      attempt.continuation = {move_};
      const Distance distance =
          review::PlayOut(solver_, position_, value.at_least,
                          wins ? line_budget_ : budget_, attempt.continuation);
      attempt.best_play = !wins || distance.exact();
    }
    return attempt;
  }

  // `ruling` proves that the move is wrong.
  Attempt Refuted(ExerciseKind kind, const Solution& ruling) const {
    review::MoveVerdict verdict = review::JudgeMove(
        solver_, position_, move_, {.value = {ValueAskedFor(kind.theme)}},
        ruling, budget_);
    if (!verdict.mistake())
      return TooSlow(kind.length.value_or(1), verdict.after, ruling);
    verdict.best_line.clear();  // That is for the user to find.
    const bool loses = verdict.after.Is(Value::kLoss);
    review::ExtendRefutation(solver_, verdict, loses ? line_budget_ : budget_);
    std::string why;
    if (verdict.allows_sequence()) {
      why = ChanceText(next_.mover(), verdict.refutation);
    } else if (!verdict.refutation.empty()) {
      why = review::ReplyWords(verdict) + ".";
    }
    return Wrong(loses ? "loses" : "gives up the win", why, verdict.refutation);
  }

 private:
  // The shortest, if there is time to find that.
  ForcedSequence SequenceIn(const Position& position) const {
    return ShortestSequence(position, budget_).value_or(AnySequence(position));
  }

  // How the opponent would have won, had it been his move.
  std::string Danger() const {
    const review::Finding found =
        review::Examine(solver_, position_.AfterPass(), budget_);
    if (!found.value.Is(Value::kWin)) return "";
    return absl::StrCat(opponent_, " was threatening ",
                        found.sequence && !found.sequence->empty()
                            ? SequenceWords(*found.sequence)
                            : "to win by playing " + CellName(found.move),
                        ".");
  }

  // Of a move that wins.
  std::string HowItWins() const {
    const std::string outcome = "no reply saves " + opponent_ + ".";
    const std::string threat = ThreatWords(position_, move_);
    if (!threat.empty()) return "This move " + threat + ", and " + outcome;
    const ForcedSequence plan = SequenceIn(next_.AfterPass());
    if (plan.empty()) return "This move makes no threat yet, but " + outcome;
    return "This move prepares " + SequenceWords(plan) + ", and " + outcome;
  }

  // Of a move that does not lose.
  std::string HowItHolds() const {
    const std::string threat = ThreatWords(position_, move_);
    return absl::StrCat("This move ", threat.empty() ? "" : threat + ", and ",
                        "leaves ", opponent_, " no way to win.");
  }

  Attempt TooSlow(int length, ValueRange value, const Solution& ruling) const {
    const Solution slower = solver_.Narrow(
        next_,
        {.value = -value, .move = ruling.move, .distance = ruling.distance},
        line_budget_);
    std::vector<Cell> replies = solver_.BestLine(next_, slower, line_budget_);
    if (replies.empty() && slower.move != kNoCell) replies = {slower.move};
    const std::string fault =
        length == 1 ? "does not complete a line"
                    : "does not win in " + review::MoveCount(length);
    return Wrong(
        fault,
        value.Is(Value::kWin)
            ? "It still wins, but " + review::Needs(slower.distance + 1) + "."
            : "",
        replies);
  }

  Attempt Right(const std::string& clause, const std::string& why = "",
                const std::vector<Cell>& replies = {}) const {
    return {true, review::WithMove(move_, replies),
            absl::StrCat(CellName(move_), " ", clause, why.empty() ? "." : ". ",
                         why)};
  }

  Attempt Wrong(const std::string& fault, const std::string& why,
                const std::vector<Cell>& replies = {}) const {
    Attempt attempt = Right(fault, why, replies);
    attempt.right = false;
    return attempt;
  }

  Position position_;
  Cell move_;
  Position next_;
  std::string opponent_ = PlayerName(next_.mover());
  Solver& solver_;
  Budget budget_;
  Budget line_budget_;
};

}  // namespace

Ruling RuleOn(const Position& position, ExerciseKind kind, Cell move,
              Solver& solver, const Budget& budget) {
  const Position next = position.After(move);
  Ruling ruling;
  if (kind.theme == Theme::kWin || kind.theme == Theme::kSequence) {
    const int left = kind.length.value_or(1) - 1;
    ruling.next = solver.DecideWithin(next, position.mover(), left, budget);
    if (ruling.next.distance.within) ruling.right = true;
    if (ruling.next.distance.at_least > left) ruling.right = false;
  } else if (AsksForValue(kind.theme)) {
    const Value wanted = ValueAskedFor(kind.theme);
    ruling.next = solver.Decide(
        next, wanted == Value::kWin ? Goal::kAvoidLoss : Goal::kWin, budget);
    const ValueRange value = -ruling.next.value;
    if (value.at_least >= wanted) ruling.right = true;
    if (value.at_most < wanted) ruling.right = false;
  } else if (const auto answers = BoardAnswers(position, kind.theme)) {
    ruling.right = Contains(*answers, move);
  } else {
    ruling.right =
        next.finished() ||
        (Contains(DefendingMoves(position), move) && AnySequence(next).empty());
  }
  return ruling;
}

Attempt TryMove(const Position& position, ExerciseKind kind, Cell move,
                Solver& solver, const Budget& budget) {
  const Ruling ruling = RuleOn(position, kind, move, solver, budget);
  if (!ruling.right) return {};
  const bool right = *ruling.right;
  const Explainer explainer(position, move, solver, budget);
  if (kind.theme == Theme::kThreat) return explainer.Threat(right);
  if (kind.theme == Theme::kStrong) return explainer.Strong(right);
  if (kind.theme == Theme::kDefend) return explainer.Defence(right);
  if (!right) return explainer.Refuted(kind, ruling.next);
  if (AsksForValue(kind.theme))
    return explainer.KeepsValue(kind.theme, ruling.next);
  return explainer.InTime(ruling.next, budget);
}

std::optional<Retry> RetryOf(const review::MoveVerdict& verdict) {
  const std::string opponent = PlayerName(Opponent(verdict.player()));
  if (verdict.safer != kNoCell) {
    return Retry{
        Theme::kDefend,
        {verdict.safer},
        "Find a defence that leaves " + opponent + " no forced sequence."};
  }
  if (!verdict.mistake() || verdict.best_line.empty()) return std::nullopt;
  // Beyond a fork it would be unfair to refuse a slower win.
  const int length = SequenceLength(verdict.missed_sequence);
  if (length == 1)
    return Retry{Theme::kWin, verdict.missed_sequence, "Complete a line."};
  if (length == 2)
    return Retry{Theme::kSequence, verdict.missed_sequence,
                 "Win in 2 moves, with a fork."};
  if (verdict.before.Is(Value::kWin))
    return Retry{
        Theme::kQuiet, {verdict.better()}, "Find a move that keeps the win."};
  return Retry{
      Theme::kHold, {verdict.better()}, "Find a move that does not lose."};
}

}  // namespace qubic

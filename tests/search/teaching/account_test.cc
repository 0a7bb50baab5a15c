// Games between the levels: every sentence of their accounts is read back, and
// what it claims is put to a second solver. QUBIC_ACCOUNT_GAMES sets how many.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/game_file.h"
#include "engine/queries.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "search/searcher.h"
#include "search/teaching/attempts.h"
#include "search/teaching/fair_openings.h"
#include "search/teaching/review.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using review::MoveVerdict;
using review::Reason;

#ifdef NDEBUG
constexpr int kGames = 200;
#else
constexpr int kGames = 20;  // The sanitizers keep assertions on.
#endif

// A claim from the opening table can be too hard to prove again. It is counted.
constexpr Budget kBudgetToCheck{.nodes = 20'000};

std::unique_ptr<Solver> NewSolver() {
  return *Solver::Create({.hash_bytes = size_t{16} << 20});
}

// A sentence with @ for each cell, # for each number, P for the player who
// moves and Q for the opponent.
struct Sentence {
  Sentence(const std::string& text, Player player) {
    for (size_t i = 0; i < text.size();) {
      const size_t digits =
          std::min(text.find_first_not_of("0123456789", i), text.size()) - i;
      if (digits == 3) {
        cells.push_back(First(Cells(text.substr(i, 3))));
        form += '@';
      } else if (digits > 0) {
        numbers.push_back(std::stoi(text.substr(i, digits)));
        form += '#';
      } else {
        const bool is_name = text[i] == 'X' || text[i] == 'O';
        form += !is_name ? text[i] : text[i] == Letter(player) ? 'P' : 'Q';
      }
      i += std::max<size_t>(digits, 1);
    }
    form = absl::StrReplaceAll(form, {{"# moves", "#"}, {"# move", "#"}});
  }

  std::string form;
  std::vector<Cell> cells;
  std::vector<int> numbers;
};

// What one sentence says of one move. It knows nothing of the verdict.
class Claims {
 public:
  Claims(Solver& solver, const Position& before, Cell move, Sentence said)
      : solver_(solver),
        before_(before),
        move_(move),
        after_(before.After(move)),
        said_(std::move(said)),
        // The move that it names is the opponent's, or else the player's.
        from_(said_.form.find("Q replies") != std::string::npos ||
                      said_.form.starts_with("Q now has")
                  ? after_
                  : before_) {}

  // Each phrase is struck out once checked, and only joining words may be left.
  void Check(std::map<std::string, int>& counts) {
    counts_ = &counts;
    CheckDistances();
    CheckValues();
    CheckSequences();
    CheckTactics();
    for (const auto word : absl::StrSplit(said_.form, absl::ByAnyChar(" ,.:"),
                                          absl::SkipEmpty())) {
      EXPECT_THAT(std::string(word),
                  testing::AnyOf("P", "and", "but", "which", "This", "move"))
          << "unchecked: " << said_.form;
    }
  }

 private:
  void If(const std::string& phrase, const std::function<bool()>& is_true) {
    const size_t at = said_.form.find(phrase);
    if (at == std::string::npos) return;
    said_.form.erase(at, phrase.size());
    too_hard_ = false;
    const bool confirmed = is_true();
    ++(*counts_)[too_hard_ ? "(too hard to check)" : phrase];
    EXPECT_TRUE(confirmed || too_hard_) << phrase;
  }

  Value ValueOf(const Position& position) const {
    const ValueRange value = solver_.Solve(position, kBudgetToCheck).value;
    too_hard_ |= !value.settled();
    return value.at_least;
  }
  bool Holds(const Position& position) const {
    const ValueRange value =
        solver_.Decide(position, Goal::kAvoidLoss, kBudgetToCheck).value;
    too_hard_ |= value.at_least == Value::kLoss && !value.settled();
    return value.at_least > Value::kLoss;
  }
  Value Before() const { return ValueOf(before_); }
  Value After() const { return -ValueOf(after_); }
  Cell Named() const { return said_.cells.at(0); }
  Position AfterNamed() const { return from_.After(Named()); }
  Bitboard AllNamed() const {
    Bitboard cells = 0;
    for (const Cell cell : said_.cells) cells |= Bit(cell);
    return cells;
  }
  int Number(size_t i = 0) const { return said_.numbers.at(i); }

  bool WinsWithin(const Position& position, Player winner, int moves) const {
    const Distance found =
        solver_.DecideWithin(position, winner, moves, kBudgetToCheck).distance;
    too_hard_ |= found == Distance{};
    return found.within.has_value();
  }
  // The move that the sentence names, or else the best.
  bool NamedWinsWithin(int moves) const {
    if (said_.cells.empty()) return WinsWithin(from_, from_.mover(), moves);
    return moves > 0 && WinsWithin(AfterNamed(), from_.mover(), moves - 1);
  }
  bool PlayedWinsWithin(int moves) const {
    return moves > 0 && WinsWithin(after_, before_.mover(), moves - 1);
  }
  bool NamedLosesWithin(int moves) const {
    return WinsWithin(said_.cells.empty() ? before_ : AfterNamed(),
                      after_.mover(), moves);
  }
  bool PlayedLosesWithin(int moves) const {
    return WinsWithin(after_, after_.mover(), moves);
  }
  int DistanceOf(const Position& position) const {
    const Distance found = solver_.Measure(position, kBudgetToCheck).distance;
    too_hard_ |= !found.exact();
    return found.at_least;
  }
  int LastNumber() const { return said_.numbers.back(); }

  bool NamedForks() const {
    return HasSeveral(BlockingCells(AfterNamed())) &&
           WinningCells(AfterNamed()) == 0;
  }
  bool NamedStartsASequence() const {
    const Bitboard blocks = BlockingCells(AfterNamed());
    return WinningCells(AfterNamed()) == 0 && blocks != 0 &&
           !ShortestSequence(AfterNamed().After(First(blocks))).empty();
  }
  bool Allows(Cell move) const {
    return !AnySequence(before_.After(move)).empty();
  }
  bool EveryMoveAllows(bool but_threats) const {
    for (const Cell move : CellsOf(before_.legal_moves())) {
      const bool threat = BlockingCells(before_.After(move)) != 0;
      if (!(but_threats && threat) && !Allows(move)) return false;
    }
    return true;
  }

  void CheckDistances() {
    const auto named_is_faster = [&] {
      return said_.numbers.size() < 2 || Number(0) < Number(1);
    };
    If("Playing @ is faster: it", named_is_faster);
    If("Another move is faster: it", named_is_faster);
    If("this move needs at least #",
       [&] { return !PlayedWinsWithin(LastNumber() - 1); });
    If("this move needs #", [&] {
      return PlayedWinsWithin(LastNumber()) &&
             !PlayedWinsWithin(LastNumber() - 1);
    });
    const auto named_lasts = [&] { return Number(0) > Number(1); };
    If("Playing @ holds out longer", named_lasts);
    If("Another move holds out longer", named_lasts);
    If("Q then needs at least # to win",
       [&] { return !NamedLosesWithin(Number() - 1); });
    If("Q then needs # to win", [&] {
      return NamedLosesWithin(Number()) && !NamedLosesWithin(Number() - 1);
    });
    If("rather than # or fewer", [&] { return PlayedLosesWithin(Number(1)); });
    If("rather than #", [&] { return DistanceOf(after_) == Number(1); });
    If("wins within #", [&] { return NamedWinsWithin(Number()); });
    If("wins in #", [&] {
      return NamedWinsWithin(Number()) && !NamedWinsWithin(Number() - 1);
    });
    If("wins at once", [&] { return NamedWinsWithin(1); });
    If("no move wins faster",
       [&] { return DistanceOf(before_) == DistanceOf(after_) + 1; });
    If("no move holds out longer",
       [&] { return DistanceOf(before_) == DistanceOf(after_); });
    If("The move played wins at least as soon", [&] {
      return PlayedWinsWithin(SequenceLength(ShortestSequence(before_)));
    });
  }

  void CheckValues() {
    using enum Value;
    const auto turns = [&](Value from, Value to) {
      return [=, this] { return Before() == from && After() == to; };
    };
    If("turns a win into a loss", turns(kWin, kLoss));
    If("turns a draw into a loss", turns(kDraw, kLoss));
    If("keeps the win", turns(kWin, kWin));
    If("is still winning", turns(kWin, kWin));
    If("This move holds the draw", turns(kDraw, kDraw));
    If("was already losing against best play", turns(kLoss, kLoss));
    If("had no defence", turns(kLoss, kLoss));
    If("every move loses", turns(kLoss, kLoss));
    If("gives up the win", [&] { return Before() == kWin && Holds(after_); });
    const auto loses = [&] { return Holds(before_) && After() == kLoss; };
    If("This move loses", loses);
    If("lost the game", loses);
    If("was the last mistake",
       [&] { return Holds(after_) && (Before() == kWin || loses()); });
    If("The better move is @",
       [&] { return ValueOf(AfterNamed()) == -Before() && Named() != move_; });
    If("Q replies at @", [&] { return -ValueOf(AfterNamed()) == -After(); });
    If("wins against every defence",
       [&] { return ValueOf(AfterNamed()) == kLoss; });
    If("holds the draw", [&] { return ValueOf(AfterNamed()) == kDraw; });
    // These claim nothing of the game.
    for (const char* phrase :
         {"The search did not settle whether this move is a mistake",
          "The best move was not found in time", "At move #", "Move #, P at @"})
      If(phrase, [] { return true; });
  }

  void CheckSequences() {
    const auto missed = [&](int least, int most) {
      return [=, this] {
        const int length = SequenceLength(ShortestSequence(before_));
        return least <= length && length <= most &&
               (length == 1 || BlockingCells(after_) == 0 || Holds(after_));
      };
    };
    const auto allowed = [&](int least, int most) {
      return [=, this] {
        const int length = SequenceLength(ShortestSequence(after_));
        return least <= length && length <= most;
      };
    };
    If("fork at @", [&] {
      // Put back, for the phrase that comes before it.
      said_.form = absl::StrReplaceAll(said_.form, {{" a .", " a fork."}});
      return NamedForks();
    });
    If("that starts at @", [&] { return NamedStartsASequence(); });
    If("starts a forced sequence", [&] { return NamedStartsASequence(); });
    If("wins with a fork", [&] { return NamedForks(); });
    If("could have completed a line at @",
       [&] { return AfterNamed().finished() && !after_.finished(); });
    If("could have completed a line", missed(1, 1));
    If("missed a fork", missed(2, 2));
    If("missed a forced sequence", missed(3, kCellCount));
    If("Q now has a fork", allowed(2, 2));
    If("Q now has a forced sequence", allowed(3, kCellCount));
    If("let Q complete a line", allowed(1, 1));
    If("let in a fork", allowed(2, 2));
    If("let in a forced sequence", allowed(3, kCellCount));
    If("this move leaves Q no forced sequence", allowed(0, 0));
    If("Taking @ first",
       [&] { return ShortestSequence(after_)[0] == Named(); });
    If("Playing @ instead", [&] { return Named() != move_; });
    If("would have left Q no forced sequence",
       [&] { return !Allows(Named()); });
    If("every move allowed a forced sequence",
       [&] { return EveryMoveAllows(false); });
    If("only a threat could put off a forced sequence",
       [&] { return EveryMoveAllows(true); });
  }

  void CheckTactics() {
    const Bitboard blocks = BlockingCells(before_);
    const Bitboard made = BlockingCells(after_) & ~WinningCells(before_);
    If("completes a line and wins",
       [&] { return Contains(WinningCells(before_), move_); });
    If("Q can now complete a line at @",
       [&] { return Contains(WinningCells(after_), Named()); });
    If("Q has threats at @ and @", [&] {
      said_.form = absl::StrReplaceAll(said_.form, {{"@", ""}});
      return AllNamed() == blocks;
    });
    If("one move cannot stop them all", [&] { return HasSeveral(blocks); });
    If("did not block Q's threat at @",
       [&] { return blocks == Bit(Named()) && Named() != move_; });
    If("can block only one of Q's threats",
       [&] { return HasSeveral(blocks) && Contains(blocks, move_); });
    If("blocks Q's threat", [&] { return blocks == Bit(move_); });
    If("blocks the threat", [&] { return blocks == Bit(Named()); });
    If("The block also", [&] { return Contains(blocks, move_); });
    If("threatens to complete a line at @", [&] { return made == AllNamed(); });
    If("makes a fork, with threats at @ and @", [&] {
      said_.form = absl::StrReplaceAll(said_.form, {{"@", ""}});
      return made == AllNamed();
    });
    If("that comes too late", [&] { return WinningCells(after_) != 0; });
  }

  Solver& solver_;
  const Position before_;
  const Cell move_;
  const Position after_;
  Sentence said_;
  const Position from_;
  std::map<std::string, int>* counts_ = nullptr;
  mutable bool too_hard_ = false;
};

class Account : public testing::Test {
 protected:
  // Every fourth begins with a fair opening, so that there are draws to lose.
  Game PlayedGame(int number) {
    Game game = number % 4 == 3 ? fair_[random_() % fair_.size()] : Game();
    const int levels[] = {static_cast<int>(random_() % 11),
                          static_cast<int>(random_() % 11)};
    while (!game.position().finished()) {
      EXPECT_TRUE(
          player_
              .SetOptions({.hash_megabytes = 1,
                           .own_book = true,
                           .skill_level = levels[game.moves().size() % 2],
                           .seed = random_()})
              .ok());
      SearchLimits limits;
      limits.nodes = 500;
      EXPECT_TRUE(
          game.Play(player_.Search(game.position(), limits).best_move()).ok());
    }
    return game;
  }

  review::Review Reviewed(const Game& game, uint64_t nodes, bool measure) {
    reviewer_->Clear();
    return review::ReviewGame(
        *reviewer_, game, [&] { return Budget{.nodes = nodes}; }, measure);
  }

  void CheckText(const MoveVerdict& verdict, const std::string& text) {
    for (const auto sentence : absl::StrSplit(text, '.', absl::SkipEmpty())) {
      const std::string whole =
          std::string(absl::StripAsciiWhitespace(sentence)) + ".";
      SCOPED_TRACE(whole);
      Claims(*judge_, verdict.position, verdict.move,
             Sentence(whole, verdict.player()))
          .Check(counts_);
      ++counts_["(sentences)"];
    }
  }

  // After its first move, neither side of `line` could have done better.
  void CheckPlayedOut(const Position& start, const std::vector<Cell>& line) {
    Game game(start);
    for (const Cell move : line) ASSERT_TRUE(game.Play(move).ok());
    ASSERT_TRUE(game.position().finished());
    if (line == ShortestSequence(start)) return;  // The defence has no choice.
    const Solution rest = judge_->Measure(start.After(line[0]), kBudgetToCheck);
    if (!rest.value.Is(Value::kDraw) && !rest.distance.exact()) return;
    EXPECT_EQ(game.position().outcome() == Outcome::kDraw,
              rest.value.Is(Value::kDraw));
    if (!rest.value.decisive()) return;
    EXPECT_EQ(rest.distance.exact(), line.size() / 2);
    ++counts_["(lines with the longest defence)"];
  }

  void CheckMove(const MoveVerdict& verdict) {
    for (const Reason& reason : review::Reasons(verdict)) {
      CheckText(verdict, reason.text);
      Game line(verdict.position);
      for (const Cell move : reason.line) ASSERT_TRUE(line.Play(move).ok());
    }
    if (!verdict.played_out) return;
    CheckPlayedOut(verdict.position, verdict.best_line);
    if (verdict.mistake())
      CheckPlayedOut(verdict.position.After(verdict.move), verdict.refutation);
  }

  void CheckTurningPoints(const Game& game, const review::Review& review) {
    for (const review::TurningPoint& point : review::TurningPoints(review)) {
      const MoveVerdict& verdict = review.moves[point.index];
      CheckText(verdict, point.text);
      ++counts_["(" + point.kind + ")"];
      if (point.kind != "let_in") continue;
      // A move is blamed only if the user can find a better one.
      const Retry retry = RetryOf(verdict).value();
      EXPECT_TRUE(AnySequence(verdict.position.After(retry.line[0])).empty());
    }
    if (!review.winner) return;
    for (size_t i = game.moves().size(); i-- > review.won_after;) {
      const Position position = game.PositionAfter(i);
      EXPECT_TRUE(judge_->Solve(position, kBudgetToCheck)
                      .value.Allows(position.mover() == review.winner
                                        ? Value::kWin
                                        : Value::kLoss));
    }
  }

  // `more` had more search than `less`, and perhaps less of the game.
  void CheckNothingIsWithdrawn(const MoveVerdict& less,
                               const MoveVerdict& more) {
    const std::vector<Reason> later = review::Reasons(more);
    const bool proves_as_much = (less.before & more.before) == more.before &&
                                (less.after & more.after) == more.after;
    if (!proves_as_much) return;
    EXPECT_TRUE(less.safer == kNoCell || less.safer == more.safer);
    for (const Reason& reason : review::Reasons(less)) {
      if (reason.line.empty()) continue;
      SCOPED_TRACE(reason.text);
      const auto again = std::ranges::find(later, reason.kind, &Reason::kind);
      ASSERT_NE(again, later.end());
      const size_t named = reason.line[0] == less.move ? 1 : 0;
      ASSERT_GT(again->line.size(), named);
      EXPECT_EQ(again->line[named], reason.line[named]);
      if (reason.kind == "allows" || reason.kind.starts_with("missed_")) {
        EXPECT_EQ(again->line, reason.line);
      }
      ++counts_["(lines that more search kept)"];
    }
  }

  Random random_{30};
  const std::vector<Game> fair_ = FairOpenings();
  Searcher player_;
  const std::unique_ptr<Solver> reviewer_ = NewSolver();
  const std::unique_ptr<Solver> judge_ = NewSolver();
  std::map<std::string, int> counts_;
};

TEST_F(Account, EveryClaimIsTrueAndMoreSearchOnlyAdds) {
  const char* wanted = std::getenv("QUBIC_ACCOUNT_GAMES");
  const int games = wanted != nullptr ? std::stoi(wanted) : kGames;
  for (int number = 0; number < games && !HasFailure(); ++number) {
    const Game game = PlayedGame(number);
    SCOPED_TRACE(ToGameFile(game));
    judge_->Clear();
    const review::Review glance = Reviewed(game, 150, false);
    CheckTurningPoints(game, glance);
    for (size_t i = game.moves().size(); i-- > 0;) {
      SCOPED_TRACE(i + 1);
      CheckMove(glance.moves[i]);
      if (!glance.moves[i].mistake() && random_() % 2 == 0) continue;
      // As the page asks for it: alone, and with distances.
      Game alone(game.PositionAfter(i));
      ASSERT_TRUE(alone.Play(game.moves()[i]).ok());
      const MoveVerdict study = Reviewed(alone, 500, true).moves[0];
      CheckMove(study);
      CheckNothingIsWithdrawn(glance.moves[i], study);
    }
  }
  for (const auto& [what, count] : counts_) RecordProperty(what, count);
  EXPECT_LT(20 * counts_["(too hard to check)"], counts_["(sentences)"]);
  for (const char* what :
       {"(lost)", "(let_in)", "(lines with the longest defence)",
        "(lines that more search kept)", "had no defence", "wins in #",
        "The better move is @", "Playing @ holds out longer"}) {
    EXPECT_GT(counts_[what], 0) << what;
  }
}

}  // namespace
}  // namespace qubic::test

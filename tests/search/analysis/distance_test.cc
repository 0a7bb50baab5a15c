#include "search/distance.h"

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/formats/words.h"
#include "engine/lines.h"
#include "engine/queries.h"
#include "engine/symmetry.h"
#include "search/move_solver.h"
#include "search/searcher.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "search/teaching/quiet_games.h"
#include "search/threats/stall_finder.h"
#include "tests/search/exhaustive.h"
#include "tests/support/certificates.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

using test::Exhaustive;

std::unique_ptr<Solver> DistanceSolver(size_t bytes = 16 << 20) {
  return Solver::Create({.hash_bytes = bytes, .use_book = false}).value();
}

bool DecidedWithin(const Position& position, bool winning, int moves) {
  return winning ? Exhaustive::WinsWithin(position.own(), position.other(),
                                          true, moves)
                 : Exhaustive::WinsWithin(position.other(), position.own(),
                                          false, moves);
}

struct Measured {
  Position position;
  Solution solution;

  bool winning() const { return solution.value.Is(Value::kWin); }
  int moves() const { return solution.distance.at_least; }
};

// Won or lost positions, up to three moves on from those of the suites. Only
// the last of those moves may be a blunder.
std::vector<Measured> MeasuredPositions(size_t count, int least_marks,
                                        int most_marks) {
  const auto solver = DistanceSolver();
  std::vector<Position> starts;
  for (const char* suite : {"opening", "early", "middle", "end"}) {
    for (const auto& [start, label] : test::Suite(suite)) {
      const int marks = Count(~start.empty());
      if (marks >= least_marks && marks <= most_marks) starts.push_back(start);
    }
  }
  test::Random random(count);
  std::set<Position> seen;
  std::vector<Measured> found;
  while (found.size() < count) {
    Position position = starts[random() % starts.size()];
    for (uint64_t left = random() % 3; left > 0; --left) {
      const Cell safe = SafeActiveMove(position, 1, random);
      if (safe != kNoCell) position = position.After(safe);
    }
    if (random() % 2 == 0)
      position = position.After(AnyOf(position.empty(), random));
    if (position.finished() || !seen.insert(position).second ||
        !solver->Solve(position, {.nodes = 300}).value.decisive())
      continue;
    const Solution solution = solver->Measure(position, {.nodes = 3000});
    if (solution.distance.exact()) found.push_back({position, solution});
  }
  return found;
}

TEST(DistanceTest, SaysWhatIsExactAndWhatIsABound) {
  EXPECT_EQ(DistanceText(Distance::Exactly(7)), "in 7");
  EXPECT_EQ(DistanceText({7, 11}), "in 7 to 11");
  EXPECT_EQ(DistanceText({7}), "in 7 or more");
  EXPECT_EQ(DistanceText({0, 11}), "within 11");
  EXPECT_EQ(DistanceText({}), "");
  EXPECT_EQ((Distance{7, 11}.exact()), std::nullopt);
  EXPECT_EQ((Distance{7, 11} & Distance{9}), (Distance{9, 11}));
}

TEST(DistanceTest, AgreesWithPlainMinimax) {
  std::array<int, 7> by_distance{};
  int quiet_is_faster = 0;
  int loser_stalls = 0;
  for (const Measured& measured : MeasuredPositions(400, 24, 38)) {
    const Position& position = measured.position;
    const int moves = measured.moves();
    if (moves > 6 || (moves > 4 && by_distance[moves] >= 12)) continue;
    ASSERT_TRUE(DecidedWithin(position, measured.winning(), moves))
        << testing::PrintToString(position);
    ASSERT_FALSE(DecidedWithin(position, measured.winning(), moves - 1))
        << testing::PrintToString(position);
    ++by_distance[moves];
    const Position next = position.After(measured.solution.move);
    if (measured.winning()) {
      quiet_is_faster +=
          static_cast<int>(ShortestSequence(position).size()) > 2 * moves - 1;
    } else {
      loser_stalls += CompletingCells(next.other(), next.own()) != 0;
    }
  }
  for (int moves = 2; moves <= 6; ++moves)
    EXPECT_GE(by_distance[moves], 5) << moves;
  EXPECT_GE(quiet_is_faster, 1);
  EXPECT_GE(loser_stalls, 5);
}

TEST(DistanceTest, AStallHoldsWithAnyMarkThatDoesNotSpoilIt) {
  test::Random random(3);
  portable::StallFinder finder;
  int with_threats = 0;
  for (int round = 0; round < 1500; ++round) {
    const Position position = test::RandomPosition(random, 14 + round % 24);
    const int horizon = 1 + round % (round % 10 == 3 ? 4 : 3);
    if (CompletingCells(position.own(), position.other()) != 0 ||
        !finder.Find(portable::Stars::Of(position.other()),
                     portable::Stars::Of(position.own()), horizon)) {
      continue;
    }
    with_threats += finder.found().plies > 0;
    ASSERT_FALSE(DecidedWithin(position, false, horizon))
        << testing::PrintToString(position);
    const Bitboard harmless = position.empty() & ~finder.spoiling_cells();
    for (const Cell cell : CellsOf(harmless)) {
      ASSERT_FALSE(Exhaustive::WinsWithin(position.other() | Bit(cell),
                                          position.own(), false, horizon))
          << testing::PrintToString(position) << " with " << CellName(cell);
    }
  }
  EXPECT_GE(with_threats, 50);
}

// The defender is to move. He follows the stall for as long as each move is a
// threat that the attacker must block, and minimax takes over from there.
bool StallHolds(Position position, const portable::Sequence& stall,
                int horizon) {
  for (int ply = 0; ply + 1 < stall.plies; ply += 2, --horizon) {
    if (!Contains(position.empty(), stall.cells[ply])) return false;
    position = position.After(stall.cells[ply]);
    const Bitboard blocks = BlockingCells(position);
    if (WinningCells(position) != 0 || blocks == 0) return false;
    if (HasSeveral(blocks)) return true;
    position = position.After(First(blocks));
  }
  return !DecidedWithin(position, false, horizon);
}

TEST(DistanceTest, AStallHoldsAtLongHorizonsToo) {
  test::Random random(5);
  portable::StallFinder finder;
  std::array<int, 10> stalls{};
  for (int round = 0; round < 20'000; ++round) {
    const Position position =
        test::RandomQuietPosition(random, 10 + round % 13);
    const int horizon = 5 + round % 5;
    if (stalls[horizon] == 6 ||
        !finder.Find(portable::Stars::Of(position.other()),
                     portable::Stars::Of(position.own()), horizon) ||
        finder.found().plies % 2 != 0) {
      continue;
    }
    ++stalls[horizon];
    ASSERT_TRUE(StallHolds(position, finder.found(), horizon))
        << testing::PrintToString(position);
    for (const Cell cell :
         CellsOf(position.empty() & ~finder.spoiling_cells())) {
      ASSERT_TRUE(
          StallHolds(position.AfterPass().After(cell), finder.found(), horizon))
          << testing::PrintToString(position) << " with " << CellName(cell);
    }
  }
  for (int horizon = 5; horizon <= 9; ++horizon)
    EXPECT_EQ(stalls[horizon], 6) << horizon;
}

// Where the loser's threats decide the distance, one stall too many would show.
TEST(DistanceTest, StallsAgreeWithMinimaxAtLongDistances) {
  std::array<int, 9> by_distance{};
  for (const Measured& measured : MeasuredPositions(250, 33, 40)) {
    const Position& position = measured.position;
    const int moves = measured.moves();
    if (measured.winning() || moves < 6 || moves > 8 ||
        by_distance[moves] >= 2 ||
        BlockingCells(position.After(measured.solution.move)) == 0) {
      continue;
    }
    ++by_distance[moves];
    ASSERT_TRUE(DecidedWithin(position, false, moves))
        << testing::PrintToString(position);
    ASSERT_FALSE(DecidedWithin(position, false, moves - 1))
        << testing::PrintToString(position);
  }
  for (int moves = 6; moves <= 8; ++moves)
    EXPECT_GE(by_distance[moves], 1) << moves;
}

TEST(DistanceTest, AFalseValueIsRefutedAndGetsNoDistance) {
  const auto solver = DistanceSolver();
  const auto suite = test::Suite("end");
  for (size_t i = 0; i < suite.size(); i += 25) {
    const Position& position = suite[i].position;
    const Value value = solver->Solve(position).value.at_least;
    for (const Value claimed : {Value::kWin, Value::kLoss}) {
      if (claimed == value) continue;
      const Solution found = solver->Narrow(position, {{claimed, claimed}});
      EXPECT_FALSE(found.value.Allows(claimed));
      EXPECT_TRUE(found.value.Allows(value));
      EXPECT_EQ(found.distance, Distance{});
    }
  }
}

TEST(DistanceTest, FallsByOneEachRoundOfTheReturnedMoves) {
  const auto solver = DistanceSolver();
  for (const Measured& measured : MeasuredPositions(30, 6, 24)) {
    Position position = measured.position;
    int left = measured.moves();
    for (bool winning = measured.winning(); left > 0; winning = !winning) {
      solver->Clear();
      const Solution solution = solver->Measure(position);
      ASSERT_TRUE(solution.value.Is(winning ? Value::kWin : Value::kLoss));
      ASSERT_EQ(solution.distance.exact(), left);
      position = position.After(solution.move);
      left -= winning ? 1 : 0;
    }
    EXPECT_EQ(solver->Measure(position).distance.exact(), 0);
    EXPECT_EQ(solver->BestLine(measured.position, measured.solution).size(),
              2 * measured.moves() - (measured.winning() ? 1 : 0));
  }
}

TEST(DistanceTest, BoundsAreTrueAtEveryBudgetAndInATinyTable) {
  const auto solver = DistanceSolver(64 << 10);
  int open = 0;
  for (const Measured& measured : MeasuredPositions(20, 6, 16)) {
    solver->Clear();
    Solution known = solver->Solve(measured.position);
    while (!known.distance.exact()) {
      known = solver->Narrow(measured.position, known, {.nodes = 400});
      ASSERT_LE(known.distance.at_least, measured.moves());
      ASSERT_GE(known.distance.within.value_or(kCellCount), measured.moves());
      ASSERT_LT(++open, 10'000);
    }
  }
  EXPECT_GT(open, 25);
}

// Each horizon from 15 to 31 takes some 130,000 nodes, and all look too near.
TEST(DistanceTest, AHardWinIsNotProvenAgainAtEveryHorizon) {
  const Position position = test::Fen(
      "---O--------XX-O/-----OX--OX--X--/-----OO--XX-----/---------------O X");
  const Solution found =
      DistanceSolver()->Measure(position, {.nodes = 1'200'000});
  EXPECT_TRUE(found.value.Is(Value::kLoss));
  EXPECT_EQ(found.distance.exact(), 15);
}

TEST(DistanceTest, TheEngineHurriesAndStallsByIt) {
  Searcher searcher;
  const auto solver = DistanceSolver();
  SearchLimits limits;
  limits.nodes = 100'000;
  for (const Measured& measured : MeasuredPositions(20, 8, 30)) {
    const SearchReport report = searcher.Search(measured.position, limits);
    EXPECT_EQ(report.distance, measured.solution.distance);
    EXPECT_EQ(report.score.moves(), measured.moves());
    const Solution next =
        solver->Measure(measured.position.After(report.best_move()));
    EXPECT_EQ(DistanceOfMove(-next.value, next.distance),
              measured.solution.distance);
  }
}

TEST(DistanceTest, EachMoveHasThatOfThePositionAfterIt) {
  const auto solver = DistanceSolver();
  const auto apart = DistanceSolver();
  for (const Measured& measured : MeasuredPositions(12, 22, 30)) {
    MoveSolver moves(*solver, measured.position);
    moves.Measure();
    EXPECT_EQ(moves.solution().distance, measured.solution.distance);
    EXPECT_EQ(moves.distance(moves.solution().move),
              measured.solution.distance);
    for (const Cell move : CellsOf(measured.position.empty())) {
      const Solution next = apart->Measure(measured.position.After(move));
      ASSERT_EQ(moves.value(move), -next.value);
      ASSERT_EQ(moves.distance(move),
                DistanceOfMove(-next.value, next.distance));
    }
  }
}

// One proof that a pass lasts so long serves all the moves that do no better.
TEST(DistanceTest, TheLosingMovesShareOneLowerBound) {
  const auto solver = DistanceSolver();
  const Position position = test::Fen(
      "OO-X------------/-----X----------/---------X------/X-----------O--- O");
  MoveSolver moves(*solver, position);
  moves.Measure();
  uint64_t apart = 0;
  for (const Cell move : CellsOf(DistinctMoves(position))) {
    solver->Clear();
    const Solution next = solver->Measure(position.After(move));
    ASSERT_EQ(moves.distance(move), DistanceOfMove(-next.value, next.distance));
    apart += next.nodes;
  }
  EXPECT_LT(3 * moves.solution().nodes, 2 * apart);
}

TEST(DistanceTest, ItsCertificateFitsNoOtherDistance) {
  const auto solver = DistanceSolver();
  for (const Measured& measured : MeasuredPositions(60, 6, 34)) {
    const Claim claim{measured.position, measured.solution.value,
                      measured.moves(), true};
    const std::string certificate = solver->Certify(claim).value();
    ASSERT_EQ(FlawOf(certificate), "") << CertificateHeader(claim);
    EXPECT_EQ(ParseCertificateHeader(certificate), claim);
    const std::string steps = certificate.substr(certificate.find('\n') + 1);
    for (const int error : {-1, 1}) {
      Claim forged = claim;
      forged.horizon = measured.moves() + error;
      EXPECT_NE(FlawOf(CertificateHeader(forged) + steps), "")
          << CertificateHeader(forged);
      EXPECT_FALSE(solver->Certify(forged).ok()) << CertificateHeader(forged);
    }
  }
}

// The rival is to move, and the prover claims that he is simply too late.
TEST(DistanceTest, TheCheckerTakesAnEmptyStallOnlyIfItHolds) {
  test::Random random(8);
  std::array<int, 5> accepted{};
  int false_claims = 0;
  for (int round = 0; round < 1200; ++round) {
    const Position position = test::RandomQuietPosition(random, 6 + round % 23);
    const int horizon = 2 + round % 3;
    Strategy strategy;
    strategy.BeginReplies();
    strategy.Sequence(ForcedSequence{}, 0);
    strategy.EndReplies();
    if (FlawOf(
            CertificateHeader({position, {.at_most = Value::kDraw}, horizon}) +
            strategy.bytes())
            .empty()) {
      if (++accepted[horizon] > 10 && horizon == 4) continue;
      ASSERT_FALSE(DecidedWithin(position, true, horizon))
          << testing::PrintToString(position);
    } else if (horizon < 4) {
      false_claims += DecidedWithin(position, true, horizon);
    }
  }
  for (int horizon = 2; horizon <= 4; ++horizon)
    EXPECT_GE(accepted[horizon], 10);
  EXPECT_GE(false_claims, 100);
}

// Each half alone, so that the other cannot be what fails.
TEST(DistanceTest, NeitherHalfOfACertificateStretches) {
  const auto solver = DistanceSolver();
  for (const Measured& measured : MeasuredPositions(61, 6, 34)) {
    if (measured.moves() < 2) continue;
    const ValueRange denied = measured.winning()
                                  ? ValueRange{.at_most = Value::kDraw}
                                  : ValueRange{.at_least = Value::kDraw};
    for (const bool upper : {true, false}) {
      Claim claim{measured.position, upper ? measured.solution.value : denied,
                  measured.moves() - (upper ? 0 : 1)};
      const std::string certificate = solver->Certify(claim).value();
      ASSERT_EQ(FlawOf(certificate), "") << CertificateHeader(claim);
      const std::string steps = certificate.substr(certificate.find('\n') + 1);
      claim.horizon = measured.moves() - (upper ? 1 : 0);
      EXPECT_NE(FlawOf(CertificateHeader(claim) + steps), "")
          << CertificateHeader(claim);
      claim.horizon = std::nullopt;
      if (!upper) {
        EXPECT_NE(FlawOf(CertificateHeader(claim) + steps), "")
            << CertificateHeader(claim);
      }
    }
  }
}

}  // namespace
}  // namespace qubic

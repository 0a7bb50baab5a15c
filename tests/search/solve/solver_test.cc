// The solver, and each of its rules, against plain minimax.
#include "search/solver.h"

#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/queries.h"
#include "engine/symmetry.h"
#include "search/move_solver.h"
#include "search/proofs/zones.h"
#include "search/sequence.h"
#include "search/solve/dfpn.h"
#include "search/solve/expansion.h"
#include "search/solve/maker_breaker.h"
#include "search/solve/pairing.h"
#include "search/solve/proof_round.h"
#include "search/solve/proof_table.h"
#include "search/solve/successors.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"
#include "tests/search/exhaustive.h"
#include "tests/support/certificates.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

using test::Exhaustive;

std::unique_ptr<Solver> SmallSolver(size_t bytes = size_t{8} << 20) {
  return *Solver::Create({.hash_bytes = bytes, .use_book = false});
}

constexpr int kMinimaxCells = 17;

// Adds marks at random until minimax can manage the position, keeping it
// unfinished and `wanted`, with no forced sequence for the mover and no threat
// against him.
template <typename Predicate>
std::optional<Position> Filled(Position position, test::Random& random,
                               Predicate wanted, int cells = kMinimaxCells) {
  for (int tries = 0; tries < 300; ++tries) {
    if (Count(position.empty()) <= cells) return position;
    const Bitboard mark = Bit(AnyOf(position.empty(), random));
    const Bitboard x_mark = random() % 2 == 0 ? mark : 0;
    const Position next(position.marks(Player::kX) | x_mark,
                        position.marks(Player::kO) | (mark ^ x_mark),
                        position.mover());
    if (!next.finished() && CompletingCells(next.other(), next.own()) == 0 &&
        AnySequence(next).empty() && wanted(next)) {
      position = next;
    }
  }
  return std::nullopt;
}

// Late positions of real games are nearly all draws; many of these are not.
std::vector<Position> LatePositions(uint64_t seed, int count) {
  const auto starts = test::Suite("middle");
  test::Random random(seed);
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    const Position& start = starts[random() % starts.size()].position;
    if (const auto filled =
            Filled(start, random, [](const Position&) { return true; })) {
      positions.push_back(*filled);
    }
  }
  return positions;
}

// Those, and as many ends of real games, which have fewer open lines.
std::vector<Position> TenseAndCalmPositions(uint64_t seed, int count) {
  std::vector<Position> positions = LatePositions(seed, count);
  test::Random random(seed);
  while (std::ssize(positions) < 2 * count) {
    positions.push_back(
        test::RandomQuietPosition(random, kCellCount - kMinimaxCells + 1));
  }
  return positions;
}

// A weak first move wins too, but takes thirty times as long to prove.
TEST(Solver, ProvesTheEmptyBoardByAStrongCell) {
  const Solution solution = SmallSolver()->Solve(Position(), {.nodes = 60'000});
  ASSERT_TRUE(solution.value.Is(Value::kWin));
  EXPECT_TRUE(Contains(kStrongCells, solution.move));
}

TEST(Exhaustive, AgreesWithTheNaiveModel) {
  test::Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Position position = test::RandomPosition(random, 54 + i % 3);
    ASSERT_EQ(static_cast<int>(Exhaustive::ValueOf(position)),
              test::Minimax(position));
  }
}

TEST(Solver, ValuesAndMovesAgreeWithMinimax) {
  const auto solver = SmallSolver();
  std::map<Value, int> seen;
  for (const Position& late : LatePositions(2, 150)) {
    for (const Position& position : {late, late.AfterPass()}) {
      SCOPED_TRACE(testing::PrintToString(position));
      const Value value = Exhaustive::ValueOf(position);
      const Solution solution = solver->Solve(position);
      ASSERT_TRUE(solution.value.Is(value));
      ASSERT_TRUE(Contains(position.empty(), solution.move));
      const Position next = position.After(solution.move);
      ASSERT_EQ(next.finished() ? Value::kWin : -Exhaustive::ValueOf(next),
                value);
      ++seen[value];
    }
  }
  for (const Value value : {Value::kWin, Value::kDraw, Value::kLoss}) {
    EXPECT_GE(seen[value], 15) << ValueName(value);
  }
}

// Such wins are rare this late, so the solver picks the positions out.
TEST(Solver, WinsThatNeedAQuietMoveAgreeWithMinimax) {
  const auto solver = SmallSolver();
  const auto won = [&](const Position& position) {
    return solver->Decide(position, Goal::kWin, {.nodes = 100})
        .value.Is(Value::kWin);
  };
  test::Random random(3);
  int wins = 0;
  for (const char* suite : {"early", "middle", "opening"}) {
    for (const auto& [start, label] : test::Suite(suite)) {
      if (wins == 8 || label != "win" || !won(start)) continue;
      const std::optional<Position> position = Filled(start, random, won, 24);
      if (!position) continue;
      ++wins;
      const Position next = position->After(solver->Solve(*position).move);
      ASSERT_TRUE(Exhaustive::AttackerWins(next.other(), next.own(), false));
    }
  }
  EXPECT_EQ(wins, 8);
}

TEST(SolverRules, APairingHoldsEvenWithoutCounterThreats) {
  int paired = 0;
  for (const Position& position : TenseAndCalmPositions(4, 100)) {
    const Bitboard attacker = position.other();
    const Bitboard defender = position.own();
    const auto crossings = portable::Crossings::Of(
        portable::Stars::Of(attacker), portable::Stars::Of(defender));
    portable::Pairing pairing(crossings);
    if (!pairing.Complete()) continue;
    ++paired;
    ASSERT_FALSE(Exhaustive::AttackerWins(~(defender | pairing.used_cells()),
                                          defender, true, 0));
  }
  EXPECT_GT(paired, 10);
}

// With the defender's lines ignored, the search is exact both ways.
TEST(SolverRules, MakerBreakerAgreesWithMinimaxWithoutCounterThreats) {
  portable::MakerBreaker search;
  std::map<std::string, int> seen;
  for (const Position& position : LatePositions(9, 400)) {
    SCOPED_TRACE(testing::PrintToString(position));
    const Bitboard attacker = position.own();
    const Bitboard defender = position.other();
    const auto crossings = portable::Crossings::Of(
        portable::Stars::Of(attacker), portable::Stars::Of(defender));
    if (crossings.lines == 0) continue;
    const auto game =
        portable::ReducedGame::Of(crossings.lines, position.empty());
    search.Allow(1'000'000);
    const bool holds = search.Holds(game);
    ASSERT_EQ(holds, !Exhaustive::AttackerWins(attacker, defender, true, 0));
    ++seen[!holds                      ? "won"
           : crossings.shortfall() > 0 ? "held with no pairing"
                                       : "held"];
    const Cell move = search.HoldingMove(game, 0);
    ASSERT_EQ(move == kNoCell,
              Exhaustive::AttackerWins(attacker, defender, false, 0));
    if (move != kNoCell) {
      ASSERT_FALSE(
          Exhaustive::AttackerWins(attacker, defender | Bit(move), true, 0));
    }
    portable::ReducedGame reduced = game;
    portable::ReducedGame::Concessions concessions;
    if (reduced.Reduce(concessions) == 0 && reduced.size > 0 &&
        concessions.size > 0)
      ++seen["searched after a concession"];
  }
  for (const char* kind :
       {"won", "held with no pairing", "searched after a concession"}) {
    EXPECT_GE(seen[kind], 10) << kind;
  }
}

TEST(SolverRules, AHoldSurvivesGivingAwayEverythingOutsideItsZone) {
  Dfpn dfpn(*ProofTable::Create(1 << 20));
  int narrow = 0;
  for (const Position& position : LatePositions(5, 300)) {
    for (const bool attacking : {true, false}) {
      const ProofState state =
          dfpn.Search({position.own(), position.other(), attacking});
      const Bitboard kept = state.zone.cells & position.empty();
      if (state.answer != (attacking ? Answer::kFailure : Answer::kSuccess) ||
          kept == position.empty()) {
        continue;
      }
      ++narrow;
      const Bitboard defender = attacking ? position.other() : position.own();
      ASSERT_FALSE(Exhaustive::AttackerWins(
          ~(defender | kept), defender, attacking, state.zone.counter_cells))
          << testing::PrintToString(position);
    }
  }
  EXPECT_GT(narrow, 50);
}

TEST(SolverRules, MovesThatAnAnswerCoversDoNotWin) {
  Dfpn dfpn(*ProofTable::Create(1 << 20));
  int by_zone = 0;
  int by_dominance = 0;
  int where_others_win = 0;
  for (const Position& late : LatePositions(6, 600)) {
    const Position position = late.AfterPass();
    const auto node =
        portable::ProofNode::Of({position.own(), position.other(), true});
    const bool wins =
        Exhaustive::AttackerWins(position.own(), position.other(), true);
    Bitboard covered = 0;
    for (const Cell move : CellsOf(position.empty())) {
      const ProofState state = dfpn.Search(node.question().After(move));
      if (state.answer != Answer::kSuccess) continue;
      portable::Attacks attacks(position.empty(), node);
      attacks.Answer(move, state.zone);
      const Bitboard others =
          position.empty() & ~attacks.pending() & ~Bit(move);
      covered |= others;
      by_zone += Count(others & ~state.zone.cells);
      by_dominance += Count(others & state.zone.cells);
    }
    where_others_win += wins && covered != 0 ? 1 : 0;
    for (const Cell move : CellsOf(covered)) {
      ASSERT_FALSE(Exhaustive::AttackerWins(position.own() | Bit(move),
                                            position.other(), false));
    }
  }
  EXPECT_GT(by_zone, 100);
  EXPECT_GT(by_dominance, 100);
  EXPECT_GT(where_others_win, 5);
}

TEST(SolverRules, FilteredMovesLoseAndIdleOnesAreNoBetter) {
  int filtered = 0;
  int idle = 0;
  for (const Position& position : TenseAndCalmPositions(7, 50)) {
    const FilteredMoves moves =
        QUBIC_HOT(FilterMoves)({position.own(), position.other()});
    Value best_safe = Value::kLoss;
    for (const Cell move : CellsOf(moves.safe)) {
      best_safe =
          std::max(best_safe, -Exhaustive::ValueOf(position.After(move)));
    }
    for (const Cell move : CellsOf(position.empty() & ~moves.safe)) {
      const bool is_dead = Contains(moves.dead, move);
      ++(is_dead ? idle : filtered);
      const Value most = !is_dead          ? Value::kLoss
                         : moves.safe != 0 ? best_safe
                                           : Value::kDraw;
      ASSERT_LE(-Exhaustive::ValueOf(position.After(move)), most);
    }
  }
  EXPECT_GT(filtered, 50);
  EXPECT_GT(idle, 5);
}

TEST(SolverRules, SomeUsefulCellIsAsGoodAsAnyOther) {
  int left_out = 0;
  for (const Position& position : TenseAndCalmPositions(11, 40)) {
    const auto node =
        portable::ProofNode::Of({position.own(), position.other(), true});
    const Bitboard useful = node.useful_cells();
    if (useful == 0) continue;
    Value best = Value::kLoss;
    for (const Cell move : CellsOf(useful))
      best = std::max(best, -Exhaustive::ValueOf(position.After(move)));
    ASSERT_EQ(best, Exhaustive::ValueOf(position))
        << testing::PrintToString(position);
    left_out += Count(LiveCells(node.own, node.other) & ~useful);
  }
  EXPECT_GT(left_out, 100);
}

TEST(SolverRules, AStepEndsWhenNoBlockIsForced) {
  test::Random random(12);
  std::map<int, int> by_blocks;
  for (int round = 0; round < 300; ++round) {
    const Position position =
        test::RandomQuietPosition(random, 10 + round % 30);
    const auto node =
        portable::ProofNode::Of({position.own(), position.other(), true, 20});
    const portable::Expansion expansion(node, position.empty());
    for (const Cell move : CellsOf(position.empty())) {
      Position end = position.After(move);
      Question expected = node.question().After(move);
      while (Count(BlockingCells(end)) == 1) {
        expected = expected.After(First(BlockingCells(end)));
        end = end.After(First(BlockingCells(end)));
      }
      ASSERT_EQ(expansion.QuestionAfter(move), expected);
      const portable::ProofNode next = expansion.NodeAfter(move);
      ASSERT_EQ(next.question(), expected);
      ASSERT_EQ(WinningCells(next.other, next.own), BlockingCells(end));
      ++by_blocks[expansion.BlocksAfter(move)];
    }
  }
  for (const int blocks : {0, 1, 2, 3}) EXPECT_GT(by_blocks[blocks], 5);
}

TEST(Solver, ValuesAreTheSameUnderAllSymmetriesAndWithColoursSwapped) {
  const auto solver = SmallSolver();
  std::map<std::string, int> used;
  for (const auto& [position, label] : test::Suite("middle")) {
    solver->Clear();
    const uint64_t nodes = solver->Solve(position, {.nodes = 200}).nodes;
    if (nodes < 30 || nodes > 150 || ++used[label] > 2) continue;
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      const Position image = MapPosition(symmetry, position);
      const Position swapped(image.marks(Player::kO), image.marks(Player::kX),
                             Opponent(image.mover()));
      solver->Clear();
      ASSERT_EQ(
          ValueName(solver->Solve(symmetry % 2 == 0 ? image : swapped).value),
          label);
    }
  }
  EXPECT_EQ(used.size(), 3);
}

// Each is its own mirror image, so the solver searches only some of its moves.
// The checker knows no such rule, and demands an answer to every reply.
TEST(SolverRules, WhatSymmetryProvesPassesTheChecker) {
  for (const char* moves :
       {"000 111 003 112 330", "000 110 003 113", "111 000 112 003"}) {
    const Position position = test::Played(moves);
    ASSERT_NE(DistinctMoves(position), position.empty());
    const auto solver = SmallSolver();
    const ValueRange value = solver->Solve(position).value;
    const absl::StatusOr<std::string> proof =
        solver->Certify({position, value});
    ASSERT_TRUE(proof.ok()) << moves;
    EXPECT_EQ(FlawOf(*proof), "") << moves;
  }
}

// A move that the solver leaves out must lead to a position that it keeps.
TEST(SolverRules, SymmetryLeavesOutOnlyImagesOfTheMovesThatItKeeps) {
  test::Random random(8);
  int left_out = 0;
  for (int round = 0; round < 100; ++round) {
    const Position position = test::RandomPosition(random, round % 6);
    const auto node =
        portable::ProofNode::Of({position.own(), position.other(), true});
    const portable::Successors successors(node);
    const Bitboard kept = position.empty() & successors.distinct_moves();
    std::set<Position> reached;
    for (const Cell move : CellsOf(kept)) {
      const Question next = successors.QuestionAfter(move);
      for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
        reached.insert(
            MapPosition(symmetry, {next.own, next.other, Player::kX}));
      }
    }
    left_out += Count(position.empty() & ~kept);
    for (const Cell move : CellsOf(position.empty())) {
      const Position next = position.After(move);
      ASSERT_TRUE(reached.contains({next.own(), next.other(), Player::kX}));
    }
  }
  EXPECT_GT(left_out, 1000);
}

TEST(Solver, SettlesASampleOfEachSuiteWithAMoveThatKeepsTheValue) {
  const auto solver = SmallSolver();
  for (const char* name : {"end", "middle", "early", "opening"}) {
    const auto suite = test::Suite(name);
    int settled = 0;
    for (size_t i = 0; i < suite.size(); i += suite.size() / 40) {
      const Solution solution =
          solver->Solve(suite[i].position, {.nodes = 3000});
      if (!solution.value.settled()) continue;
      ++settled;
      ASSERT_EQ(ValueName(solution.value), suite[i].label) << name << " " << i;
      ASSERT_EQ(-solver->Solve(suite[i].position.After(solution.move)).value,
                solution.value);
    }
    EXPECT_GE(settled, 20) << name;
  }
}

TEST(Solver, ATinyTableGivesTheSameValues) {
  const auto suite = test::Suite("middle");
  for (size_t i = 0; i < suite.size(); i += 13) {
    const ValueRange value =
        SmallSolver()->Solve(suite[i].position, {.nodes = 2000}).value;
    if (!value.settled()) continue;
    ASSERT_EQ(SmallSolver(4096)->Solve(suite[i].position).value, value);
  }
}

TEST(Solver, EveryPathVisitsTheSameNodes) {
  const auto suite = test::Suite("middle");
  for (size_t i = 0; i < suite.size(); i += 13) {
    const Position& position = suite[i].position;
    const auto outcome = [&](std::unique_ptr<ProofWorker> worker) {
      const auto table = *ProofTable::Create(1 << 20);
      std::atomic<uint64_t> nodes = 0;
      ProofRound round{{position.own(), position.other(), i % 2 == 0},
                       {kNever, kNever},
                       {.nodes = 2000},
                       table.get(),
                       &BuiltInGuide(),
                       {},
                       &nodes};
      const ProofState state = worker->Run(round, 0);
      return std::tuple(state.answer, state.move, nodes.load());
    };
    ASSERT_EQ(outcome(portable::NewProofWorker()),
              outcome(QUBIC_HOT(NewProofWorker)()));
  }
}

TEST(Solver, OutOfBudgetClaimsOnlyWhatIsTrueAndCanBeResumed) {
  const auto solver = SmallSolver();
  const std::atomic<bool> stop = true;
  EXPECT_EQ(solver->Solve({}, {.stop = &stop}).value, ValueRange{});
  EXPECT_EQ(solver->Solve({}, {.deadline = Clock::now()}).value, ValueRange{});
  // No turn is enough by itself, so only a solver that resumes gets there.
  constexpr uint64_t kTurn = 100;
  int resumed = 0;
  for (const auto& [position, label] : test::Suite("middle")) {
    solver->Clear();
    const Solution at_once = solver->Solve(position, {.nodes = 20 * kTurn});
    if (!at_once.value.settled() || at_once.nodes < 5 * kTurn) continue;
    solver->Clear();
    Solution solution;
    for (uint64_t spent = 0; !solution.value.settled(); spent += kTurn) {
      ASSERT_LT(spent, 4 * at_once.nodes) << testing::PrintToString(position);
      solution = solver->Solve(position, {.nodes = kTurn});
      ASSERT_LE(solution.nodes, 3 * kTurn);
      ASSERT_TRUE(solution.value.Allows(at_once.value.at_least));
      ASSERT_TRUE(Contains(position.empty(), solution.move));
    }
    ASSERT_EQ(ValueName(solution.value), label);
    if (++resumed == 10) break;
  }
  EXPECT_EQ(resumed, 10);
}

TEST(MoveSolver, EveryMoveAgreesWithMinimax) {
  const auto solver = SmallSolver();
  int mixed = 0;
  for (const Position& position : TenseAndCalmPositions(10, 25)) {
    SCOPED_TRACE(testing::PrintToString(position));
    MoveSolver moves(*solver, position);
    moves.Solve();
    std::set<Value> values;
    for (const Cell move : CellsOf(position.empty())) {
      const Value value = -Exhaustive::ValueOf(position.After(move));
      ASSERT_TRUE(moves.value(move).Is(value)) << CellName(move);
      values.insert(value);
    }
    ASSERT_TRUE(moves.solution().value.Is(*values.rbegin()));
    ASSERT_EQ(moves.value(moves.solution().move), moves.solution().value);
    mixed += values.size() > 1 ? 1 : 0;
  }
  EXPECT_GT(mixed, 5);
}

TEST(MoveSolver, SharesWorkAndOutOfBudgetClaimsOnlyWhatIsTrue) {
  const auto solver = SmallSolver();
  uint64_t together = 0;
  uint64_t apart = 0;
  int cut_short = 0;
  const auto suite = test::Suite("end");
  for (size_t i = 0; i < suite.size(); i += 10) {
    const Position& position = suite[i].position;
    solver->Clear();
    MoveSolver brief(*solver, position);
    brief.Solve({.nodes = 20});
    cut_short += brief.unsettled() != 0 ? 1 : 0;
    solver->Clear();
    MoveSolver whole(*solver, position);
    whole.Solve();
    together += whole.solution().nodes;
    for (const Cell move : CellsOf(position.empty())) {
      solver->Clear();
      const Solution alone = solver->Solve(position.After(move));
      apart += alone.nodes;
      ASSERT_EQ(whole.value(move), -alone.value);
      ASSERT_TRUE(brief.value(move).Allows(-alone.value.at_least));
    }
  }
  EXPECT_GT(cut_short, 10);
  EXPECT_LT(together, apart);
}

TEST(Solver, FinishedGamesHaveAValueAndNoMove) {
  const auto solver = SmallSolver();
  const Position won = test::Played("000 100 001 101 002 102 003");
  EXPECT_TRUE(solver->Solve(won).value.Is(Value::kLoss));
  EXPECT_TRUE(solver->Solve(won.AfterPass()).value.Is(Value::kWin));
  EXPECT_EQ(solver->Solve(won).move, kNoCell);
  EXPECT_FALSE(solver->Solve(won.After(CellAt(1, 0, 3))).value.settled());
}

TEST(ProofTable, QuestionsWithOneHashAreKeptApart) {
  const auto table = *ProofTable::Create(1 << 16);
  constexpr uint64_t kHash = 42;
  ProofState state = ProofState::Unexpanded();
  state.answer = Answer::kSuccess;
  table->Store({1, 2, true}, kHash, state);
  for (const Question& other :
       {Question{1, 2, false}, {1, 6, true}, {5, 2, true}, {2, 1, true}}) {
    EXPECT_FALSE(table->Find(other, kHash, state));
  }
  table->Store({1, 2, true}, kHash, ProofState::Unexpanded());
  ASSERT_TRUE(table->Find({1, 2, true}, kHash, state));
  EXPECT_EQ(state.answer, Answer::kSuccess);
  table->Clear();
  EXPECT_FALSE(table->Find({1, 2, true}, kHash, state));
}

}  // namespace
}  // namespace qubic

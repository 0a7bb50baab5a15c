// Forced sequences, against the definition played out on the naive model.
#include "search/sequence.h"

#include <gtest/gtest.h>

#include <atomic>
#include <string>

#include "engine/lines.h"
#include "search/support/cpu_path.h"
#include "search/threats/quick_finder.h"
#include "search/threats/sequence_query.h"
#include "tests/support/naive.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

using portable::Stars;

// Every move but the last makes a threat, and the opponent never has a win.
bool IsForcedWin(Position position, const ForcedSequence& sequence) {
  for (size_t ply = 0; ply + 1 < sequence.size(); ++ply) {
    if (!Contains(position.legal_moves(), sequence[ply])) return false;
    const test::NaiveBoard board(position);
    if (ply % 2 == 1 &&
        (board.Wins() != 0 || !Contains(board.Blocks(), sequence[ply])))
      return false;
    position = position.After(sequence[ply]);
  }
  return sequence.size() % 2 == 1 &&
         Contains(test::NaiveBoard(position).Wins(), sequence.back());
}

// The definition, with no table and every order of moves.
bool WinsByThreatsWithin(const Position& position, int length) {
  if (CompletingCells(position.own(), position.other()) != 0) return true;
  if (length == 1) return false;
  for (const Cell move : CellsOf(position.empty())) {
    const Position next = position.After(move);
    const Bitboard threats = CompletingCells(next.other(), next.own());
    if (threats != 0 && CompletingCells(next.own(), next.other()) == 0 &&
        WinsByThreatsWithin(next.After(First(threats)), length - 1)) {
      return true;
    }
  }
  return false;
}

TEST(Sequence, EveryLengthOfTheSuiteIsRightOnEveryPath) {
  const auto suite = test::Suite("sequences");
  ASSERT_EQ(suite.size(), 2613);
  for (const auto& [position, label] : suite) {
    const ForcedSequence portable =
        portable::FindSequence(position, /*shortest=*/true, {}).value();
    ASSERT_EQ(std::to_string(SequenceLength(portable)), label);
    ASSERT_EQ(ShortestSequence(position), portable);
    ASSERT_EQ(AnySequence(position).empty(), portable.empty());
    ASSERT_TRUE(portable.empty() || IsForcedWin(position, portable));
  }
}

TEST(Sequence, AgreesWithTheDefinitionOnRandomPositions) {
  constexpr int kLongestTried = 4;
  test::Random random(11);
  int short_ones = 0;
  for (int i = 0; i < 400; ++i) {
    const Position position = test::RandomPosition(random, 8 + i % 36);
    const int length = SequenceLength(ShortestSequence(position));
    short_ones += length > 2 && length <= kLongestTried ? 1 : 0;
    for (int limit = 1; limit <= kLongestTried; ++limit) {
      ASSERT_EQ(length != 0 && length <= limit,
                WinsByThreatsWithin(position, limit))
          << testing::PrintToString(position);
    }
  }
  EXPECT_GT(short_ones, 20);
}

TEST(Sequence, AFinishedGameHasNone) {
  EXPECT_TRUE(
      ShortestSequence(test::Played("000 100 001 101 002 102 003")).empty());
}

TEST(Sequence, AStoppedSearchGivesNoAnswerAndSpoilsNoLaterOne) {
  const std::atomic<bool> stop = true;
  int cut_short = 0;
  for (const auto& [position, label] : test::Suite("sequences")) {
    if (std::stoi(label) < 13) continue;
    const auto stopped = ShortestSequence(position, {.stop = &stop});
    cut_short += stopped ? 0 : 1;
    ASSERT_TRUE(!stopped || std::to_string(SequenceLength(*stopped)) == label);
    ASSERT_EQ(std::to_string(SequenceLength(ShortestSequence(position))),
              label);
  }
  EXPECT_GT(cut_short, 0);
}

TEST(Sequence, TheQuickSearchFindsOnlyRealOnesAndAllThatAreShort) {
  portable::QuickFinder finder;
  for (const auto& [position, label] : test::Suite("sequences")) {
    if (finder.Find(Stars::Of(position.own()), Stars::Of(position.other()))) {
      const portable::Sequence& found = finder.found();
      ASSERT_TRUE(IsForcedWin(
          position, {found.cells.begin(), found.cells.begin() + found.plies}));
    } else {
      ASSERT_NE(label, "2");
    }
  }
}

TEST(Sequence, OneQuickSearchDropsOnlyLosingMovesAndAllThatLoseSoon) {
  test::Random random(21);
  portable::QuickFinder finder;
  int losing = 0;
  int dropped = 0;
  for (int i = 0; i < 600; ++i) {
    const Position position = test::RandomQuietPosition(random, 12 + i % 30);
    const Bitboard safe =
        finder.SafeMoves(Stars::Of(position.other()), Stars::Of(position.own()),
                         position.empty());
    for (const Cell move : CellsOf(position.empty())) {
      const Position next = position.After(move);
      const bool loses = !AnySequence(next).empty();
      losing += loses ? 1 : 0;
      dropped += Contains(safe, move) ? 0 : 1;
      // The solver relies on the second: no move that it tries allows a fork.
      ASSERT_TRUE(
          Contains(safe, move)
              ? !finder.Find(Stars::Of(next.own()), Stars::Of(next.other()), 2)
              : loses)
          << ToNotation(position) << ' ' << CellName(move);
    }
  }
  EXPECT_GT(dropped, 0.98 * losing);
  EXPECT_GT(losing, 5000);
}

TEST(Sequence, OnlyItsSpoilingCellsCanStopIt) {
  test::Random random(12);
  portable::SequenceFinder finder;
  int partly_safe = 0;
  for (int i = 0; i < 150; ++i) {
    const Position position = test::RandomQuietPosition(random, 8 + i % 30);
    Bitboard safe = 0;
    for (const Cell move : CellsOf(position.empty())) {
      if (AnySequence(position.After(move)).empty()) safe |= Bit(move);
    }
    if (!finder.Find(position.other(), position.own())) {
      ASSERT_EQ(safe, position.empty());
      continue;
    }
    partly_safe += safe != 0 ? 1 : 0;
    const Bitboard spoiling = portable::SpoilingCells(
        finder.found(), Stars::Of(position.other()), Stars::Of(position.own()));
    ASSERT_EQ(safe & ~spoiling, 0);
  }
  EXPECT_GT(partly_safe, 30);
}

}  // namespace
}  // namespace qubic

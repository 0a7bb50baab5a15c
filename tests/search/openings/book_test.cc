// The book, judged by the independent checker.
#include "search/book.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/certificate.h"
#include "search/sequence.h"
#include "search/support/cpu_path.h"
#include "search/threats/sequence_query.h"
#include "search/training/book_builder.h"
#include "tests/support/certificates.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"

namespace qubic {
namespace {

using testing::HasSubstr;

constexpr ValueRange kWon = {Value::kWin, Value::kWin};
constexpr ValueRange kLost = {Value::kLoss, Value::kLoss};

std::string BookFlaw(const Book& book, const Position& position,
                     ValueRange value) {
  Strategy strategy;
  const absl::Status status = book.WriteStrategy(position, strategy);
  if (!status.ok()) return std::string(status.message());
  return FlawOf(CertificateHeader({position, value}) + strategy.bytes());
}

TEST(Book, WinsAgainstEveryReplyAfterEitherKindOfFirstMove) {
  EXPECT_EQ(BookFlaw(BuiltInBook(), {}, kWon), "");
  EXPECT_EQ(BookFlaw(BuiltInBook(), test::Played("001"), kLost), "");
  for (const Cell first : CellsOf(kAllCells)) {
    EXPECT_EQ(BuiltInBook().ValueOf(Position().After(first)), Value::kLoss);
  }
}

// The book's positions that play from `position` can reach; the winner moves.
void CollectBookPositions(const Position& position, std::set<Position>& reached,
                          std::set<Position>& seen) {
  const Position key = Canonical(position).position;
  if (!seen.insert(key).second || !AnySequence(key).empty()) return;
  const Bitboard blocks = CompletingCells(key.other(), key.own());
  const Cell move = blocks != 0 ? First(blocks) : BookMove(key);
  ASSERT_NE(move, kNoCell) << ToNotation(key);
  if (blocks == 0) reached.insert(key);
  const Position next = key.After(move);
  const FilteredMoves replies =
      QUBIC_HOT(FilterMoves)({next.own(), next.other()});
  for (const Cell reply : CellsOf(replies.safe | replies.dead)) {
    CollectBookPositions(next.After(reply), reached, seen);
  }
}

// Since every entry is on a line that the checker has seen, every entry wins.
TEST(Book, GivesTheListedAnswerToEachFirstReply) {
  std::set<Position> seen;
  for (const std::string& line : test::Lines(
           test::Contents(test::SourcePath("positions/first-replies.tsv")))) {
    if (line.starts_with('#')) continue;
    const Position position =
        test::Played(line.substr(0, 3) + " " + line.substr(4, 3));
    EXPECT_EQ(line.substr(8), "win\t" + CellName(BookMove(position)));
    seen.insert(Canonical(position).position);
  }
  EXPECT_EQ(seen.size(), 35);
}

TEST(Book, IsWellFormedAndHoldsNothingButItsStrategies) {
  EXPECT_LT(BuiltInBookText().size(), 1'000'000);
  const absl::StatusOr<Book> book = Book::Open(BuiltInBookText(), "book");
  ASSERT_TRUE(book.ok()) << book.status();
  std::set<Position> reached;
  std::set<Position> seen;
  CollectBookPositions({}, reached, seen);
  EXPECT_LT(reached.size(), 2929);  // Patashnik's count.
  const Position weak = test::Played("001");
  for (const Cell reply : CellsOf(weak.empty()))
    CollectBookPositions(weak.After(reply), reached, seen);
  EXPECT_EQ(reached.size(), std::ranges::count(BuiltInBookText(), ':'));
}

TEST(Book, ANewOneWinsAndAHoleInItIsFound) {
  const Position start = test::Played("000 111 003 112");
  BookBuilder builder;
  ASSERT_TRUE(builder.Add(start, 1, {}).ok());
  std::vector<Book::Entry> entries = builder.Moves();
  ASSERT_GT(entries.size(), 2);
  const std::string text = Book::Text(entries);
  EXPECT_EQ(BookFlaw(*Book::Open(text, "new"), start, kWon), "");
  entries.pop_back();
  const std::string holed = Book::Text(entries);
  EXPECT_THAT(BookFlaw(*Book::Open(holed, "holed"), start, kWon),
              HasSubstr("does not cover"));
  EXPECT_FALSE(
      BookBuilder()
          .Add(test::Played("001 000 002 111 013 033"), 0, {.nodes = 200})
          .ok());
}

TEST(Book, TheFirstFormatOpensAndABadLineIsNamed) {
  const absl::StatusOr<Book> book =
      Book::Open("# qubic-book 1\n:A\nAB:V\n", "b");
  ASSERT_TRUE(book.ok());
  EXPECT_EQ(book->Move({}), 0);
  EXPECT_EQ(book->Move(test::Played("000 001")), CellAt(1, 1, 1));
  EXPECT_EQ(book->Move(test::Played("000 333")), kNoCell);
  for (const char* line : {"AB:A", "AA:C", "A:C", "AB;C", "A?:C", ":A", ""}) {
    const std::string text = std::string("# qubic-book 1\n:A\n") + line + "\n";
    EXPECT_THAT(ErrorText(Book::Open(text, "b").status()),
                HasSubstr("b:3:1: error"))
        << line;
  }
}

}  // namespace
}  // namespace qubic

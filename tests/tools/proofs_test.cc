// Certificates from the solver and the book, judged by the independent checker.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <set>
#include <sstream>
#include <string>

#include "engine/game_file.h"
#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/book.h"
#include "search/book_builder.h"
#include "search/certificate.h"
#include "search/cpu.h"
#include "search/hot/sequence_query.h"
#include "search/sequence.h"
#include "search/solver.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tools/verify/checker.h"
#include "tools/verify/cube.h"

namespace qubic {
namespace {

using testing::HasSubstr;

constexpr ValueRange kWon = {Value::kWin, Value::kWin};
constexpr ValueRange kLost = {Value::kLoss, Value::kLoss};

std::string FlawOf(const std::string& certificate) {
  std::istringstream stream(certificate);
  return qubic_verify::Check(stream).flaw;
}

std::unique_ptr<Solver> ProvingSolver(size_t bytes = size_t{8} << 20) {
  return *Solver::Create({.hash_bytes = bytes, .use_book = false});
}

std::string StepsOf(const std::string& certificate) {
  return certificate.substr(certificate.find('\n') + 1);
}

// One small certificate of each value, as the first release wrote them.
std::string StoredProofPath(const std::string& value) {
  return test::SourcePath("tests/fuzz/seeds/certificate/" + value +
                          "-v1.proof");
}

TEST(Checker, HasTheSameLinesAndSymmetriesAsTheEngine) {
  EXPECT_THAT(qubic_verify::Cube().lines(),
              testing::UnorderedElementsAreArray(kLines));
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    for (const Bitboard line : kLines) {
      ASSERT_EQ(qubic_verify::Cube::Turn(symmetry, line),
                MapCells(symmetry, line));
    }
  }
}

TEST(Checker, IncludesNothingOfTheEngine) {
  int files = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::SourcePath("tools/verify"))) {
    ++files;
    for (const std::string& line : test::Lines(test::Contents(file.path()))) {
      EXPECT_TRUE(!line.starts_with("#include \"") ||
                  line.starts_with("#include \"tools/verify/"))
          << line;
    }
  }
  EXPECT_GE(files, 4);
}

TEST(Certificates, ASampleOfEachSuitePassesAlsoFromATinyTable) {
  for (const size_t bytes : {size_t{8} << 20, size_t{1} << 14}) {
    const auto solver = ProvingSolver(bytes);
    for (const char* name : {"end", "middle", "early", "opening"}) {
      const auto suite = test::Suite(name);
      int checked = 0;
      for (size_t i = 0; i < suite.size(); i += suite.size() / 25) {
        const ValueRange value =
            solver->Solve(suite[i].position, {.nodes = 2000}).value;
        if (value == ValueRange{}) continue;
        ASSERT_EQ(FlawOf(*solver->Certify(suite[i].position, value)), "")
            << name << " " << i;
        ++checked;
      }
      EXPECT_GE(checked, 10) << name;
    }
  }
}

TEST(Certificates, CoverAnyBoardIncludingFinishedAndSymmetricOnes) {
  const auto solver = ProvingSolver();
  test::Random random(1);
  std::vector<Position> positions = {test::Played("000 110 003 113")};
  for (int i = 0; i < 150; ++i) {
    const Game game = test::RandomGame(random);
    positions.insert(positions.end(),
                     {game.position(), game.position().AfterPass(),
                      game.PositionAfter(game.moves().size() - 1),
                      test::RandomPosition(random, 20 + i % 36)});
  }
  const Game drawn =
      ReadGameFile(test::SourcePath("positions/games/draw.txt"))->game;
  for (size_t moves = 56; moves <= 64; ++moves)
    positions.push_back(drawn.PositionAfter(moves));
  for (const Position& position : positions) {
    ASSERT_EQ(FlawOf(*solver->Certify(position, solver->Solve(position).value)),
              "")
        << ToNotation(position);
  }
}

TEST(Certificates, NoneIsWrittenOrAcceptedForAFalseValue) {
  for (const char* name : {"win", "draw", "loss"}) {
    const std::string certificate = test::Contents(StoredProofPath(name));
    ASSERT_EQ(FlawOf(certificate), "");
    const Claim claim = ParseCertificateHeader(certificate).value_or(Claim{});
    for (const Value value : {Value::kWin, Value::kDraw, Value::kLoss}) {
      if (claim.value.Is(value)) continue;
      EXPECT_FALSE(
          ProvingSolver()->Certify(claim.position, {value, value}).ok());
      EXPECT_NE(FlawOf(CertificateHeader({claim.position, {value, value}}) +
                       StepsOf(certificate)),
                "");
    }
  }
}

TEST(Checker, RejectsEveryTruncationAndAnythingExtra) {
  for (const char* name : {"win", "draw", "loss"}) {
    const std::string certificate = test::Contents(StoredProofPath(name));
    for (size_t size = 0; size < certificate.size(); ++size) {
      ASSERT_THAT(FlawOf(certificate.substr(0, size)), HasSubstr("truncated"));
    }
    EXPECT_THAT(FlawOf(certificate + 'A'), HasSubstr("more after the end"));
  }
}

// The steps of a proof often survive a change of one cell. Whenever they do,
// the claim must still be true.
TEST(Checker, AcceptsAProofForAnAlteredPositionOnlyIfItsClaimIsTrue) {
  const auto solver = ProvingSolver();
  int accepted = 0;
  int false_claims = 0;
  const auto suite = test::Suite("end");
  for (size_t i = 0; i < suite.size(); i += 12) {
    const Position& position = suite[i].position;
    for (const Goal goal : {Goal::kWin, Goal::kAvoidLoss}) {
      const ValueRange bound =
          solver->Decide(position, goal, {.nodes = 300}).value;
      if (bound == ValueRange{}) continue;
      const std::string steps = StepsOf(*solver->Certify(position, bound));
      for (Cell cell = 0; cell < 2 * kCellCount; ++cell) {
        const Bitboard bit = Bit(cell / 2);
        const Bitboard x = position.marks(Player::kX);
        const Bitboard o = position.marks(Player::kO);
        const Position altered =
            cell % 2 == 0 ? Position(x ^ bit, o & ~bit, position.mover())
                          : Position(x & ~bit, o ^ bit, position.mover());
        const bool passes =
            FlawOf(CertificateHeader({altered, bound}) + steps).empty();
        const ValueRange truth =
            solver->Decide(altered, goal, {.nodes = passes ? ~0ULL : 1}).value;
        const bool is_false =
            truth.at_most < bound.at_least || truth.at_least > bound.at_most;
        ASSERT_FALSE(passes && is_false) << ToNotation(altered);
        accepted += passes ? 1 : 0;
        false_claims += is_false ? 1 : 0;
      }
    }
  }
  EXPECT_GT(accepted, 500);
  EXPECT_GT(false_claims, 500);
}

std::string ByHand(const Claim& claim, std::initializer_list<int> steps) {
  return CertificateHeader(claim) + std::string(steps.begin(), steps.end());
}

TEST(Checker, NamesTheFlawOfEachKindOfStep) {
  constexpr int kReplies = 64, kEnd = 65, kSequence = 66, kPairing = 67,
                kTurn = 68, kKnown = 69;
  // X forks at 000 with 001 002 and 010 020.
  const Position fork = test::Played("001 111 002 123 010 231 020 312");
  const Position blocked = test::Played("001 111 002 123 010 231 020");
  const Position threat = test::Played("000 111 001 123 002");
  EXPECT_EQ(FlawOf(ByHand({fork, kWon}, {0, kReplies, kEnd})), "");
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {1, kReplies, kEnd})),
              HasSubstr("001 is already taken"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {3, kReplies, kEnd})),
              HasSubstr("reply 000 is not answered"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {0, kPairing})),
              HasSubstr("not allowed here"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {kKnown})), HasSubstr("cyclic"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {kTurn, 0, kKnown})),
              HasSubstr("cyclic"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {kTurn, 1, kTurn, 1})),
              HasSubstr("not allowed here"));
  EXPECT_THAT(FlawOf(ByHand({fork, kWon}, {kTurn, 192})),
              HasSubstr("no such symmetry"));
  EXPECT_THAT(
      FlawOf(ByHand({blocked, kLost}, {kReplies, kSequence, 1, 0, kEnd})),
      HasSubstr("reply 000 is not answered"));
  EXPECT_THAT(FlawOf(ByHand({threat, kWon}, {63, kReplies, kEnd})),
              HasSubstr("loses to 003"));
  EXPECT_THAT(FlawOf(ByHand({{}, {.at_most = Value::kDraw}},
                            {kPairing, 0x33, 0x33, 0x33})),
              HasSubstr("without two empty cells of its own"));
  EXPECT_THAT(FlawOf("qubic-proof 2 win"), HasSubstr("version"));
}

TEST(ProveCommand, WritesWhatVerifyAcceptsForThatPositionAlone) {
  const test::TempDir dir;
  const std::string proof = dir.Path("a.proof");
  const std::string fen = ToNotation(test::Suite("end")[0].position);
  EXPECT_EQ(test::RunQubic({"prove", "--fen", fen, "--out", proof}).out,
            "draw " + fen + "\n");
  const test::RunResult right =
      test::RunQubic({"verify", proof, "--position", dir.Write("a.txt", fen)});
  EXPECT_EQ(right.exit_status, 0);
  EXPECT_THAT(right.out, testing::EndsWith("\ndraw " + fen + "\n"));
  const test::RunResult wrong = test::RunQubic(
      {"verify", proof, "--position", test::SourcePath("positions/board.txt")});
  EXPECT_EQ(wrong.exit_status, 1);
  EXPECT_THAT(wrong.out, HasSubstr("for another position"));
  EXPECT_THAT(
      test::RunQubic({"verify", "-", "--json"}, test::Contents(proof)).out,
      HasSubstr(R"({"valid":true,"value":"draw")"));
  for (const std::string& path :
       {dir.Path("missing"), dir.path(), dir.Path("a.txt")}) {
    const test::RunResult bad = test::RunQubic({"verify", path});
    EXPECT_EQ(bad.exit_status, 1);
    EXPECT_THAT(bad.err, HasSubstr(path + ": error: "));
  }
}

TEST(ProveCommand, OutOfTimeKeepsTheOldFile) {
  const test::TempDir dir;
  const std::string proof = dir.Write("a.proof", "old");
  const test::RunResult result =
      test::RunQubic({"prove", "--fen", ToNotation({}), "--out", proof,
                      "--no-book", "--time", "0"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("out of time"));
  EXPECT_EQ(test::Contents(proof), "old");
}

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
  const FilteredMoves replies = QUBIC_HOT(FilterMoves)(next);
  for (const Cell reply : CellsOf(replies.safe | replies.idle)) {
    CollectBookPositions(next.After(reply), reached, seen);
  }
}

// Since every entry is on a line that the checker has seen, every entry wins.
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
  EXPECT_EQ(reached.size(), book->Entries().size());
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
      builder.Add(test::Played("001 000 002 111 013 033"), 0, {.nodes = 200})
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

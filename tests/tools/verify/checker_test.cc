// The checker, on true certificates and forged ones.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>

#include "engine/notation.h"
#include "engine/symmetry.h"
#include "search/certificate.h"
#include "search/solver.h"
#include "tests/support/certificates.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tools/verify/cube.h"

namespace qubic {
namespace {

using testing::HasSubstr;

constexpr char kReplies = 64, kEnd = 65, kSequence = 66, kPairing = 67,
               kTurn = 68, kKnown = 69, kBlocking = 70;
constexpr ValueRange kWon = {Value::kWin, Value::kWin};
constexpr ValueRange kLost = {Value::kLoss, Value::kLoss};

std::unique_ptr<Solver> ProvingSolver(size_t bytes = size_t{8} << 20) {
  return *Solver::Create({.hash_bytes = bytes, .use_book = false});
}

std::string StepsOf(const std::string& certificate) {
  return certificate.substr(certificate.find('\n') + 1);
}

TEST(Checker, HasTheSameLinesAndSymmetriesAsTheEngine) {
  EXPECT_THAT(qubic_verify::Cube().lines,
              testing::UnorderedElementsAreArray(kLines));
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    for (const Bitboard line : kLines) {
      ASSERT_EQ(qubic_verify::Turn(symmetry, line), MapCells(symmetry, line));
    }
  }
}

TEST(Checker, IncludesNothingOfTheEngine) {
  int files = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::SourcePath("tools/verify"))) {
    ++files;
    for (const std::string& line :
         test::Lines(test::Contents(file.path().string()))) {
      EXPECT_TRUE(!line.starts_with("#include \"") ||
                  line.starts_with("#include \"tools/verify/"))
          << line;
    }
  }
  EXPECT_GE(files, 4);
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
      const std::string steps = StepsOf(*solver->Certify({position, bound}));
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
  EXPECT_THAT(FlawOf("qubic-proof 4 win"), HasSubstr("version"));
}

TEST(Checker, NamesTheFlawOfEachStepOfBlocking) {
  // X's open lines join 000, 003 and 030, and also have 001 and 010 empty: one
  // cell too few for a pairing.
  const Position triangle = test::Fen(
      "--X-OXXOOOOXXXOX/-OXXOXOXXXOOOOXO/XXXOOOXXXOXOOOOX/-XOOXOXXOOXOXXOO X");
  ASSERT_FALSE(triangle.finished());
  const Claim held{triangle, {.at_most = Value::kDraw}};
  // The crossing cells are 000, 003 and 030, which are 0, 3 and 12.
  const std::string proof = ByHand(held, {kBlocking, kReplies, 3, 12, 3});
  EXPECT_EQ(FlawOf(proof), "");
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kReplies, 3, 0, 3})),
              HasSubstr("fewer than two empty cells"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kReplies, 1, 12, 3})),
              HasSubstr("fewer than two empty cells"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kReplies, 0, 12, 3})),
              HasSubstr("000 is already taken"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kReplies, 3, 12})),
              HasSubstr("truncated"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kKnown})),
              HasSubstr("not proven yet"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kPairing, 0x33, 0x03})),
              HasSubstr("without two empty cells"));
  EXPECT_THAT(FlawOf(ByHand(held, {kBlocking, kTurn, 0})),
              HasSubstr("not allowed here"));
  EXPECT_THAT(
      FlawOf(ByHand({triangle, kLost}, {kBlocking, kReplies, 3, 12, 3})),
      HasSubstr("not allowed here"));
  EXPECT_THAT(FlawOf("qubic-proof 1" + proof.substr(13)),
              HasSubstr("not allowed here"));
  // With one cell fewer, X forks at 003.
  EXPECT_THAT(FlawOf(ByHand({triangle.After(1).AfterPass(), held.value},
                            {kBlocking, kReplies, 3, 12, 3})),
              HasSubstr("fewer than two empty cells"));
}

// X has two threats in layer 0, so any five moves in the other layers may come
// before he wins. This proves the first `count` such boards that are `wanted`,
// and then refers to each of them many times.
std::string ProofOfChosenBoards(
    int count, const std::function<bool(Bitboard, Bitboard)>& wanted) {
  const Bitboard x = test::Cells("000 001 002 010 011 012");
  std::string proven;
  std::string known;
  for (uint32_t digits = 0; count > 0; ++digits) {
    char cells[5];
    Bitboard marks[2] = {0, x};
    for (int ply = 0; ply < 5; ++ply) {
      cells[ply] = static_cast<char>(32 + (digits >> 5 * ply & 31));
      marks[ply % 2] |= Bit(cells[ply]);
    }
    if (Count(marks[0] | marks[1]) != 11 || cells[0] < cells[2] ||
        cells[2] < cells[4] || !wanted(marks[1], marks[0])) {
      continue;
    }
    const std::string moves = {cells[0], cells[1], kReplies, cells[2],
                               cells[3], kReplies, cells[4]};
    proven += moves + std::string{CellAt(0, 0, 3), kEnd, kEnd};
    known += moves + kKnown;
    for (int i = 0; i < 30; ++i) known += {cells[4], kKnown};
    known += {kEnd, kEnd};
    --count;
  }
  return CertificateHeader({Position(x, 0, Player::kO), kLost}) + kReplies +
         proven + known + kEnd;
}

TEST(Checker, ComparesFewBoardsAtEachStepWhicheverTheyAre) {
  const auto in_order = [](Bitboard, Bitboard) { return true; };
  // libstdc++ has this many buckets for 542 to 1109 entries.
  const auto in_one_bucket = [](Bitboard prover, Bitboard rival) {
    const Bitboard board[] = {prover, rival};
    return std::hash<std::string_view>()(
               {reinterpret_cast<const char*>(board), sizeof board}) %
               1109 ==
           0;
  };
  for (const std::string& certificate :
       {ProofOfChosenBoards(1000, in_order),
        ProofOfChosenBoards(220, in_one_bucket)}) {
    std::istringstream stream(certificate);
    const qubic_verify::Verdict verdict = qubic_verify::Check(stream);
    EXPECT_EQ(verdict.flaw, "");
    EXPECT_GT(verdict.comparisons, verdict.steps / 2);
    EXPECT_LT(verdict.comparisons,
              verdict.steps * 2 * std::bit_width(verdict.steps));
  }
}

}  // namespace
}  // namespace qubic

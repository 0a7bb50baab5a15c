// Certificates from the solver, judged by the independent checker.
#include "search/certificate.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "engine/game_file.h"
#include "engine/notation.h"
#include "search/solver.h"
#include "tests/support/certificates.h"
#include "tests/support/paths.h"
#include "tests/support/positions.h"

namespace qubic {
namespace {

std::unique_ptr<Solver> ProvingSolver(size_t bytes = size_t{8} << 20) {
  return *Solver::Create({.hash_bytes = bytes, .use_book = false});
}

std::string StepsOf(const std::string& certificate) {
  return certificate.substr(certificate.find('\n') + 1);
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
        ASSERT_EQ(FlawOf(*solver->Certify({suite[i].position, value})), "")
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
    ASSERT_EQ(
        FlawOf(*solver->Certify({position, solver->Solve(position).value})), "")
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
          ProvingSolver()->Certify({claim.position, {value, value}}).ok());
      EXPECT_NE(FlawOf(CertificateHeader({claim.position, {value, value}}) +
                       StepsOf(certificate)),
                "");
    }
  }
}

}  // namespace
}  // namespace qubic

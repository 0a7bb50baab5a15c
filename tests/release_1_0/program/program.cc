// Uses the documented classes, and the ones that have since been renamed, as a
// program for release 1.0 would. It prints what expected.txt holds.
#include <iostream>
#include <random>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/queries.h"
#include "engine/text.h"
#include "protocol/session.h"
#include "search/book.h"
#include "search/guide_trainer.h"
#include "search/inquiry.h"
#include "search/job_tree.h"
#include "search/root_solver.h"
#include "search/search_run.h"
#include "search/searcher.h"
#include "search/sequence.h"
#include "search/solver.h"

namespace {

constexpr char kBoard[] =
    "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O";

void UseTheRules(const qubic::Position& position) {
  qubic::Game game(position);
  std::cout << game.Play("0 2 0").ok() << game.Play("020").ok() << ' '
            << qubic::ErrorText(qubic::ParseGameFile("", "f").status()) << '\n'
            << qubic::DrawRows(position, qubic::ForcingCells(position))
            << qubic::ToGameFile(game);
  qubic::LineDecoder decoder(100);
  std::vector<qubic::TextLine> lines;
  decoder.Feed(std::string("\xFF\xFEx\0\r\0y\0", 8), lines);
  decoder.Finish(lines);
  for (const qubic::TextLine& line : lines) std::cout << line.text << '\n';
}

void UseTheSearches(const qubic::Position& position) {
  const auto solver = qubic::Solver::Create({.threads = 2}).value();
  const qubic::Solution solution = solver->Solve(position);
  const qubic::Costs outlook = solution.outlook;
  std::cout << qubic::ValueName(solution.value) << ' ' << (outlook.success > 0)
            << solver->Certify(position, solution.value).ok() << '\n';

  qubic::Searcher searcher;
  qubic::SearchLimits limits;
  limits.nodes = 1000;
  const qubic::SearchReport report = searcher.Search(position, limits);
  std::cout << report.score.proven() << ' ' << report.score.moves().value_or(0)
            << ' ' << qubic::ShortestSequence(position.AfterPass()).size()
            << ' ' << (qubic::BookMove({}) != qubic::kNoCell) << '\n';
}

void UseTheInternals(const qubic::Position& position) {
  qubic::Inquiry inquiry(*qubic::ProofTable::Create(1 << 20));
  const qubic::Question hold{position.own(), position.other(), false};
  std::cout << (inquiry.Ask(hold).answer == qubic::Answer::kFailure);
  // The budget's nodes are a running total.
  const qubic::Budget budget{.nodes = 200};
  for (int call = 0; call < 3; ++call) inquiry.Ask({}, budget);
  std::cout << inquiry.Exhausted(budget) << (inquiry.nodes() < 400);

  std::mt19937_64 random(1);
  std::vector<qubic::Lesson> lessons;
  qubic::CollectLessons(inquiry, 5000, random, lessons);
  qubic::GuideTrainer trainer(*qubic::ProofTable::Create(1 << 20), 1);
  std::cout << !lessons.empty() << trainer.lessons_made()
            << (qubic::Lesson::kMostLabels > 0);

  const auto solver = qubic::Solver::Create().value();
  qubic::RootMoves root({}, qubic::kAllCells, 1);
  const qubic::RootSolver root_solver(*solver, root,
                                      qubic::RootSolver::Aim::kValue);
  const qubic::RootSolver::Question next =
      root_solver.NextQuestion().value_or(qubic::RootSolver::Question{0, {}});
  const qubic::JobTree tree({}, 1, [](auto&) { return qubic::JobResult{}; });
  std::cout << ' ' << next.move << ' ' << tree.Needed(2).size() << ' '
            << std::is_class_v<qubic::SearchMeans> << '\n';
}

void UseTheProtocol() {
  qubic::protocol::Session session(
      [](std::string_view lines) { std::cout << lines; });
  session.Accept({1, std::string("position fen ") + kBoard, false});
  session.Accept({2, "query block", false});
}

}  // namespace

int main() {
  const qubic::Position position = qubic::ParseNotation(kBoard).value();
  UseTheRules(position);
  UseTheSearches(position);
  UseTheInternals(position);
  UseTheProtocol();
}

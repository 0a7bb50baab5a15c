#include "search/solver.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/lines.h"
#include "search/book.h"
#include "search/certificate.h"
#include "search/cpu.h"
#include "search/hot/sequence_query.h"
#include "search/hot/strategy_writer.h"
#include "search/inquiry.h"
#include "search/proof_state.h"
#include "search/proof_table.h"

namespace qubic {
namespace {

// A question is kept until it looks this many times as costly as the other.
constexpr float kPatienceWithQuestion = 3;

// One of the two questions that make up a value.
struct Task {
  Question question;
  bool wanted;
  ProofState state = ProofState::Unexpanded();

  bool pending() const { return wanted && state.answer == Answer::kOpen; }
  // Showing that either side wins would answer both questions.
  float CostOfWin() const {
    if (!pending()) return kNever;
    return question.attacking ? state.costs().success : state.costs().failure;
  }
  Costs LimitOnWin(float limit) const {
    return question.attacking ? Costs{limit, kNever} : Costs{kNever, limit};
  }
};

ValueRange ValueFrom(const Task& win, const Task& hold) {
  if (win.state.answer == Answer::kSuccess) return {Value::kWin, Value::kWin};
  if (hold.state.answer == Answer::kFailure)
    return {Value::kLoss, Value::kLoss};
  return {hold.state.answer == Answer::kSuccess ? Value::kDraw : Value::kLoss,
          win.state.answer == Answer::kFailure ? Value::kDraw : Value::kWin};
}

// For when no move is better than another, or none has been looked at.
Cell PlausibleMove(const Position& position) {
  for (const Bitboard cells :
       {CompletingCells(position.own(), position.other()),
        CompletingCells(position.other(), position.own())}) {
    if (cells != 0) return First(cells);
  }
  const Bitboard safe = QUBIC_HOT(FilterMoves)(position).safe;
  return First(safe != 0 ? safe : position.empty());
}

Cell MoveFrom(const Position& position, const Task& win, const Task& hold) {
  const bool hopeful = hold.state.answer == Answer::kOpen &&
                       (!hold.wanted || win.CostOfWin() < hold.CostOfWin());
  const Cell move = win.state.answer == Answer::kSuccess || hopeful
                        ? win.state.move
                        : hold.state.move;
  return move != kNoCell ? move : PlausibleMove(position);
}

Value FinalValue(const Position& position) {
  if (CompleteLine(position.own()) != 0) return Value::kWin;
  return CompleteLine(position.other()) != 0 ? Value::kLoss : Value::kDraw;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Solver>> Solver::Create(
    const SolverOptions& options) {
  auto table = ProofTable::Create(options.hash_bytes);
  if (!table.ok()) return table.status();
  std::unique_ptr<Solver> solver(new Solver(
      std::make_unique<Inquiry>(*std::move(table)), options.use_book));
  solver->set_threads(options.threads);
  return solver;
}

Solver::Solver(std::unique_ptr<Inquiry> inquiry, bool use_book)
    : inquiry_(std::move(inquiry)), use_book_(use_book) {}

Solver::~Solver() = default;

Solution Solver::Solve(const Position& position, const Budget& budget) {
  return Settle(position, /*ask_win=*/true, /*ask_hold=*/true, budget);
}

Solution Solver::Decide(const Position& position, Goal goal,
                        const Budget& budget) {
  return Settle(position, goal == Goal::kWin, goal == Goal::kAvoidLoss, budget);
}

Solution Solver::Settle(const Position& position, bool ask_win, bool ask_hold,
                        Budget budget) {
  if (position.outcome() == Outcome::kBothWin) return {};
  if (position.finished()) {
    return {.value = {FinalValue(position), FinalValue(position)}};
  }
  if (use_book_) {
    if (const std::optional<Value> value = BuiltInBook().ValueOf(position)) {
      return {
          {*value, *value},
          *value == Value::kWin ? BookMove(position) : PlausibleMove(position)};
    }
  }
  const uint64_t nodes_before = inquiry_->nodes();
  budget = FromNow(budget);
  Task win{{position.own(), position.other(), true}, ask_win};
  Task hold{{position.own(), position.other(), false}, ask_hold};
  do {
    const bool win_first = win.CostOfWin() <= hold.CostOfWin();
    Task& task = win_first ? win : hold;
    const float rival = (win_first ? hold : win).CostOfWin();
    task.state = inquiry_->Ask(task.question, budget,
                               task.LimitOnWin(rival * kPatienceWithQuestion));
  } while ((win.pending() || hold.pending()) &&
           !ValueFrom(win, hold).settled() && !inquiry_->Exhausted(budget));
  return {ValueFrom(win, hold), MoveFrom(position, win, hold),
          inquiry_->nodes() - nodes_before,
          (ask_win ? win : hold).state.costs()};
}

absl::StatusOr<std::string> Solver::Certify(const Position& position,
                                            ValueRange value,
                                            const Budget& budget) {
  const std::string header = CertificateHeader({position, value});
  const absl::Status failure =
      absl::AbortedError("the certificate was not finished");
  Strategy strategy;
  if (value == ValueRange{} || position.outcome() == Outcome::kBothWin) {
    return absl::InvalidArgumentError("there is no value to certify");
  }
  const auto allows = [&](Value truth) {
    return value.at_least <= truth && truth <= value.at_most;
  };
  if (const auto in_book =
          use_book_ ? BuiltInBook().ValueOf(position) : std::nullopt) {
    if (!allows(*in_book)) return failure;
    // A strategy that wins also shows that its side does not lose.
    const absl::Status status = BuiltInBook().WriteStrategy(position, strategy);
    if (!status.ok()) return status;
    return header + strategy.bytes();
  }
  bool written = true;
  if (position.finished() && position.outcome() != Outcome::kDraw) {
    written = allows(FinalValue(position));
  } else {
    const Budget rest = FromNow(budget);
    const auto write = [&](bool attacking, bool mover_succeeds) {
      written = written &&
                QUBIC_HOT(WriteStrategy)(
                    *inquiry_, {position.own(), position.other(), attacking},
                    mover_succeeds, rest, strategy);
    };
    if (value.at_least != Value::kLoss)
      write(value.at_least == Value::kWin, true);
    if (value.at_most != Value::kWin)
      write(value.at_most == Value::kDraw, false);
  }
  if (!written) return failure;
  return header + strategy.bytes();
}

// The inquiry counts its nodes from its creation.
Budget Solver::FromNow(Budget budget) const {
  const uint64_t spent = inquiry_->nodes();
  budget.nodes = spent + std::min(budget.nodes, ~spent);
  return budget;
}

void Solver::Clear() { inquiry_->Clear(); }

void Solver::set_threads(int threads) {
  inquiry_->set_threads(std::max(threads, 1));
}

int Solver::PermilleFull() const { return inquiry_->table().PermilleFull(); }

uint64_t Solver::total_nodes() const { return inquiry_->nodes(); }

}  // namespace qubic

#include "search/solver.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/lines.h"
#include "search/analysis/best_line.h"
#include "search/analysis/horizon_picker.h"
#include "search/book.h"
#include "search/opening_table.h"
#include "search/proofs/strategy_writer.h"
#include "search/solve/dfpn.h"
#include "search/solve/proof_state.h"
#include "search/solve/proof_table.h"
#include "search/support/cpu_path.h"

namespace qubic {
namespace {

// A question is kept until it looks this many times as costly as the other.
constexpr float kSwitchFactor = 3;

// One of a value's two questions, with the search's progress on it.
struct ValueQuestion {
  Question question;
  bool wanted;
  ProofState state = ProofState::Unexpanded();

  bool pending() const { return wanted && state.answer == Answer::kOpen; }
  // Showing that either side wins would answer both questions.
  float CostOfWin() const {
    if (!pending()) return kNever;
    return question.attacking ? state.costs().success : state.costs().failure;
  }
  ProofNumbers LimitOnWin(float limit) const {
    return question.attacking ? ProofNumbers{limit, kNever}
                              : ProofNumbers{kNever, limit};
  }
};

ValueRange ValueFrom(const ValueQuestion& win, const ValueQuestion& hold) {
  return ValueFromAnswers(win.state.succeeds(), hold.state.succeeds());
}

Cell MoveFrom(const Position& position, const ValueQuestion& win,
              const ValueQuestion& hold) {
  const bool hopeful = hold.state.answer == Answer::kOpen &&
                       (!hold.wanted || win.CostOfWin() < hold.CostOfWin());
  const Cell move = win.state.answer == Answer::kSuccess || hopeful
                        ? win.state.move
                        : hold.state.move;
  return move != kNoCell ? move : PlausibleMove(position);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Solver>> Solver::Create(
    const SolverOptions& options) {
  auto table = ProofTable::Create(options.hash_bytes);
  if (!table.ok()) return table.status();
  std::unique_ptr<Solver> solver(
      new Solver(std::make_shared<Dfpn>(*std::move(table)), options));
  solver->set_threads(options.threads);
  return solver;
}

Solver::Solver(std::shared_ptr<Dfpn> dfpn, const SolverOptions& options)
    : dfpn_(std::move(dfpn)),
      use_book_(options.use_book),
      use_opening_table_(options.use_opening_table) {}

Solution Solver::LookUp(const Position& position) const {
  if (!use_book_) return {};
  const Solution stored =
      use_opening_table_ ? BuiltInOpeningTable().LookUp(position) : Solution{};
  // Without a distance, the book's move is the better: it stays in the book.
  if (stored.distance.within) return stored;
  const std::optional<Value> value = BuiltInBook().ValueOf(position);
  if (!value) return stored;
  return {{*value, *value},
          *value == Value::kWin ? BookMove(position) : PlausibleMove(position)};
}

Solution Solver::Solve(const Position& position, const Budget& budget) {
  return Settle(position, /*ask_win=*/true, /*ask_hold=*/true, budget);
}

Solution Solver::Decide(const Position& position, Goal goal,
                        const Budget& budget) {
  return Settle(position, goal == Goal::kWin, goal == Goal::kAvoidLoss, budget);
}

Solution Solver::Settle(const Position& position, bool ask_win, bool ask_hold,
                        const Budget& budget) {
  if (position.finished()) return {.value = FinalValue(position)};
  if (const Solution stored = LookUp(position); stored.value.settled())
    return stored;
  const uint64_t nodes_before = dfpn_->nodes();
  const auto left = [&] { return budget.Less(dfpn_->nodes() - nodes_before); };
  ValueQuestion win{{position.own(), position.other(), true}, ask_win};
  ValueQuestion hold{{position.own(), position.other(), false}, ask_hold};
  do {
    const bool win_first = win.CostOfWin() <= hold.CostOfWin();
    ValueQuestion& cheaper = win_first ? win : hold;
    const float other_cost = (win_first ? hold : win).CostOfWin();
    cheaper.state =
        dfpn_->Search(cheaper.question, left(),
                      cheaper.LimitOnWin(other_cost * kSwitchFactor));
  } while ((win.pending() || hold.pending()) &&
           !ValueFrom(win, hold).settled() && !left().Exhausted());
  return {ValueFrom(win, hold), MoveFrom(position, win, hold),
          dfpn_->nodes() - nodes_before, (ask_win ? win : hold).state.costs()};
}

Solution Solver::Measure(const Position& position, const Budget& budget) {
  const Solution solved = Solve(position, budget);
  Solution measured = Narrow(position, solved, budget.Less(solved.nodes));
  measured.nodes += solved.nodes;
  return measured;
}

Solution Solver::Narrow(const Position& position, Solution known,
                        const Budget& budget) {
  known.nodes = 0;
  if (!known.value.decisive()) return known;
  Distance& distance = known.distance;
  const auto learn = [&](const Solution& answer) {
    known.nodes += answer.nodes;
    distance = distance & answer.distance;
    if (answer.move != kNoCell) known.move = answer.move;
  };
  learn({.value = {},
         .distance = position.finished() ? Distance::Exactly(0) : Distance{1}});
  if (const Solution stored = LookUp(position);
      stored.value == known.value && stored.distance.exact()) {
    learn(stored);
  }
  const bool winning = known.value.Is(Value::kWin);
  const Player winner = winning ? position.mover() : Opponent(position.mover());
  HorizonPicker picker;
  while (distance.at_least < distance.within.value_or(kNoHorizon + 1) &&
         !budget.Less(known.nodes).Exhausted()) {
    const HorizonPicker::Turn turn = picker.Next(distance);
    const Solution answer =
        DecideWithin(position, winner, turn.horizon,
                     budget.Less(known.nodes).AtMost(turn.nodes));
    picker.Learn(turn, winning, answer);
    learn(answer);
  }
  if (distance.at_least <= kNoHorizon) return known;
  // No number of moves is enough, so the value given was false.
  return {winning ? ValueRange{.at_most = Value::kDraw}
                  : ValueRange{.at_least = Value::kDraw},
          winning ? PlausibleMove(position) : known.move, known.nodes};
}

Solution Solver::DecideWithin(const Position& position, Player winner,
                              int moves, const Budget& budget) {
  const bool attacking = position.mover() == winner;
  const Value decided = attacking ? Value::kWin : Value::kLoss;
  moves = std::clamp(moves, 0, kNoHorizon);
  const auto answer = [&](bool winner_wins, Cell move) {
    Solution solution;
    if (winner_wins) solution.value = {decided, decided};
    solution.distance = winner_wins ? Distance{0, moves} : Distance{moves + 1};
    if (winner_wins == attacking) solution.move = move;
    return solution;
  };
  if (position.finished() || moves == 0)
    return answer(CompleteLine(position.marks(winner)) != 0, kNoCell);
  if (use_book_ && use_opening_table_) {
    const Solution stored = BuiltInOpeningTable().LookUp(position);
    if (!stored.value.Allows(decided) || stored.distance.at_least > moves)
      return answer(false, stored.move);
    if (stored.distance.Below({moves + 1})) return answer(true, stored.move);
  }
  const uint64_t nodes_before = dfpn_->nodes();
  const ProofState state = dfpn_->Search(
      {position.own(), position.other(), attacking, moves}, budget);
  Solution solution;
  if (const std::optional<bool> mover_succeeds = state.succeeds()) {
    const bool needs_no_move = *mover_succeeds && state.move == kNoCell;
    solution = answer(*mover_succeeds == attacking,
                      needs_no_move ? PlausibleMove(position) : state.move);
  }
  solution.outlook = state.costs();
  solution.nodes = dfpn_->nodes() - nodes_before;
  return solution;
}

std::vector<Cell> Solver::BestLine(Position position, const Solution& measured,
                                   const Budget& budget) {
  std::vector<Cell> line;
  if (measured.distance.within.value_or(0) == 0) return line;
  if (measured.move != kNoCell) line = {measured.move};
  ExtendBestLine(this, position, measured.value.at_least, measured.distance,
                 budget, line);
  return line;
}

absl::StatusOr<std::string> Solver::Certify(const Claim& claim,
                                            const Budget& budget) {
  const Position& position = claim.position;
  const ValueRange value = claim.value;
  const int horizon = claim.horizon.value_or(kNoHorizon);
  if (value == ValueRange{} || position.outcome() == Outcome::kBothWin) {
    return absl::InvalidArgumentError("there is no value to certify");
  }
  if ((claim.exact && !(claim.horizon && value.decisive())) ||
      (claim.horizon &&
       (horizon < 1 || horizon >= kNoHorizon || value.Is(Value::kDraw) ||
        (claim.exact && position.finished())))) {
    return absl::InvalidArgumentError("there is no such distance to certify");
  }
  const absl::Status failure =
      absl::AbortedError("the certificate was not finished");
  Strategy strategy;
  const uint64_t nodes_before = dfpn_->nodes();
  const auto write = [&](bool attacking, bool mover_succeeds, int moves) {
    return QUBIC_HOT(WriteStrategy)(
        *dfpn_, {position.own(), position.other(), attacking, moves},
        mover_succeeds, budget.Less(dfpn_->nodes() - nodes_before), strategy);
  };
  if (const auto in_book = use_book_ && !claim.horizon
                               ? BuiltInBook().ValueOf(position)
                               : std::nullopt) {
    if (!value.Allows(*in_book)) return failure;
    // A strategy that wins also shows that its side does not lose.
    const absl::Status status = BuiltInBook().WriteStrategy(position, strategy);
    if (!status.ok()) return status;
  } else if (position.finished() && position.outcome() != Outcome::kDraw) {
    if (!value.Allows(FinalValue(position).at_least)) return failure;
  } else {
    using enum Value;
    if (value.at_least != kLoss &&
        !write(value.at_least == kWin, true, horizon))
      return failure;
    if (value.at_most != kWin && !write(value.at_most == kDraw, false, horizon))
      return failure;
    if (claim.exact && !write(value.Is(kWin), value.Is(kLoss), horizon - 1))
      return failure;
  }
  return CertificateHeader(claim) + strategy.bytes();
}

void Solver::Split(const std::function<void(Solver&)>& work) {
  dfpn_->Split([&](std::shared_ptr<Dfpn> lane) {
    Solver solver(std::move(lane), {.use_book = use_book_,
                                    .use_opening_table = use_opening_table_});
    work(solver);
  });
}

void Solver::Clear() { dfpn_->Clear(); }

void Solver::set_threads(int threads) {
  dfpn_->set_threads(std::max(threads, 1));
}

void Solver::set_spare_threads(std::function<int()> spare) {
  dfpn_->set_spare_threads(std::move(spare));
}

int Solver::threads() const { return dfpn_->threads(); }

int Solver::PermilleFull() const { return dfpn_->table().PermilleFull(); }

uint64_t Solver::total_nodes() const { return dfpn_->nodes(); }

}  // namespace qubic

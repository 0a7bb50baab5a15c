#include "search/solver.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/lines.h"
#include "search/book.h"
#include "search/certificate.h"
#include "search/cpu.h"
#include "search/opening_table.h"
#include "search/proofs/strategy_writer.h"
#include "search/solve/dfpn.h"
#include "search/solve/proof_state.h"
#include "search/solve/proof_table.h"
#include "search/threats/sequence_query.h"

namespace qubic {
namespace {

// A question is kept until it looks this many times as costly as the other.
constexpr float kSwitchFactor = 3;

// Narrow's question about the lower bound gets this many times the other's
// work.
constexpr uint64_t kLowShare = 2;
constexpr uint64_t kFirstNarrowingNodes = 200;
constexpr int kLongestLeap = 10;

// One of the two questions that make up a value.
struct Subgoal {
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

ValueRange ValueFrom(const Subgoal& win, const Subgoal& hold) {
  return ValueFromAnswers(win.state.succeeds(), hold.state.succeeds());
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

Cell MoveFrom(const Position& position, const Subgoal& win,
              const Subgoal& hold) {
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
      new Solver(std::make_unique<Dfpn>(*std::move(table)), options));
  solver->set_threads(options.threads);
  return solver;
}

Solver::Solver(std::unique_ptr<Dfpn> dfpn, const SolverOptions& options)
    : dfpn_(std::move(dfpn)),
      use_book_(options.use_book),
      use_opening_table_(options.use_opening_table) {}

Solver::~Solver() = default;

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
  if (use_book_) {
    if (const std::optional<Value> value = BuiltInBook().ValueOf(position)) {
      return {
          {*value, *value},
          *value == Value::kWin ? BookMove(position) : PlausibleMove(position)};
    }
  }
  if (use_book_ && use_opening_table_) {
    if (const auto entry = BuiltInOpeningTable().Find(position)) {
      return {{entry->value, entry->value}, entry->move};
    }
  }
  const uint64_t nodes_before = dfpn_->nodes();
  const auto left = [&] { return budget.Less(dfpn_->nodes() - nodes_before); };
  Subgoal win{{position.own(), position.other(), true}, ask_win};
  Subgoal hold{{position.own(), position.other(), false}, ask_hold};
  do {
    const bool win_first = win.CostOfWin() <= hold.CostOfWin();
    Subgoal& subgoal = win_first ? win : hold;
    const float rival = (win_first ? hold : win).CostOfWin();
    subgoal.state = dfpn_->Search(subgoal.question, left(),
                                  subgoal.LimitOnWin(rival * kSwitchFactor));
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

// One question raises the lower bound a move at a time. Each costs several
// times the one before, so little is lost by not leaping. The other lowers the
// upper bound, in leaps while they are likely to succeed. They take turns.
Solution Solver::Narrow(const Position& position, Solution known,
                        const Budget& budget) {
  known.nodes = 0;
  if (!known.value.decisive()) return known;
  Distance& distance = known.distance;
  distance =
      distance & (position.finished() ? Distance::Exactly(0) : Distance{1});
  const bool winning = known.value.Is(Value::kWin);
  const Player winner = winning ? position.mover() : Opponent(position.mover());
  const int most = std::min((Count(position.empty()) + (winning ? 1 : 0)) / 2,
                            kNoHorizon - 1);
  std::array<uint64_t, kNoHorizon> spent{};
  while (!distance.exact() && !budget.Less(known.nodes).Exhausted()) {
    const int low = distance.at_least;
    const int gap = distance.within.value_or(most + 1) - low;
    const int high = low + std::max(std::min(gap * 2 / 3, kLongestLeap), 0);
    const int horizon =
        spent[low] <= kLowShare * spent[high] + kFirstNarrowingNodes ? low
                                                                     : high;
    Budget turn = budget.Less(known.nodes);
    if (low != high)
      turn.nodes =
          std::min(turn.nodes, kFirstNarrowingNodes + spent[horizon] / 2);
    const Solution answer = DecideWithin(position, winner, horizon, turn);
    known.nodes += answer.nodes;
    spent[horizon] += answer.nodes;
    distance = distance & answer.distance;
    if (answer.move != kNoCell) known.move = answer.move;
  }
  return known;
}

std::vector<Cell> Solver::BestLine(Position position, const Solution& measured,
                                   const Budget& budget) {
  const uint64_t nodes_before = dfpn_->nodes();
  const Player winner = measured.value.Is(Value::kWin)
                            ? position.mover()
                            : Opponent(position.mover());
  std::vector<Cell> line;
  Cell move = measured.move;
  for (Distance left = measured.distance; left.within > 0; move = kNoCell) {
    const bool winning = position.mover() == winner;
    // The loser needs a move that would hold, were the winner a move short.
    const int horizon = winning ? *left.within : left.at_least - 1;
    if (move == kNoCell && horizon > 0) {
      move = DecideWithin(position, winner, horizon,
                          budget.Less(dfpn_->nodes() - nodes_before))
                 .move;
    } else if (move == kNoCell) {
      move = PlausibleMove(position);
    }
    if (move == kNoCell) break;
    line.push_back(move);
    position = position.After(move);
    if (position.finished()) break;
    left = left + (winning ? -1 : 0);
  }
  return line;
}

Solution Solver::DecideWithin(const Position& position, Player winner,
                              int moves, const Budget& budget) {
  const bool attacking = position.mover() == winner;
  const uint64_t nodes_before = dfpn_->nodes();
  moves = std::clamp(moves, 0, kNoHorizon);
  Solution solution;
  std::optional<bool> wins = CompleteLine(position.marks(winner)) != 0;
  if (!position.finished() && moves > 0) {
    const ProofState state = dfpn_->Search(
        {position.own(), position.other(), attacking, moves}, budget);
    wins = state.succeeds();
    if (wins == true)
      solution.move =
          state.move != kNoCell ? state.move : PlausibleMove(position);
    if (wins) wins = *wins == attacking;
    solution.outlook = state.costs();
  }
  const Value value = attacking ? Value::kWin : Value::kLoss;
  if (wins == true) {
    solution.value = {value, value};
    solution.distance.within = moves;
  } else if (wins == false) {
    solution.distance.at_least = moves + 1;
  }
  solution.nodes = dfpn_->nodes() - nodes_before;
  return solution;
}

absl::StatusOr<std::string> Solver::Certify(const Position& position,
                                            ValueRange value,
                                            const Budget& budget) {
  return Certify(Claim{position, value}, budget);
}

absl::StatusOr<std::string> Solver::Certify(const Claim& claim,
                                            const Budget& budget) {
  const Position& position = claim.position;
  const ValueRange value = claim.value;
  const int horizon = claim.horizon.value_or(kNoHorizon);
  const std::string header = CertificateHeader(claim);
  const absl::Status failure =
      absl::AbortedError("the certificate was not finished");
  Strategy strategy;
  if (value == ValueRange{} || position.outcome() == Outcome::kBothWin) {
    return absl::InvalidArgumentError("there is no value to certify");
  }
  if ((claim.exact && !(claim.horizon && value.decisive())) ||
      (claim.horizon &&
       (horizon < 1 || horizon >= kNoHorizon || value.Is(Value::kDraw) ||
        (claim.exact && position.finished())))) {
    return absl::InvalidArgumentError("there is no such distance to certify");
  }
  if (const auto in_book = use_book_ && !claim.horizon
                               ? BuiltInBook().ValueOf(position)
                               : std::nullopt) {
    if (!value.Allows(*in_book)) return failure;
    // A strategy that wins also shows that its side does not lose.
    const absl::Status status = BuiltInBook().WriteStrategy(position, strategy);
    if (!status.ok()) return status;
    return header + strategy.bytes();
  }
  bool written = true;
  if (position.finished() && position.outcome() != Outcome::kDraw) {
    written = value.Allows(FinalValue(position).at_least);
  } else {
    const uint64_t nodes_before = dfpn_->nodes();
    const auto write = [&](bool attacking, bool mover_succeeds, int moves) {
      written =
          written &&
          QUBIC_HOT(WriteStrategy)(
              *dfpn_, {position.own(), position.other(), attacking, moves},
              mover_succeeds, budget.Less(dfpn_->nodes() - nodes_before),
              strategy);
    };
    if (value.at_least != Value::kLoss)
      write(value.at_least == Value::kWin, true, horizon);
    if (value.at_most != Value::kWin)
      write(value.at_most == Value::kDraw, false, horizon);
    if (claim.exact)
      write(value.Is(Value::kWin), value.Is(Value::kLoss), horizon - 1);
  }
  if (!written) return failure;
  return header + strategy.bytes();
}

void Solver::Clear() { dfpn_->Clear(); }

void Solver::set_threads(int threads) {
  dfpn_->set_threads(std::max(threads, 1));
}

int Solver::PermilleFull() const { return dfpn_->table().PermilleFull(); }

uint64_t Solver::total_nodes() const { return dfpn_->nodes(); }

}  // namespace qubic

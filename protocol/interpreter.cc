#include "protocol/interpreter.h"

#include <new>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/game.h"
#include "engine/perft.h"

namespace qubic::protocol {
namespace {

using Kind = Refused::Kind;

constexpr char kCutShortByQuit[] =
    "info string quit cut the search short; to let searches finish, end the "
    "input instead\n";

bool HasLimit(const SearchLimits& limits, Player mover) {
  const PlayerClock& clock =
      mover == Player::kX ? limits.x_clock : limits.o_clock;
  return !limits.infinite &&
         (limits.solve || limits.depth || limits.nodes || limits.move_time ||
          limits.mate_plies || clock.remaining);
}

Kind KindOf(const Request& request) {
  if (const auto* refused = std::get_if<Refused>(&request))
    return refused->kind;
  if (std::holds_alternative<SetPosition>(request)) return Kind::kPosition;
  if (std::holds_alternative<Go>(request)) return Kind::kGo;
  return std::holds_alternative<Query>(request) ? Kind::kQuery : Kind::kOther;
}

}  // namespace

Interpreter::Interpreter(Writer write, SearchWatcher& watcher,
                         Milliseconds instant)
    : write_(std::move(write)), watcher_(watcher), instant_(instant) {
  // The defaults are in range, and allocate nothing.
  searcher_.SetOptions(settings_.search).IgnoreError();
}

void Interpreter::Execute(const Request& request) {
  try {
    std::visit([this](const auto& typed) { Handle(typed); }, request);
  } catch (const std::bad_alloc&) {
    watcher_.SearchEnded();
    game_.RefuseWith(KindOf(request), "info string error: out of memory\n");
  }
}

void Interpreter::Handle(Verb verb) {
  switch (verb) {
    case Verb::kUci:
    case Verb::kUgi:
      dialect_ = verb == Verb::kUci ? Dialect::kUci : Dialect::kUgi;
      return write_(HandshakeReply(dialect_));
    case Verb::kIsReady:
      return write_("readyok\n");
    case Verb::kNewGame:
      game_.Restart();
      return searcher_.Clear();
    case Verb::kDisplay:
      return game_.Display();
    case Verb::kBench:
      return write_(BenchReply(Bench()));
    case Verb::kHelp:
      return write_(HelpReply());
    case Verb::kNothing:
    case Verb::kStop:
    case Verb::kPonderHit:
    case Verb::kQuit:
      return;
  }
}

void Interpreter::Handle(Query query) {
  if (const Position* position = game_.PositionFor(Kind::kQuery)) {
    write_(query == Query::kSequence ? SequenceReply(FindSequence(*position))
                                     : QueryReply(*position, query));
  }
}

BenchResult Interpreter::Bench() {
  watcher_.SearchBegan(/*has_limit=*/true);
  const BenchResult result = RunBench();
  watcher_.SearchEnded();
  return result;
}

ForcedSequence Interpreter::FindSequence(const Position& position) {
  if (const std::optional<ForcedSequence> found =
          ShortestSequence(position, {.deadline = Clock::now() + instant_})) {
    return *found;
  }
  watcher_.SearchBegan(/*has_limit=*/true);
  ForcedSequence found = ShortestSequence(position);
  watcher_.SearchEnded();
  return found;
}

void Interpreter::Handle(const SetOption& request) {
  if (IsClearHash(request)) return searcher_.Clear();
  const absl::StatusOr<Settings> settings = WithOption(settings_, request);
  const absl::Status status = settings.ok()
                                  ? searcher_.SetOptions(settings->search)
                                  : settings.status();
  if (!status.ok()) return game_.Refuse(Kind::kOther, status);
  settings_ = *settings;
}

SearchLimits Interpreter::LimitsFor(const Go& request,
                                    const Position& position) {
  SearchLimits limits = request.limits;
  limits.solve = limits.solve || limits.distance;
  if (request.mate) {
    limits.mate_plies =
        dialect_ == Dialect::kUgi ? *request.mate : 2 * *request.mate - 1;
  }
  if (!request.search_moves) return limits;
  Bitboard moves = 0;
  for (const std::string& move : *request.search_moves) {
    Game game(position);
    if (const absl::Status played = game.Play(move); played.ok()) {
      moves |= Bit(game.moves().front());
    } else {
      write_(
          WarningReply({Place(), absl::StrCat(played.message(),
                                              "; dropped from searchmoves")}));
    }
  }
  if (moves != 0) {
    limits.moves = moves;
  } else if (!position.finished()) {
    write_(WarningReply(
        {Place(), "searchmoves has no legal move, so all moves are searched"}));
  }
  return limits;
}

void Interpreter::Handle(const Go& request) {
  const Position* position = game_.PositionFor(Kind::kGo);
  if (position == nullptr) return;
  if (const absl::Status status = CheckHasResult(*position); !status.ok()) {
    return game_.Refuse(Kind::kGo, status);
  }
  const SearchLimits limits = LimitsFor(request, *position);
  const ReportStyle style{dialect_, settings_.search.multi_pv > 1,
                          settings_.ponder, limits.distance};
  const auto progress = [&](const SearchReport& report) {
    write_(ProgressReply(report, style));
  };
  const auto finish = [&](const SearchReport& report) {
    watcher_.SearchEnded();
    std::string lines;
    if (!report.shortage.empty())
      lines = WarningReply({Place(), report.shortage});
    if (report.stopped && watcher_.halt() == Halt::kQuit) {
      lines += kCutShortByQuit;
    }
    if (limits.solve && !report.score.proven())
      lines += "info string unknown\n";
    if (request.mate && limits.mate_plies && !limits.solve)
      lines += MateReply(report, *request.mate, *limits.mate_plies);
    write_(lines + FinalReply(report, style));
  };
  const auto begin = [&] {
    watcher_.SearchBegan(HasLimit(limits, position->mover()));
  };
  searcher_.Search(*position, limits, {progress, finish, begin});
}

void Interpreter::Handle(const GoPerft& request) {
  const Position* position = game_.PositionFor(Kind::kOther);
  if (position == nullptr) return;
  // A count that is over before it first asks is just a command in its turn.
  const auto keep_going = [this] {
    watcher_.SearchBegan(/*has_limit=*/true);
    return watcher_.halt() == Halt::kNone;
  };
  constexpr int kDeepestInstantCount = 4;
  uint64_t total = request.depth == 0 ? 1 : 0;
  for (const Cell move :
       CellsOf(request.depth == 0 ? 0 : position->legal_moves())) {
    const std::optional<uint64_t> paths =
        request.depth <= kDeepestInstantCount || keep_going()
            ? Perft(position->After(move), request.depth - 1, keep_going)
            : std::nullopt;
    if (!paths) {
      watcher_.SearchEnded();
      return write_(watcher_.halt() == Halt::kQuit
                        ? kCutShortByQuit
                        : "info string perft was stopped\n");
    }
    total += *paths;
    write_(absl::StrCat(CellName(move), ": ", *paths, "\n"));
  }
  watcher_.SearchEnded();
  write_(absl::StrCat("Nodes searched: ", total, "\n"));
}

}  // namespace qubic::protocol

#include "protocol/interpreter.h"

#include <new>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/game.h"
#include "engine/perft.h"
#include "search/sequence.h"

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
      watcher_.SearchBegan(/*has_limit=*/true);
      return EndSearch(BenchReply(RunBench()));
    case Verb::kHelp:
      return write_(HelpReply());
    default:  // The rest is the session's business.
      return;
  }
}

void Interpreter::EndSearch(std::string_view last_lines) {
  watcher_.SearchEnded();
  write_(last_lines);
}

void Interpreter::Handle(Query query) {
  const Position* position = game_.PositionFor(Kind::kQuery);
  if (position == nullptr) return;
  if (query.name == "sequence") {
    const Budget instant{.deadline = Clock::now() + instant_};
    if (const auto found = ShortestSequence(*position, instant))
      return write_(SequenceReply(*found));
    watcher_.SearchBegan(/*has_limit=*/true);
  }
  EndSearch(QueryReply(*position, query));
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
  if (request.mate && limits.solve) {
    write_(WarningReply("'mate' is no limit of 'go solve', and is ignored"));
  } else if (request.mate) {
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
      write_(WarningReply(
          absl::StrCat(played.message(), "; dropped from searchmoves")));
    }
  }
  if (moves != 0) {
    limits.moves = moves;
  } else if (!position.finished()) {
    write_(WarningReply(
        "searchmoves has no legal move, so all moves are searched"));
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
  const auto begin = [&] {
    watcher_.SearchBegan(HasLimit(limits, position->mover()));
  };
  const SearchReport report =
      searcher_.Search(*position, limits, {progress, {}, begin});
  std::string lines;
  if (!report.shortage.empty()) lines = WarningReply(report.shortage);
  if (report.stopped && watcher_.halt() == Halt::kQuit)
    lines += kCutShortByQuit;
  if (limits.solve && !report.score.proven()) lines += "info string unknown\n";
  if (request.mate && limits.mate_plies)
    lines += MateReply(report, *request.mate, *limits.mate_plies);
  EndSearch(lines + FinalReply(report, style));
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
  if (request.depth == 0) return write_("Nodes searched: 1\n");
  uint64_t total = 0;
  for (const Cell move : CellsOf(position->legal_moves())) {
    const std::optional<uint64_t> paths =
        request.depth <= kDeepestInstantCount || keep_going()
            ? Perft(position->After(move), request.depth - 1, keep_going)
            : std::nullopt;
    if (!paths) {
      return EndSearch(watcher_.halt() == Halt::kQuit
                           ? kCutShortByQuit
                           : "info string perft was stopped\n");
    }
    total += *paths;
    write_(absl::StrCat(CellName(move), ": ", *paths, "\n"));
  }
  EndSearch(absl::StrCat("Nodes searched: ", total, "\n"));
}

}  // namespace qubic::protocol

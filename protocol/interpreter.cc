#include "protocol/interpreter.h"

#include <sys/stat.h>

#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/perft.h"

namespace qubic::protocol {
namespace {

using Kind = Refused::Kind;

constexpr char kCutShortByQuit[] =
    "info string quit cut the search short; to let searches finish, end the "
    "input instead\n";

bool Exists(const std::string& path) {
  struct stat info {};
  return stat(path.c_str(), &info) == 0;
}

// Reading a pipe or a terminal could hang the engine, or eat its commands.
bool IsStream(const std::string& path) {
  struct stat info {};
  return path == "-" || (stat(path.c_str(), &info) == 0 &&
                         !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode));
}

absl::StatusOr<GameFile> Load(const SetPosition& request) {
  if (request.from == SetPosition::From::kStart) return GameFile();
  if (request.from == SetPosition::From::kNotation) {
    return ParseStart(request.text, {"<fen>", 1, 1});
  }
  if (IsStream(request.text)) {
    return ErrorAt({SourceName(request.text)}, "not a regular file");
  }
  return ReadGameFile(request.text);
}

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
    : write_(std::move(write)), watcher_(watcher), instant_(instant) {}

void Interpreter::Execute(const Request& request) {
  std::visit([this](const auto& typed) { Handle(typed); }, request);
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
      position_ = Position();
      return searcher_.Clear();
    case Verb::kDisplay:
      if (const Position* position = PositionFor(Kind::kOther)) {
        write_(DisplayReply(*position));
      }
      return;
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
  if (const Position* position = PositionFor(Kind::kQuery)) {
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
  if (!status.ok()) return Refuse(Kind::kOther, status);
  settings_ = *settings;
}

void Interpreter::Handle(const SetPosition& request) {
  if (request.whole_path != request.text && Exists(request.whole_path)) {
    return Handle(SetPosition{request.from, request.whole_path, {}, ""});
  }
  absl::StatusOr<GameFile> file = Load(request);
  if (!file.ok()) return Refuse(Kind::kPosition, file.status());
  for (const Warning& warning : file->warnings) write_(WarningReply(warning));
  if (file->more_warnings > 0) {
    write_(WarningReply({Place(), MoreWarningsText(file->more_warnings)}));
  }
  for (const std::string& move : request.moves) {
    if (const absl::Status played = file->game.Play(move); !played.ok()) {
      write_(WarningReply({Place(), IgnoredMoveText(file->game, played)}));
    }
  }
  position_ = file->game.position();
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
  const Position* position = PositionFor(Kind::kGo);
  if (position == nullptr) return;
  if (const absl::Status status = CheckHasResult(*position); !status.ok()) {
    return Refuse(Kind::kGo, status);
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
    if (report.stopped && watcher_.halt() == Halt::kQuit) {
      lines += kCutShortByQuit;
    }
    if (limits.solve && !report.score.proven())
      lines += "info string unknown\n";
    if (request.mate && limits.mate_plies && !limits.solve)
      lines += MateReply(report, *request.mate, *limits.mate_plies);
    write_(lines + FinalReply(report, style));
  };
  searcher_.Start(*position, limits, {progress, finish});
  watcher_.SearchBegan(HasLimit(limits, position->mover()));
  searcher_.Wait();
}

void Interpreter::Handle(const GoPerft& request) {
  const Position* position = PositionFor(Kind::kOther);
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

void Interpreter::Handle(const Refused& request) {
  Refuse(request.kind, absl::InvalidArgumentError(request.cause));
}

void Interpreter::Refuse(Kind kind, const absl::Status& error) {
  std::string lines = ErrorReply(error);
  if (kind == Kind::kPosition) position_.reset();
  if (kind == Kind::kGo) lines += "bestmove (none)\n";
  if (kind == Kind::kQuery) lines += "response error\n";
  write_(lines);
}

const Position* Interpreter::PositionFor(Kind kind) {
  if (position_) return &*position_;
  Refuse(kind, absl::FailedPreconditionError(
                   "there is no position, since the last 'position' failed"));
  return nullptr;
}

}  // namespace qubic::protocol

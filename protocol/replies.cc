#include "protocol/replies.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/formats/characters.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "protocol/settings.h"
#include "protocol/version.h"

namespace qubic::protocol {
namespace {

std::string InfoString(const char* kind, const std::string& place,
                       const std::string& cause) {
  return absl::StrCat("info string ", kind, ": ", place,
                      place.empty() ? "" : ": ", Printable(cause), "\n");
}

std::string Response(const std::string& text) {
  return "response " + text + '\n';
}

// Of a Bitboard or a line of play.
template <typename Cells>
std::string CellsResponse(const Cells& cells) {
  const std::vector<std::string> names = CellNames(cells);
  return Response(names.empty() ? "none" : absl::StrJoin(names, " "));
}

std::string TruthResponse(bool yes) { return Response(yes ? "true" : "false"); }

std::string ResultResponse(const Position& position) {
  if (const absl::Status status = CheckHasResult(position); !status.ok())
    return ErrorReply(status) + Response("error");
  if (position.outcome() == Outcome::kXWins) return Response("p1win");
  if (position.outcome() == Outcome::kOWins) return Response("p2win");
  return Response(position.finished() ? "draw" : "none");
}

std::string OddsText(ValueRange value) {
  if (!value.settled()) return "";
  return value.Is(Value::kDraw)  ? " wdl 0 1000 0"
         : value.Is(Value::kWin) ? " wdl 1000 0 0"
                                 : " wdl 0 0 1000";
}

// "score mate 2 wdl 1000 0 0".
std::string ScoreText(const Score& score, Dialect dialect) {
  const bool lost = score.value().Is(Value::kLoss);
  const std::optional<int> length =
      dialect == Dialect::kUgi ? score.plies() : score.moves();
  const std::string text =
      length ? absl::StrCat("score mate ", lost ? -*length : *length)
             : absl::StrCat("score cp ", score.centipawns());
  return text + OddsText(score.value());
}

// UCI bounds the score, and a nearer win or a further loss is a higher score.
std::string DistanceScoreText(const Score& score, const Distance& distance,
                              Dialect dialect) {
  if (!score.value().decisive() || distance.exact())
    return ScoreText(score, dialect);
  const bool won = score.value().Is(Value::kWin);
  const auto length = [&](int moves) {
    return dialect == Dialect::kUgi ? 2 * moves - (won ? 1 : 0) : moves;
  };
  return absl::StrCat(
      "score mate ", won ? "" : "-",
      length(distance.within.value_or(distance.at_least)),
      won == distance.within.has_value() ? " lowerbound" : " upperbound",
      OddsText(score.value()), " atleast ", length(distance.at_least));
}

std::string InfoLine(const SearchReport& report, size_t index,
                     const ReportStyle& style) {
  const Variation& variation = report.variations[index];
  const Score& score = style.multi_pv ? variation.score : report.score;
  const Distance& distance =
      style.multi_pv ? variation.distance : report.distance;
  return absl::StrCat(
      "info depth ", variation.depth.value_or(report.depth), " seldepth ",
      report.selective_depth, " multipv ", index + 1, " ",
      style.distance ? DistanceScoreText(score, distance, style.dialect)
                     : ScoreText(score, style.dialect),
      " nodes ", report.nodes, " nps ", report.nodes_per_second(), " hashfull ",
      report.permille_full, " time ",
      std::chrono::duration_cast<Milliseconds>(report.elapsed).count(), " pv ",
      absl::StrJoin(CellNames(variation.pv), " "), "\n");
}

}  // namespace

std::string HandshakeReply(Dialect dialect) {
  return absl::StrCat("id name Qubic ", Version(), "\nid author ",
                      kEngineAuthor, "\n", OptionLines(),
                      dialect == Dialect::kUci ? "uciok\n" : "ugiok\n");
}

std::string ErrorReply(const absl::Status& error) {
  return InfoString("error", ErrorPlace(error), std::string(error.message()));
}

std::string WarningReply(const std::string& cause, const Place& place) {
  return InfoString("warning", place.ToString(), cause);
}

std::string SkippedReply(const std::string& words) {
  if (words.empty()) return "";
  return WarningReply("skipped " + Quoted(words) + "; try 'help'");
}

std::string SequenceReply(const ForcedSequence& sequence) {
  return CellsResponse(sequence);
}

std::string QueryReply(const Position& position, Query query) {
  const std::string_view name = query.name;
  if (name == "win") return CellsResponse(WinningCells(position));
  if (name == "block") return CellsResponse(BlockingCells(position));
  if (name == "force") return CellsResponse(ForcingCells(position));
  if (name == "sequence") return SequenceReply(ShortestSequence(position));
  if (name == "moves") return CellsResponse(position.legal_moves());
  if (name == "p1turn") return TruthResponse(position.mover() == Player::kX);
  if (name == "gameover") return TruthResponse(position.finished());
  return ResultResponse(position);
}

std::string DisplayReply(const Position& position) {
  return absl::StrCat(ToBoardFile(position), "fen ", ToNotation(position),
                      "\n");
}

std::string BenchReply(const BenchResult& result) {
  const uint64_t microseconds = std::max<int64_t>(result.elapsed.count(), 1);
  return absl::StrCat(result.nodes, " nodes ",
                      result.nodes * 1'000'000 / microseconds, " nps\n");
}

std::string HelpReply() {
  return R"(uci, ugi                  the engine's name and options
isready                   readyok, at once, also during a search
setoption name N value V  Hash, Threads, MultiPV, Move Overhead, Ponder,
                          OwnBook, Skill Level, Seed, Clear Hash
ucinewgame, uginewgame    forget the last game
position startpos | fen ROWS SIDE | file PATH  [moves 303 231 ...]
query win | block | force the cells, in ascending order, or none
query sequence            the shortest forced sequence, or none
query moves               the legal moves
query p1turn | gameover | result
go [LIMITS]               search; the limits, in any order, are depth, nodes,
                          movetime, mate, infinite, ponder, searchmoves,
                          movestogo, wtime btime winc binc, and
                          p1time p2time p1inc p2inc
go solve [LIMITS]         the exact value
go solve distance         and how long a win or a loss takes
go perft N                count the ways to play N moves
d                         the board and its one-line notation
bench                     a repeatable node count, and the speed
help                      this table
stop, ponderhit, quit     as in UCI; quit stops searches, so a script should
                          end its input instead
)";
}

std::string MateReply(const SearchReport& report, int mate, int mate_plies) {
  const Score& score = report.score;
  if (score.value().Is(Value::kWin) &&
      score.plies().value_or(mate_plies + 1) <= mate_plies)
    return "";
  const bool none = report.no_mate || report.variations.empty();
  return absl::StrCat(
      "info string ",
      none ? "there is no win"
           : "the search ran out before it could tell if there is a win",
      " within ", mate, "\n");
}

std::string ProgressReply(const SearchReport& report,
                          const ReportStyle& style) {
  std::string lines;
  for (size_t i = 0; i < report.variations.size(); ++i) {
    lines += InfoLine(report, i, style);
  }
  return lines;
}

std::string FinalReply(const SearchReport& report, const ReportStyle& style) {
  if (report.variations.empty()) {
    return absl::StrCat("info depth 0 ", ScoreText(report.score, style.dialect),
                        "\nbestmove (none)\n");
  }
  std::string lines = ProgressReply(report, style);
  if (report.variations.size() > 1) lines += InfoLine(report, 0, style);
  const std::vector<Cell>& pv = report.variations.front().pv;
  lines += "bestmove " + CellName(pv[0]);
  if (style.ponder && pv.size() > 1) lines += " ponder " + CellName(pv[1]);
  return lines + '\n';
}

}  // namespace qubic::protocol

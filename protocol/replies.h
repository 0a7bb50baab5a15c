// What the engine says. Every reply is whole lines, each with its line end.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "engine/diagnostic.h"
#include "engine/position.h"
#include "protocol/request.h"
#include "search/searcher.h"
#include "search/sequence.h"

namespace qubic::protocol {

// The two differ in one thing: UGI counts `mate` in plies, UCI in moves.
enum class Dialect : uint8_t { kUci, kUgi };

std::string HandshakeReply(Dialect dialect);
std::string ErrorReply(const absl::Status& error);
std::string WarningReply(const std::string& cause, const Place& place = {});
// For ParsedLine::skipped; empty if that is.
std::string SkippedReply(const std::string& words);
std::string QueryReply(const Position& position, Query query);
std::string SequenceReply(const ForcedSequence& sequence);
std::string DisplayReply(const Position& position);
std::string BenchReply(const BenchResult& result);
std::string HelpReply();

// What `go mate N` says if it has no such win to show; otherwise empty.
std::string MateReply(const SearchReport& report, int mate, int mate_plies);

struct ReportStyle {
  Dialect dialect = Dialect::kUci;
  bool multi_pv = false;  // Score each move, rather than the position.
  bool ponder = false;
  bool distance = false;  // Mark the lengths that are only bounds.
};

// The `info` lines of a report.
std::string ProgressReply(const SearchReport& report, const ReportStyle& style);
// The same, ending with the best move's line and `bestmove`.
std::string FinalReply(const SearchReport& report, const ReportStyle& style);

}  // namespace qubic::protocol

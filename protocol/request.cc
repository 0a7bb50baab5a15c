#include "protocol/request.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game.h"

namespace qubic::protocol {
namespace {

using Arguments = std::span<const std::string_view>;
using Skipped = std::vector<std::string_view>;
using Kind = Refused::Kind;

template <typename T>
using Named = std::pair<std::string_view, T>;

constexpr Named<Verb> kVerbs[] = {{"uci", Verb::kUci},
                                  {"ugi", Verb::kUgi},
                                  {"isready", Verb::kIsReady},
                                  {"ucinewgame", Verb::kNewGame},
                                  {"uginewgame", Verb::kNewGame},
                                  {"d", Verb::kDisplay},
                                  {"bench", Verb::kBench},
                                  {"help", Verb::kHelp},
                                  {"stop", Verb::kStop},
                                  {"ponderhit", Verb::kPonderHit},
                                  {"quit", Verb::kQuit},
                                  {"debug", Verb::kNothing},
                                  {"register", Verb::kNothing}};

constexpr Named<Query> kQueries[] = {{"win", Query::kWin},
                                     {"block", Query::kBlock},
                                     {"force", Query::kForce},
                                     {"sequence", Query::kSequence},
                                     {"p1turn", Query::kFirstPlayersTurn},
                                     {"gameover", Query::kGameOver},
                                     {"result", Query::kResult},
                                     {"moves", Query::kMoves}};

constexpr Named<bool SearchLimits::*> kGoFlags[] = {
    {"infinite", &SearchLimits::infinite},
    {"ponder", &SearchLimits::ponder},
    {"solve", &SearchLimits::solve},
    {"distance", &SearchLimits::distance}};

int Small(int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, 0, 1'000'000));
}

// Thirty years either way, which a clock's nanoseconds can still hold.
Milliseconds Duration(int64_t value) {
  constexpr int64_t kLongest = 1'000'000'000'000;
  return Milliseconds(std::clamp(value, -kLongest, kLongest));
}

using GoSetter = void (*)(Go&, int64_t);

template <PlayerClock SearchLimits::*kClock>
void SetTime(Go& go, int64_t value) {
  (go.limits.*kClock).remaining = Duration(value);
}

template <PlayerClock SearchLimits::*kClock>
void SetIncrement(Go& go, int64_t value) {
  (go.limits.*kClock).increment = Duration(std::max<int64_t>(value, 0));
}

constexpr Named<GoSetter> kGoNumbers[] = {
    {"depth", [](Go& go, int64_t n) { go.limits.depth = Small(n); }},
    {"nodes",
     [](Go& go, int64_t n) { go.limits.nodes = std::max<int64_t>(n, 0); }},
    {"movetime", [](Go& go, int64_t n) { go.limits.move_time = Duration(n); }},
    {"mate", [](Go& go, int64_t n) { go.mate = Small(n); }},
    {"movestogo",
     [](Go& go, int64_t n) {
       if (n > 0) go.limits.moves_to_go = Small(n);
     }},
    {"wtime", SetTime<&SearchLimits::x_clock>},
    {"p1time", SetTime<&SearchLimits::x_clock>},
    {"btime", SetTime<&SearchLimits::o_clock>},
    {"p2time", SetTime<&SearchLimits::o_clock>},
    {"winc", SetIncrement<&SearchLimits::x_clock>},
    {"p1inc", SetIncrement<&SearchLimits::x_clock>},
    {"binc", SetIncrement<&SearchLimits::o_clock>},
    {"p2inc", SetIncrement<&SearchLimits::o_clock>}};

template <typename T, size_t kSize>
const T* Find(const Named<T> (&table)[kSize], std::string_view word) {
  for (const Named<T>& entry : table) {
    if (EqualsIgnoringCase(entry.first, word)) return &entry.second;
  }
  return nullptr;
}

bool StartsWith(Arguments words, std::string_view word) {
  return !words.empty() && EqualsIgnoringCase(words[0], word);
}

// The index of `word`, or the size of `words`.
size_t IndexOf(Arguments words, std::string_view word) {
  size_t index = 0;
  while (index < words.size() && !EqualsIgnoringCase(words[index], word)) {
    ++index;
  }
  return index;
}

// The part of the line that `words` cover, with its own spacing.
std::string_view Covered(Arguments words) {
  if (words.empty()) return "";
  return Between(words.front().data(),
                 words.back().data() + words.back().size());
}

std::string Joined(Arguments words) {
  std::string text;
  for (const std::string_view word : words) {
    if (!text.empty()) text += ' ';
    text += word;
  }
  return text;
}

std::string Found(Arguments words) {
  return words.empty() ? "" : ", not " + Quoted(Covered(words));
}

Arguments BeforeComment(Arguments words) {
  return {words.begin(), std::ranges::find_if(words, [](std::string_view word) {
            return word.starts_with('#');
          })};
}

void Skip(Arguments words, Skipped& skipped) {
  skipped.insert(skipped.end(), words.begin(), words.end());
}

// `words` from the first that is `known`. The ones before it are skipped.
template <typename Predicate>
Arguments SkipTo(Arguments words, Predicate known, Skipped& skipped) {
  const auto first = std::ranges::find_if(words, known);
  Skip({words.begin(), first}, skipped);
  return {first, words.end()};
}

Arguments SkipToWord(Arguments words, std::string_view wanted,
                     Skipped& skipped) {
  Skip(words.first(IndexOf(words, wanted)), skipped);
  return words.subspan(IndexOf(words, wanted));
}

Request ParseSetOption(Arguments words, Skipped& skipped) {
  words = SkipToWord(words, "name", skipped);
  const size_t value = IndexOf(words, "value");
  if (value < 2) {
    return Refused{Kind::kOther, "expected 'setoption name NAME value VALUE'"};
  }
  return SetOption{Joined(words.subspan(1, value - 1)),
                   Joined(words.subspan(std::min(value + 1, words.size())))};
}

// `rest` is what follows the position itself.
Request WithMoves(SetPosition request, Arguments rest, Skipped& skipped) {
  rest = BeforeComment(rest);
  // To skip a move would be to answer about another board.
  if (std::ranges::any_of(rest.first(IndexOf(rest, "moves")), LooksLikeMove)) {
    return Refused{Kind::kPosition,
                   "expected 'moves' after the position" + Found(rest)};
  }
  rest = SkipToWord(rest, "moves", skipped);
  if (!rest.empty()) request.moves.assign(rest.begin() + 1, rest.end());
  return request;
}

Request ParsePositionFile(Arguments words, Skipped& skipped) {
  if (words.empty()) return Refused{Kind::kPosition, "the path is missing"};
  const std::string_view text = Covered(words);
  if (text.starts_with('"')) {
    const size_t close = text.find('"', 1);
    if (close == std::string_view::npos) {
      return Refused{Kind::kPosition, "the path has no closing quote"};
    }
    return WithMoves({SetPosition::From::kFile,
                      std::string(text.substr(1, close - 1)),
                      {},
                      ""},
                     Words(text.substr(close + 1)), skipped);
  }
  size_t end = words.size();
  for (size_t i = 1; i < words.size(); ++i) {
    if (StartsWith(words.subspan(i), "moves")) end = i;
  }
  return WithMoves({SetPosition::From::kFile,
                    std::string(Covered(words.first(end))),
                    {},
                    std::string(text)},
                   words.subspan(end), skipped);
}

Request ParsePosition(Arguments all, Skipped& skipped) {
  const auto is_source = [](std::string_view word) {
    constexpr std::string_view kSources[] = {"startpos", "fen", "file"};
    return IndexOf(kSources, word) < std::size(kSources);
  };
  const Arguments words = SkipTo(all, is_source, skipped);
  if (words.empty()) {
    return Refused{Kind::kPosition,
                   "expected 'startpos', 'fen' or 'file'" + Found(all)};
  }
  const Arguments rest = words.subspan(1);
  if (StartsWith(words, "startpos")) return WithMoves({}, rest, skipped);
  if (StartsWith(words, "file")) return ParsePositionFile(rest, skipped);
  const size_t end = IndexOf(rest, "moves");
  return WithMoves(
      {SetPosition::From::kNotation, Joined(rest.first(end)), {}, ""},
      rest.subspan(end), skipped);
}

Request ParseQuery(Arguments all, Skipped& skipped) {
  const auto query_named = [](std::string_view word) {
    return Find(kQueries, word);
  };
  const Arguments words = SkipTo(BeforeComment(all), query_named, skipped);
  if (words.empty()) {
    return Refused{
        Kind::kQuery,
        "expected win, block, force, sequence, moves, p1turn, gameover or "
        "result after 'query'" +
            Found(all)};
  }
  Skip(words.subspan(1), skipped);
  return *query_named(words[0]);
}

Request ParsePerft(Arguments words, Skipped& skipped) {
  words = SkipToWord(words, "perft", skipped);
  const int64_t depth =
      words.size() >= 2 ? ParseInteger(words[1]).value_or(-1) : -1;
  if (depth < 0) {
    return Refused{Kind::kOther,
                   "expected 'go perft DEPTH', with a depth from 0"};
  }
  Skip(words.subspan(2), skipped);
  return GoPerft{Small(depth)};
}

Request ParseGo(Arguments words, Skipped& skipped) {
  words = BeforeComment(words);
  if (IndexOf(words, "perft") < words.size()) return ParsePerft(words, skipped);
  Go go;
  bool in_moves = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const bool was_in_moves = std::exchange(in_moves, false);
    if (const auto* flag = Find(kGoFlags, word)) {
      go.limits.*(*flag) = true;
    } else if (const GoSetter* set = Find(kGoNumbers, word)) {
      const Arguments value =
          words.subspan(i + 1, i + 1 < words.size() ? 1 : 0);
      const std::optional<int64_t> number = ParseInteger(Covered(value));
      if (!number) {
        return Refused{Kind::kGo, "expected a whole number after " +
                                      Quoted(word) + Found(value)};
      }
      (*set)(go, *number);
      ++i;
    } else if (EqualsIgnoringCase(word, "searchmoves")) {
      in_moves = true;
      if (!go.search_moves) go.search_moves.emplace();
    } else if (was_in_moves) {
      in_moves = true;
      go.search_moves->emplace_back(word);
    } else {
      skipped.push_back(word);
    }
  }
  return go;
}

constexpr Named<Request (*)(Arguments, Skipped&)> kParsers[] = {
    {"setoption", ParseSetOption},
    {"position", ParsePosition},
    {"query", ParseQuery},
    {"go", ParseGo}};

bool IsCommand(std::string_view word) {
  return Find(kVerbs, word) != nullptr || Find(kParsers, word) != nullptr;
}

// `words` start with a command.
Request ParseCommand(Arguments words, Skipped& skipped) {
  if (const auto* parse = Find(kParsers, words[0])) {
    return (*parse)(words.subspan(1), skipped);
  }
  const Verb verb = *Find(kVerbs, words[0]);
  if (verb != Verb::kNothing) Skip(BeforeComment(words.subspan(1)), skipped);
  return verb;
}

Kind KindOf(Arguments words) {
  if (StartsWith(words, "position")) return Kind::kPosition;
  if (StartsWith(words, "query")) return Kind::kQuery;
  return StartsWith(words, "go") ? Kind::kGo : Kind::kOther;
}

}  // namespace

std::optional<int64_t> ParseInteger(std::string_view text) {
  constexpr uint64_t kLargest = 1'000'000'000'000'000'000;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  uint64_t size = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    size = std::min(10 * size + (digit - '0'), kLargest);
  }
  return negative ? -static_cast<int64_t>(size) : static_cast<int64_t>(size);
}

ParsedLine ParseLine(const TextLine& line) {
  const std::vector<std::string_view> all = Words(line.text);
  Skipped skipped;
  const bool known = !SkipTo(BeforeComment(all), IsCommand, skipped).empty();
  const Arguments words = Arguments(all).subspan(skipped.size());
  if (line.too_long) {
    return {Refused{KindOf(words), "the line is longer than 64 KiB"}, ""};
  }
  if (HasZeroByte(WithoutComment(line.text)))
    return {Refused{KindOf(words), kNotText}, ""};
  if (!known && skipped.empty()) return {Verb::kNothing, ""};
  if (!known) {
    return {Refused{Kind::kOther,
                    "unknown command " + Quoted(all[0]) + "; try 'help'"},
            ""};
  }
  Request request = ParseCommand(words, skipped);
  // A refusal has its own message.
  if (std::holds_alternative<Refused>(request)) skipped.clear();
  return {std::move(request), Joined(skipped)};
}

}  // namespace qubic::protocol

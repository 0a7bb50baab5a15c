#include "protocol/request.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/move_text.h"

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

constexpr std::string_view kQueries[] = {"win",      "block", "force",
                                         "sequence", "moves", "p1turn",
                                         "gameover", "result"};

constexpr Named<bool SearchLimits::*> kGoFlags[] = {
    {"infinite", &SearchLimits::infinite},
    {"ponder", &SearchLimits::ponder},
    {"solve", &SearchLimits::solve},
    {"distance", &SearchLimits::distance}};

int Small(int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, 0, 1'000'000));
}

using GoSetter = void (*)(Go&, int64_t);

template <PlayerClock SearchLimits::*kClock>
void SetTime(Go& go, int64_t value) {
  (go.limits.*kClock).remaining = Milliseconds(value);
}

template <PlayerClock SearchLimits::*kClock>
void SetIncrement(Go& go, int64_t value) {
  (go.limits.*kClock).increment = Milliseconds(value);
}

constexpr Named<GoSetter> kGoNumbers[] = {
    {"depth", [](Go& go, int64_t n) { go.limits.depth = Small(n); }},
    {"nodes",
     [](Go& go, int64_t n) { go.limits.nodes = std::max<int64_t>(n, 0); }},
    {"movetime",
     [](Go& go, int64_t n) { go.limits.move_time = Milliseconds(n); }},
    {"mate", [](Go& go, int64_t n) { go.mate = Small(n); }},
    {"movestogo", [](Go& go, int64_t n) { go.limits.moves_to_go = Small(n); }},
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

// `words` from `wanted` on. The ones before it are skipped.
Arguments SkipTo(Arguments words, std::string_view wanted, Skipped& skipped) {
  Skip(words.first(IndexOf(words, wanted)), skipped);
  return words.subspan(IndexOf(words, wanted));
}

Request ParseSetOption(Arguments words, Skipped& skipped) {
  words = SkipTo(words, "name", skipped);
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
  rest = SkipTo(rest, "moves", skipped);
  if (!rest.empty()) request.moves.assign(rest.begin() + 1, rest.end());
  return request;
}

Request ParsePositionFile(Arguments words, Skipped& skipped) {
  if (words.empty()) return Refused{Kind::kPosition, "the path is missing"};
  SetPosition request{SetPosition::From::kFile};
  const std::string_view text = Covered(words);
  if (text.starts_with('"')) {
    const size_t close = text.find('"', 1);
    if (close == std::string_view::npos) {
      return Refused{Kind::kPosition, "the path has no closing quote"};
    }
    request.text = text.substr(1, close - 1);
    return WithMoves(request, Words(text.substr(close + 1)), skipped);
  }
  size_t end = words.size();
  for (size_t i = 1; i < words.size(); ++i) {
    if (EqualsIgnoringCase(words[i], "moves")) end = i;
  }
  request.text = Covered(words.first(end));
  request.whole_path = text;
  return WithMoves(request, words.subspan(end), skipped);
}

Request ParsePosition(Arguments words, Skipped& skipped) {
  Arguments rest = words;
  for (const std::string_view word : words) {
    rest = rest.subspan(1);
    if (EqualsIgnoringCase(word, "startpos"))
      return WithMoves({}, rest, skipped);
    if (EqualsIgnoringCase(word, "file"))
      return ParsePositionFile(rest, skipped);
    if (EqualsIgnoringCase(word, "fen")) {
      const size_t end = IndexOf(rest, "moves");
      return WithMoves({SetPosition::From::kNotation, Joined(rest.first(end))},
                       rest.subspan(end), skipped);
    }
    skipped.push_back(word);
  }
  return Refused{Kind::kPosition,
                 "expected 'startpos', 'fen' or 'file'" + Found(words)};
}

Request ParseQuery(Arguments words, Skipped& skipped) {
  for (Arguments rest = BeforeComment(words); !rest.empty();
       rest = rest.subspan(1)) {
    if (const size_t i = IndexOf(kQueries, rest[0]); i < std::size(kQueries)) {
      Skip(rest.subspan(1), skipped);
      return Query{kQueries[i]};
    }
    skipped.push_back(rest[0]);
  }
  return Refused{Kind::kQuery,
                 "expected win, block, force, sequence, moves, p1turn, "
                 "gameover or result after 'query'" +
                     Found(words)};
}

Request ParsePerft(Arguments words, Skipped& skipped) {
  words = SkipTo(words, "perft", skipped);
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
    if (const auto* flag = Find(kGoFlags, word)) {
      go.limits.*(*flag) = true;
      in_moves = false;
    } else if (const GoSetter* set = Find(kGoNumbers, word)) {
      ++i;
      const Arguments value = words.subspan(i, i < words.size() ? 1 : 0);
      const std::optional<int64_t> number = ParseInteger(Covered(value));
      if (!number) {
        return Refused{Kind::kGo, "expected a whole number after " +
                                      Quoted(word) + Found(value)};
      }
      (*set)(go, *number);
      in_moves = false;
    } else if (EqualsIgnoringCase(word, "searchmoves")) {
      if (!go.search_moves) go.search_moves.emplace();
      in_moves = true;
    } else if (in_moves) {
      go.search_moves->emplace_back(word);
    } else {
      skipped.push_back(word);
    }
  }
  go.limits.solve = go.limits.solve || go.limits.distance;
  return go;
}

Request ParseCommand(Arguments words, Skipped& skipped) {
  Arguments rest = words;
  for (const std::string_view word : BeforeComment(words)) {
    rest = rest.subspan(1);
    if (EqualsIgnoringCase(word, "setoption"))
      return ParseSetOption(rest, skipped);
    if (EqualsIgnoringCase(word, "position"))
      return ParsePosition(rest, skipped);
    if (EqualsIgnoringCase(word, "query")) return ParseQuery(rest, skipped);
    if (EqualsIgnoringCase(word, "go")) return ParseGo(rest, skipped);
    if (const Verb* verb = Find(kVerbs, word)) {
      if (*verb != Verb::kNothing) Skip(BeforeComment(rest), skipped);
      return *verb;
    }
    skipped.push_back(word);
  }
  if (skipped.empty()) return Verb::kNothing;
  return Refused{Kind::kOther,
                 "unknown command " + Quoted(words[0]) + "; try 'help'"};
}

}  // namespace

Kind KindOf(const Request& request) {
  if (const auto* refused = std::get_if<Refused>(&request))
    return refused->kind;
  if (std::holds_alternative<SetPosition>(request)) return Kind::kPosition;
  if (std::holds_alternative<Go>(request)) return Kind::kGo;
  return std::holds_alternative<Query>(request) ? Kind::kQuery : Kind::kOther;
}

std::optional<int64_t> ParseInteger(std::string_view text) {
  const std::string digits(text);
  char* end = nullptr;
  const int64_t number = std::strtoll(digits.c_str(), &end, 10);
  if (digits.empty() || *end != '\0') return std::nullopt;
  return number;
}

ParsedLine ParseLine(const TextLine& line) {
  Skipped skipped;
  Request request = ParseCommand(Words(line.text), skipped);
  if (line.too_long) {
    request = Refused{KindOf(request), "the line is longer than 64 KiB"};
  } else if (HasZeroByte(WithoutComment(line.text))) {
    request = Refused{KindOf(request), kNotText};
  }
  // A refusal has its own message.
  if (std::holds_alternative<Refused>(request)) skipped.clear();
  return {std::move(request), Joined(skipped)};
}

}  // namespace qubic::protocol

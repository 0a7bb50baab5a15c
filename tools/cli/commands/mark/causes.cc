#include "tools/cli/commands/mark/causes.h"

#include <algorithm>
#include <functional>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/queries.h"
#include "tools/cli/commands/mark/geometry.h"

namespace qubic::mark {
namespace {

// More lines than this that form no family are likelier to be a symptom.
constexpr size_t kMostLinesNamed = 8;
// With fewer extra stars, wrapped lines could account for them by chance.
constexpr int kFewestWrappedStars = 8;

struct Sample : Case {
  Answer right;
  Answer given;

  Bitboard extra() const { return given.shown & ~right.shown; }
  size_t lines_needed() const { return query == "force" ? 2 : 1; }
  bool marks_agree() const { return given.x == right.x && given.o == right.o; }
};
using Samples = std::vector<Sample>;

// Whether a program shows what it would if it saw only the lines that it
// `sees`, given the cells that they lack after the move.
bool SeesOnly(const Samples& samples,
              const std::function<bool(Bitboard, Bitboard)>& sees) {
  return std::ranges::all_of(samples, [&](const Sample& one) {
    const Bitboard empty = one.position.empty();
    Bitboard shown = 0;
    for (const Cell cell : CellsOf(one.right.shown)) {
      std::vector<Bitboard> lines = LinesBehind(one, cell);
      std::erase_if(lines, [&](Bitboard line) {
        return !sees(line,
                     line & empty & ~(one.query == "force" ? Bit(cell) : 0));
      });
      if (lines.size() >= one.lines_needed()) shown |= Bit(cell);
    }
    // To a program that misses a win, the cell may be a fork.
    return (one.given.shown &
            ~(one.query == "force" ? WinningCells(one.position) : 0)) == shown;
  });
}

std::string MissingLines(const Samples& samples) {
  std::set<Bitboard> missing(kLines.begin(), kLines.end());
  for (const Sample& one : samples) {
    for (const Cell cell : CellsOf(one.right.shown & one.given.shown)) {
      const std::vector<Bitboard> lines = LinesBehind(one, cell);
      if (lines.size() != one.lines_needed()) continue;
      for (const Bitboard line : lines) missing.erase(line);
    }
  }
  const auto sees = [&](Bitboard line, Bitboard) {
    return !missing.contains(line);
  };
  if (!SeesOnly(samples, sees)) return "";
  // A line is not to blame if all its forks are with lines that are.
  for (const Bitboard line : kLines) {
    if (missing.erase(line) > 0 && !SeesOnly(samples, sees))
      missing.insert(line);
  }
  const bool several = missing.size() > 1;
  std::vector<std::string> names;
  for (const LineFamily& family : kFamilies) {
    const auto has = [&](Bitboard line) { return family.Has(line); };
    if (std::ranges::count_if(missing, has) !=
        std::ranges::count_if(kLines, has))
      continue;
    names.emplace_back(family.name);
    std::erase_if(missing, has);
  }
  if (!missing.empty())
    names.push_back(LinesText({missing.begin(), missing.end()}));
  if (names.empty() || missing.size() > kMostLinesNamed) return "";
  return absl::StrJoin(names, " and ") +
         (several ? " are never found" : " is never found");
}

// Whether each extra star completes a wrapped line that always gets its star.
bool Wraps(const Samples& samples) {
  const auto gap_of = [](const Sample& one, Bitboard line) {
    const Position& position = one.position;
    const Bitboard gap =
        line & ~(one.query == "win" ? position.own() : position.other());
    return one.query == "force" || HasSeveral(gap) ? 0 : gap & position.empty();
  };
  std::vector<Bitboard> believed = WrappedLines();
  for (const Sample& one : samples) {
    std::erase_if(believed, [&](Bitboard line) {
      return (gap_of(one, line) & ~one.given.shown) != 0;
    });
  }
  int extra = 0;
  for (const Sample& one : samples) {
    if (one.query == "force") continue;
    Bitboard shown = one.right.shown;
    for (const Bitboard line : believed) shown |= gap_of(one, line);
    if (shown != one.given.shown) return false;
    extra += Count(one.extra());
  }
  return extra >= kFewestWrappedStars;
}

auto Always(const Samples& samples) {
  return [&](const auto& claim) { return std::ranges::all_of(samples, claim); };
}

std::string QueryCause(const Samples& samples) {
  const auto always = Always(samples);
  if (!always(&Sample::marks_agree)) return "";
  if (always([](const Sample& one) { return one.given.shown == 0; }))
    return "no star is ever printed";
  for (const auto& [mistaken, cause] :
       {std::pair("XO", "the wrong player is taken to be the one to move"),
        {"O", "X is always taken to be the player to move"},
        {"X", "O is always taken to be the player to move"}}) {
    const std::string_view movers = mistaken;
    const auto fits = [&](Sample one) {
      if (movers.find(Letter(one.position.mover())) != movers.npos)
        one.position = one.position.AfterPass();
      return one.given == RightAnswer(one);
    };
    if (always(fits)) return cause;
  }
  if (always([](const Sample& one) {
        return one.extra() == 0 &&
               Count(one.given.shown) == (one.right.shown != 0);
      })) {
    return "only one star is printed where there should be several";
  }
  if (always([](const Sample& one) {
        return one.query == "force" &&
               (one.given == one.right ||
                one.given.shown == WinningCells(one.position)) &&
               (one.right.shown & ~one.given.shown) == 0;
      })) {
    return "a move that wins at once is taken for a fork";
  }
  if (always([](const Sample& one) {
        Bitboard threats = 0;
        for (const Cell cell : CellsOf(one.position.empty()))
          threats |= LinesBehind(one, cell).empty() ? 0 : Bit(cell);
        return one.query == "force" &&
               (one.given.shown == threats || WinningCells(one.position) != 0);
      })) {
    return "a single threat is taken for a fork";
  }
  if (SeesOnly(samples, [](Bitboard line, Bitboard gap) {
        return gap == Bit(First(line)) || gap == std::bit_floor(line);
      })) {
    return "a gap in the middle of a line is never found";
  }
  return Wraps(samples)
             ? "lines that wrap round the edge of the cube are counted"
             : MissingLines(samples);
}

std::string GameCause(const Samples& samples) {
  const auto always = Always(samples);
  const auto has_false_line = [](const Sample& one) {
    return Count(one.given.shown) == kSide &&
           CompleteLine(one.given.shown) == 0 &&
           (one.given.x & ~one.right.x) == 0 &&
           (one.given.o & ~one.right.o) == 0;
  };
  // A game that stops early tells it from capitals that are merely misplaced.
  const auto early = std::ranges::find_if_not(samples, &Sample::marks_agree);
  if (early != samples.end()) {
    if (!always([&](const Sample& one) {
          return one.given == one.right || has_false_line(one);
        }))
      return "";
    return "cells that are no line are taken for one, such as " +
           CellsText(early->given.shown);
  }
  if (always([](const Sample& one) {
        return one.given.shown == one.right.shown;
      })) {
    return always([](const Sample& one) { return !one.given.draw; })
               ? "a draw is never announced after the cube"
               : "";
  }
  // To a program that misses the last move's win, a full cube is a draw.
  if (!always([](const Sample& one) {
        return one.given.draw == one.right.draw ||
               (one.given.shown == 0 && one.position.empty() == 0 &&
                one.given.draw);
      })) {
    return "";
  }
  if (always([](const Sample& one) { return one.given.shown == 0; }))
    return "no line is ever in capitals";
  for (const Player winner : {Player::kX, Player::kO}) {
    if (always([&](const Sample& one) {
          return one.given.shown ==
                 (one.right.shown & ~one.position.marks(winner));
        }))
      return std::string("a win by ") + Letter(winner) + " is never shown";
  }
  return MissingLines(samples);
}

std::string PlainCause(const std::vector<Case>& cases,
                       const std::vector<Result>& results) {
  std::set<std::string> failed;  // Queries.
  for (size_t i = 0; i < cases.size(); ++i) {
    if (cases[i].variation || results[i].verdict == Verdict::kRight) continue;
    if (results[i].verdict != Verdict::kWrong || !results[i].answer) return "";
    failed.insert(cases[i].query);
  }
  Samples samples;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (!cases[i].variation && failed.contains(cases[i].query))
      samples.push_back({cases[i], *RightAnswer(cases[i]), *results[i].answer});
  }
  if (samples.empty()) return "";
  if (samples[0].is_game()) return GameCause(samples);
  const std::string cause = QueryCause(samples);
  if (cause.empty() || failed.size() == 3) return cause;
  return absl::StrCat("under ", absl::StrJoin(failed, " and "), ", ", cause);
}

// Whether each bad move with that `mistake`, or with any, swaps the later
// marks.
bool LosesTurns(const std::vector<Case>& cases,
                const std::vector<Result>& results,
                const std::string& mistake = "") {
  for (size_t i = 0; i < cases.size(); ++i) {
    const std::optional<Variation>& variation = cases[i].variation;
    if (!variation || variation->later == 0 ||
        !variation->mistake.starts_with(mistake))
      continue;
    const std::optional<Answer>& given = results[i].answer;
    const Position& right = cases[i].position;
    if (!given || (given->x ^ variation->later) != right.marks(Player::kX) ||
        (given->o ^ variation->later) != right.marks(Player::kO)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<std::string> Causes(const std::vector<Case>& cases,
                                const std::vector<Result>& results) {
  std::vector<std::string> causes = {PlainCause(cases, results)};
  for (size_t i = 0; i < cases.size(); ++i) {
    const std::optional<Variation>& variation = cases[i].variation;
    const Verdict verdict = results[i].verdict;
    if (!variation || results[variation->plain].verdict != Verdict::kRight ||
        results[i].answer == RightAnswer(cases[i]) ||
        (verdict != Verdict::kWrong && verdict != Verdict::kCrash)) {
      continue;
    }
    std::string cause = variation->mistake;
    if (variation->later != 0 && LosesTurns(cases, results, cause)) {
      cause = LosesTurns(cases, results)
                  ? "an ignored move loses the turn"
                  : absl::StrReplaceAll(cause,
                                        {{"is not ignored", "loses the turn"}});
    }
    if (std::ranges::count(causes, cause) == 0) causes.push_back(cause);
  }
  std::erase(causes, "");
  return causes;
}

}  // namespace qubic::mark

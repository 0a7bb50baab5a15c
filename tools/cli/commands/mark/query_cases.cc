// Each board is packed with goals, so that few runs cover every gap of every
// line in every query.
#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_replace.h"
#include "engine/game_file.h"
#include "engine/queries.h"
#include "engine/random_choice.h"
#include "tools/cli/commands/mark/cases.h"
#include "tools/cli/commands/mark/geometry.h"

namespace qubic::mark {
namespace {

// On a fuller board the other player's marks could hardly avoid a line.
constexpr int kMostCellsUsed = 58;

// A pattern whose `star` is right only if the program knows whether `line` is
// one, when it lacks `gap`. A fork has a second line as well.
struct Goal {
  Bitboard line;
  Cell gap;
  Cell star;
  size_t real_lines;  // Behind the star. More would hide a missing one.
  Bitboard marks;
  Bitboard empty;

  std::pair<Bitboard, Cell> subject() const { return {line, gap}; }
  bool IsMet(Bitboard own, Bitboard other) const {
    return (marks & ~own) == 0 && (empty & (own | other)) == 0 &&
           LinesThrough(star, own, other, real_lines == 2 ? 2 : 3).size() ==
               real_lines;
  }
};

Goal Threat(Bitboard line, Cell gap, size_t real_lines) {
  return {line, gap, gap, real_lines, line ^ Bit(gap), Bit(gap)};
}

std::vector<Goal> Threats() {
  std::vector<Goal> goals;
  for (const Bitboard line : kLines) {
    for (const Cell gap : CellsOf(line)) goals.push_back(Threat(line, gap, 1));
  }
  return goals;
}

std::vector<Goal> Forks(std::mt19937_64& random) {
  std::vector<Goal> goals;
  for (const Goal& threat : Threats()) {
    for (const Cell star : CellsOf(threat.marks)) {
      for (const Bitboard second :
           LinesThrough(star, 0, threat.marks ^ Bit(star), 0)) {
        const Bitboard empty =
            threat.empty | Bit(star) | Bit(AnyOf(second ^ Bit(star), random));
        goals.push_back({threat.line, threat.gap, star, 2,
                         (threat.line | second) & ~empty, empty});
      }
    }
  }
  return goals;
}

// Whether a program that also counts `false_lines` stars a cell too many.
bool Exposes(const Case& one, const std::set<Bitboard>& false_lines) {
  const Position position =
      one.query == "block" ? one.position.AfterPass() : one.position;
  Bitboard wins = 0;
  Bitboard threats = 0;
  for (const Bitboard line : false_lines) {
    const Bitboard gaps = line & ~position.own();
    if ((gaps & position.other()) != 0) continue;
    if (Count(gaps) == 1) wins |= gaps;
    if (Count(gaps) == 2) threats |= gaps;
  }
  if (one.query != "force") return (wins & ~WinningCells(position)) != 0;
  for (const Cell cell : CellsOf(threats & ~wins & ~WinningCells(position))) {
    if (LinesThrough(cell, position.own(), position.other(), 2).size() == 1)
      return true;
  }
  return false;
}

// The goals put each wrapped line to one query only. The rest is up to luck.
bool ExposeEachWrappingInEachQuery(const std::vector<Case>& cases) {
  return std::ranges::all_of(Wrappings(), [&](const auto& wrapping) {
    std::set<std::string> queries;
    for (const Case& one : cases) {
      if (!one.variation && Exposes(one, wrapping.second))
        queries.insert(one.query);
    }
    return queries.size() == 3;
  });
}

class QueryMaker {
 public:
  explicit QueryMaker(uint64_t seed) : random_(seed) {}

  std::vector<Case> Make() {
    cases_.clear();
    goals_ = {
        {"win", Threats()}, {"block", Threats()}, {"force", Forks(random_)}};
    for (size_t i = 0; i < WrappedLines().size(); ++i) {
      const Bitboard line = WrappedLines()[i];
      goals_[i % 2 == 0 ? "win" : "block"].push_back(
          Threat(line, AnyOf(line, random_), 0));
    }
    for (const char* query : {"win", "block", "force"}) Cover(query);
    AddWinningFork();
    AddWinningFork();
    AddVariations();
    return cases_;
  }

 private:
  // A board with no star, a small one for each family, and then full ones.
  void Cover(const std::string& query) {
    Add(query, Bit(AnyOf(kAllCells, random_)), 0);
    std::vector<Goal>& goals = goals_[query];
    for (const LineFamily& family : kFamilies) {
      Shuffle(goals, random_);
      const Goal goal = *std::ranges::find_if(goals, [&](const Goal& one) {
        return one.real_lines > 0 && family.Has(one.line);
      });
      Add(query, goal.marks, goal.empty);
    }
    while (!goals.empty()) {
      Shuffle(goals, random_);
      Pack(query, goals);
    }
  }

  // Takes first the goals that need the fewest further marks.
  void Pack(const std::string& query, const std::vector<Goal>& goals) {
    std::vector<Goal> taken;
    Bitboard own = 0;
    Bitboard empty = 0;
    for (int cost = 0; cost <= kSide; ++cost) {
      const auto next = std::ranges::find_if(goals, [&](const Goal& goal) {
        const Bitboard marks = own | goal.marks;
        return Count(goal.marks & ~own) == cost && goal.IsMet(marks, 0) &&
               2 * Count(marks) + Count(empty | goal.empty) <= kMostCellsUsed &&
               std::ranges::all_of(taken,
                                   [&](const Goal& one) {
                                     return one.subject() != goal.subject() &&
                                            one.IsMet(marks, 0);
                                   }) &&
               CompleteLine(marks) == 0 &&
               (query != "force" || CompletingCells(marks, 0) == 0);
      });
      if (next == goals.end()) continue;
      taken.push_back(*next);
      own |= next->marks;
      empty |= next->empty;
      cost = -1;
    }
    Add(query, own, empty);
  }

  // Gives the other player his marks, and adds the case if they fit. The
  // movers take turns. Under `force` the other player has no threat, since some
  // would say that a fork then comes too late.
  bool Add(const std::string& query, Bitboard own, Bitboard empty) {
    const Player mover = cases_.size() % 2 == 0 ? Player::kX : Player::kO;
    const bool own_is_x = (mover == Player::kX) != (query == "block");
    const int lead_of_x = mover == Player::kX ? 0 : 1;
    Bitboard other = 0;
    Bitboard free = ~own & ~empty;
    while (Count(other) < Count(own) + (own_is_x ? -lead_of_x : lead_of_x)) {
      if (free == 0) return false;
      const Cell cell = AnyOf(free, random_);
      free ^= Bit(cell);
      if (LinesThrough(cell, other, own, query == "force" ? 2 : 3).empty())
        other |= Bit(cell);
    }
    const Position position(own_is_x ? own : other, own_is_x ? other : own,
                            mover);
    cases_.push_back({query, query, position, ToBoardFile(position)});
    std::set<std::pair<Bitboard, Cell>> covered;
    for (const Goal& goal : goals_[query]) {
      if (goal.IsMet(own, other)) covered.insert(goal.subject());
    }
    std::erase_if(goals_[query], [&](const Goal& goal) {
      return covered.contains(goal.subject());
    });
    return true;
  }

  // A move that wins and makes two threats. No other move makes one, so it does
  // not matter whether a program counts the threat that is there already.
  void AddWinningFork() {
    while (true) {
      const Cell star = AnyOf(kAllCells, random_);
      std::vector<Bitboard> lines = LinesThrough(star, 0, 0, 0);
      Shuffle(lines, random_);
      Bitboard empty = Bit(star);
      for (const int i : {1, 2})
        empty |= Bit(AnyOf(lines[i] & ~empty, random_));
      if (!Add("force", (lines[0] | lines[1] | lines[2]) & ~empty, empty))
        continue;
      const Position& position = cases_.back().position;
      if (WinningCells(position) == Bit(star) && ForcingCells(position) == 0)
        return;
      cases_.pop_back();
    }
  }

  void AddVariations() {
    constexpr size_t kPlain = 1;  // Small, with a star, and O to move.
    const Case plain = cases_[kPlain];
    const auto add = [&](const char* topic, const char* mistake,
                         const std::string& text) {
      cases_.push_back({topic, plain.query, plain.position, text,
                        Variation{kPlain, mistake}});
    };
    std::string ragged;
    for (const char c : plain.text) ragged.append(random_() % 3, ' ') += c;
    for (const std::string& text :
         {absl::StrReplaceAll(plain.text, {{" ", ""}}),
          absl::StrReplaceAll(plain.text, {{" ", "   "}}), "  " + plain.text,
          ragged}) {
      add("spacing", "the spaces of a board are needed in their usual places",
          text);
    }
    // In a row in place of a cell or beside one, or as the mover. None is a
    // near miss, such as 'x' or '.', which a kind program might forgive.
    const size_t row_length = plain.text.find('\n') + 1;
    for (size_t row = 0; row <= kSide; ++row) {
      const size_t column = row == kSide ? 0 : random_() % kSide * (kSide + 1);
      add("illegal", "a board with an illegal character is not refused",
          std::string(plain.text)
              .replace(row * row_length + column, row == 1 ? 0 : 1, 1,
                       "Z?7+Q"[row]));
    }
  }

  std::mt19937_64 random_;
  std::map<std::string, std::vector<Goal>> goals_;  // Those still to meet.
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> QueryCases(uint64_t seed) {
  QueryMaker maker(seed);
  while (true) {
    std::vector<Case> cases = maker.Make();
    if (ExposeEachWrappingInEachQuery(cases)) return cases;
  }
}

}  // namespace qubic::mark

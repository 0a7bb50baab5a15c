#include "search/play/skill.h"

#include <algorithm>
#include <array>

#include "engine/lines.h"
#include "search/sequence.h"

namespace qubic {
namespace {

// From the easiest to see on four stacked grids to the hardest.
enum LineKind { kRowOrColumn, kFlatDiagonal, kPillar, kSlanted, kLongDiagonal };

struct Level {
  std::array<uint32_t, 5> percent_noticed;  // At each move, by LineKind.
  int attack;   // The longest forced sequence that he finds,
  int defence;  // and that he sees coming.
};

constexpr std::array<Level, kTopCasualLevel + 1> kLevels = {{
    {{90, 70, 55, 30, 15}, 1, 1},
    {{100, 85, 75, 55, 35}, 1, 1},
    {{100, 100, 90, 75, 55}, 2, 1},
    {{100, 100, 100, 90, 75}, 2, 2},
    {{100, 100, 100, 100, 90}, 3, 2},
    {{100, 100, 100, 100, 100}, 4, 3},
    {{100, 100, 100, 100, 100}, 6, 5},
}};

// What a win or loss that he sees is worth, less a little for each move.
constexpr int kDecided = 9000;
constexpr int kPerMove = 500;

LineKind KindOf(Bitboard line) {
  const Cell a = First(line);
  const Cell b = First(line & (line - 1));
  const int turns =
      (RowOf(a) != RowOf(b) ? 1 : 0) + (ColumnOf(a) != ColumnOf(b) ? 1 : 0);
  if (LayerOf(a) == LayerOf(b))
    return turns == 1 ? kRowOrColumn : kFlatDiagonal;
  if (turns == 0) return kPillar;
  return turns == 1 ? kSlanted : kLongDiagonal;
}

class CasualPlayer {
 public:
  CasualPlayer(const Position& position, const Level& level,
               std::mt19937_64& random, const Budget& budget)
      : position_(position), level_(level), budget_(budget) {
    for (const Bitboard line : kLines) {
      if (random() % 100 < level.percent_noticed[KindOf(line)]) {
        noticed_.push_back(line);
      }
    }
    plan_ = SeenSequence(position, level.attack);
  }

  int Judge(Cell move) const {
    if (Contains(SeenWins(position_), move)) return kDecided;
    if (!plan_.empty() && plan_.front() == move) {
      return kDecided - kPerMove * SequenceLength(plan_);
    }
    const int danger =
        SequenceLength(SeenSequence(position_.After(move), level_.defence));
    return Appeal(move) + (danger == 0 ? 0 : kPerMove * danger - kDecided);
  }

 private:
  // The cells where he sees that the mover wins at once.
  Bitboard SeenWins(const Position& position) const {
    Bitboard wins = 0;
    for (const Bitboard line : noticed_) {
      const Bitboard missing = line & ~position.own();
      if (!HasSeveral(missing)) wins |= missing;
    }
    return wins & position.empty();
  }

  // The mover's shortest sequence, if it is short enough and all its threats
  // lie on lines that he has noticed.
  ForcedSequence SeenSequence(Position position, int longest) const {
    if (const Bitboard wins = SeenWins(position)) return {First(wins)};
    if (longest < 2) return {};
    ForcedSequence sequence =
        ShortestSequence(position, budget_).value_or(ForcedSequence());
    if (sequence.empty() || SequenceLength(sequence) > longest) return {};
    for (size_t ply = 0; ply + 1 < sequence.size(); ply += 2) {
      position = position.After(sequence[ply]);
      if (!Contains(SeenWins(position.AfterPass()), sequence[ply + 1])) {
        return {};
      }
      position = position.After(sequence[ply + 1]);
    }
    if (!Contains(SeenWins(position), sequence.back())) return {};
    return sequence;
  }

  // He likes to build on his own lines, and to get in the way.
  int Appeal(Cell move) const {
    constexpr std::array<int, kSide> kBuilding = {10, 30, 20, 0};
    constexpr std::array<int, kSide> kBlocking = {0, 20, 50, 100};
    int appeal = 0;
    for (const Bitboard line : noticed_) {
      if (!Contains(line, move)) continue;
      const int own = Count(line & position_.own());
      const int other = Count(line & position_.other());
      if (other == 0) appeal += kBuilding[own];
      if (own == 0) appeal += kBlocking[other];
    }
    return appeal;
  }

  Position position_;
  const Level& level_;
  const Budget& budget_;
  std::vector<Bitboard> noticed_;
  ForcedSequence plan_;
};

}  // namespace

std::mt19937_64 RandomFor(const Position& position, uint64_t seed) {
  std::mt19937_64 random(seed);
  random.seed(random() ^ position.own());
  random.seed(random() ^ position.other());
  return random;
}

std::vector<Variation> CasualOpinion(const Position& position, Bitboard allowed,
                                     int level, uint64_t seed,
                                     const Budget& budget) {
  std::mt19937_64 random = RandomFor(position, seed);
  const CasualPlayer player(position, kLevels.at(level), random, budget);

  std::vector<Variation> opinion;
  for (const Cell move : CellsOf(allowed)) {
    // Too small to do more than break ties.
    const int noise = static_cast<int>(random() % 10);
    opinion.push_back({Score::Estimate(player.Judge(move) + noise), {move}});
  }
  std::stable_sort(opinion.begin(), opinion.end(),
                   [](const Variation& a, const Variation& b) {
                     return a.score.centipawns() > b.score.centipawns();
                   });
  return opinion;
}

}  // namespace qubic

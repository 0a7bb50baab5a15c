// Each line wins one game. Most games fill the cube first, which gives a false
// line every chance to end them early.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/random_choice.h"
#include "tools/cli/commands/mark/cases.h"
#include "tools/cli/commands/mark/geometry.h"

namespace qubic::mark {
namespace {

class ReplayMaker {
 public:
  explicit ReplayMaker(uint64_t seed) : random_(seed) {}

  std::vector<Case> Make() {
    std::vector<Bitboard> lines(kLines.begin(), kLines.end());
    Shuffle(lines, random_);
    for (const LineFamily& family : kFamilies) {
      int most = 2 * kSide;  // The first of a family is short, to learn from.
      for (const Bitboard line : lines) {
        if (!family.Has(line)) continue;
        Add("wins", Play(line, most - cases_.size() % 2));
        most = kCellCount - 2;
      }
    }
    Add("wins", FullGame(lines[0]));
    Add("draws", FullGame(0));
    for (const Bitboard line : WrappedLines()) {
      const auto would_end = [line](const Game& game) {
        const Position before = game.PositionAfter(game.moves().size() - 1);
        return (line & ~before.own()) == 0 || (line & ~before.other()) == 0;
      };
      if (std::ranges::none_of(games_, would_end)) Add("draws", FullGame(line));
    }
    Game draw = FullGame(0);
    const size_t drawn = Add("draws", draw);
    draw.Undo();
    Add("unfinished", draw);
    // It keeps clear of all cells that its moves off the board may be taken
    // for.
    constexpr Bitboard kNearRowsOfTopLayers = 0x00FF00FF;
    const size_t brief = Add("unfinished", Play(0, 5, kNearRowsOfTopLayers));

    for (const int coordinate : {kSide, -1}) {
      for (int axis = 0; axis < 3; ++axis) {
        std::array move = {2, 2, 2};
        move[axis] = coordinate;
        Insert(brief, axis + 1, absl::StrJoin(move, " "),
               absl::StrCat("with a coordinate of ", coordinate));
      }
    }
    // The long ones catch a program that counts lines to find the draw.
    for (const auto& [plain, played] :
         {std::pair(brief, 1), {brief, 2}, {drawn, 63}, {drawn + 1, 62}}) {
      Insert(plain, played, SpacedCellName(games_[plain].moves()[0]),
             "onto a taken cell");
    }
    for (const size_t won : {0, 1}) {
      const Cell move = AnyOf(games_[won].position().empty(), random_);
      Insert(won, games_[won].moves().size(), SpacedCellName(move),
             "after the end of the game");
    }
    return std::move(cases_);
  }

 private:
  // A game of up to `most` moves, in which the player of that last move holds
  // `held`, and ends with one of its cells. Nobody completes any other line.
  Game Play(Bitboard held, size_t most, Bitboard allowed = kAllCells) {
    const size_t last = (most - 1) % 2;
    std::array<Bitboard, 2> marks = {};
    std::array<std::vector<Cell>, 2> moves;
    marks[last] = held;
    for (const Cell cell : CellsOf(held)) moves[last].push_back(cell);
    Shuffle(moves[last], random_);
    size_t length = 0;
    for (; length < most; ++length) {
      const size_t side = length % 2;
      if (length / 2 < moves[side].size()) continue;
      const Bitboard free =
          allowed & ~(marks[0] | marks[1] | CompletingCells(marks[side], 0));
      if (free == 0) break;
      moves[side].push_back(AnyOf(free, random_));
      marks[side] |= Bit(moves[side].back());
    }
    length -= (most - length) % 2;
    const Cell final_move = moves[last][0];
    moves[last].resize((length + 1) / 2);
    moves[last].erase(moves[last].begin());
    Shuffle(moves[last], random_);
    moves[last].push_back(final_move);
    Game game;
    for (size_t i = 0; i < length; ++i)
      game.Play(moves[i % 2][i / 2]).IgnoreError();
    return game;
  }

  Game FullGame(Bitboard held) {
    while (true) {
      Game game = Play(held, kCellCount);
      if (game.position().empty() == 0) return game;
    }
  }

  size_t Add(const char* topic, const Game& game) {
    cases_.push_back({topic, "", game.position(), ToGameFile(game)});
    games_.push_back(game);
    return cases_.size() - 1;
  }

  // Adds the game `plain` again, with `move` after `played` of its own.
  void Insert(size_t plain, size_t played, const std::string& move,
              const std::string& kind) {
    const Game& game = games_[plain];
    std::string text = cases_[plain].text;
    text.insert(played * (text.find('\n') + 1), move + '\n');
    const Bitboard later =
        game.PositionAfter(played).empty() & ~game.position().empty();
    cases_.push_back(
        {"ignored", "", game.position(), text,
         Variation{plain, "a move " + kind + " is not ignored", later}});
  }

  std::mt19937_64 random_;
  std::vector<Game> games_;  // Of the plain cases.
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> ReplayCases(uint64_t seed) {
  return ReplayMaker(seed).Make();
}

}  // namespace qubic::mark

#include "tools/verify/checker.h"

#include <ios>
#include <map>
#include <new>
#include <set>
#include <stdexcept>
#include <utility>

#include "tools/verify/cube.h"

namespace qubic_verify {
namespace {

// Bytes below 64 are cells.
enum Code {
  kReplies = 64,
  kEnd,
  kSequence,
  kPairing,
  kTurn,
  kKnown,
  kBlocking
};

// How a run of threats ends: with a fork, with the rival's time used up in
// part, or with nothing shown.
enum Ending { kWon, kStalled, kBroken };

// The prover is the side whose strategy is being checked.
struct Board {
  Cells prover = 0;
  Cells rival = 0;
  bool prover_moves = true;
  // The moves that are left to the side whose win is in question.
  int horizon = 64;

  Cells empty() const { return ~(prover | rival); }
};

// Within a strategy, the number of marks says who moves, and the horizon.
struct BoardOrder {
  uint64_t* comparisons;

  bool operator()(const Board& a, const Board& b) const {
    ++*comparisons;
    return a.prover != b.prover ? a.prover < b.prover : a.rival < b.rival;
  }
};

// A step proves more than its own board: the prover still does not lose if the
// rival is given every empty cell outside `cells`, and if only those of the
// prover's lines count that lie within `counters`.
struct Zone {
  Cells cells;
  Cells counters;
};
constexpr Zone kWhole = {~Cells{0}, ~Cells{0}};

// Those of `lines` that the prover's `marks` leave open to the rival.
Lines Open(Lines lines, Cells marks) {
  std::erase_if(lines, [&](Cells line) { return (line & marks) != 0; });
  return lines;
}

std::string Name(Cells cell) {
  const int number = std::countr_zero(cell);
  return {"0123"[number / 16], "0123"[number / 4 % 4], "0123"[number % 4]};
}

class Checker {
 public:
  Checker(std::istream& input, Verdict& verdict)
      : input_(*input.rdbuf()), verdict_(verdict) {}

  void Run(const std::optional<std::string>& wanted) {
    if (Word(' ') != "qubic-proof") Flaw("this is not a Qubic certificate");
    version_ = Word(' ');
    if (version_ != "1" && version_ != "2" && version_ != "3")
      Flaw("only versions 1 to 3 of the format are known here");
    std::string claim = verdict_.claim = Word(' ');
    verdict_.position = Word('\n');
    Board mover = ReadBoard(verdict_.position);
    const bool exact = TakeHorizon(claim, "-in-", mover);
    const bool bounded = exact || TakeHorizon(claim, "-within-", mover);
    Board opponent = {mover.rival, mover.prover, false, mover.horizon};
    if (wanted && *wanted != verdict_.position) {
      Flaw("the certificate is for another position, " + verdict_.position);
    }
    if (claim == "win" || claim == "loss") {
      Strategy(claim == "win" ? mover : opponent, /*must_win=*/true);
      verdict_.claim = claim;
      if (bounded) verdict_.within = mover.horizon;
      if (exact) {
        verdict_.distance = mover.horizon;
        Board& loser = claim == "win" ? opponent : mover;
        --loser.horizon;
        Strategy(loser, /*must_win=*/false);
      }
    } else if ((claim == "draw" && !bounded) ||
               ((claim == "no-loss" || claim == "no-win") && !exact)) {
      if (claim != "no-win") Strategy(mover, /*must_win=*/false);
      if (claim != "no-loss") Strategy(opponent, /*must_win=*/false);
    } else {
      Flaw("the claim is not win, draw, loss, no-loss or no-win");
    }
    if (input_.sgetc() != EOF) Flaw("there is more after the end of the proof");
  }

 private:
  [[noreturn]] static void Flaw(const std::string& cause) {
    throw std::invalid_argument(cause);
  }

  int Byte() {
    const int byte = input_.sbumpc();
    if (byte == EOF) Flaw("the certificate is truncated");
    ++verdict_.bytes;
    return byte;
  }

  std::string Word(char end) {
    std::string word;
    for (int byte = Byte(); byte != end; byte = Byte()) {
      if (word.size() > 80) Flaw("this is not a Qubic certificate");
      word += static_cast<char>(byte);
    }
    return word;
  }

  // Takes `word` and a number off the end of `claim`, if it ends so.
  bool TakeHorizon(std::string& claim, const std::string& word,
                   Board& board) const {
    for (int horizon = 1; version_ == "3" && horizon < 32; ++horizon) {
      const std::string ending = word + std::to_string(horizon);
      if (!claim.ends_with(ending)) continue;
      claim.resize(claim.size() - ending.size());
      board.horizon = horizon;
      return true;
    }
    return false;
  }

  // The mover is the prover. Each 17 characters are one row in all four layers.
  static Board ReadBoard(const std::string& text) {
    bool valid = text.size() == 69 && (text[68] == 'X' || text[68] == 'O');
    Board board;
    for (int i = 0; valid && i < 68; ++i) {
      const int row = i / 17;
      const int at = i % 17;
      if (at == 16) {
        valid = text[i] == (row < 3 ? '/' : ' ');
      } else if (text[i] != '-') {
        valid = text[i] == 'X' || text[i] == 'O';
        (text[i] == text[68] ? board.prover : board.rival) |=
            Only(16 * (at / 4) + 4 * row + at % 4);
      }
    }
    if (!valid) Flaw("the position is not in one-line notation");
    return board;
  }

  void Strategy(const Board& board, bool must_win) {
    must_win_ = must_win;
    proven_.clear();
    blocked_.clear();
    if (HasLine(cube_.lines, board.rival)) {
      Flaw("the strategy is for a side that has already lost");
    }
    if (!HasLine(cube_.lines, board.prover)) Step(board);
  }

  // Nobody has a line on `board`. Each level of recursion adds a mark, or turns
  // the board once.
  Zone Step(const Board& board, bool may_turn = true) {
    if (board.horizon == 0) {
      if (must_win_) Flaw("the strategy takes more moves than it claims");
      return kWhole;
    }
    ++verdict_.steps;
    const int code = Byte();
    if (code == kPairing && !must_win_) {
      return {Pairing(Open(cube_.lines, board.prover), board.empty()), 0};
    }
    if (code == kBlocking && !must_win_ && version_ != "1") {
      const Lines open = Open(cube_.lines, board.prover);
      Blocking(open, board.empty());
      return {Cover(open).once & board.empty(), 0};
    }
    if (code == kTurn && may_turn) {
      const int symmetry = Byte();
      if (symmetry >= 192) Flaw("there is no such symmetry");
      Board turned = board;
      turned.prover = Turn(symmetry, board.prover);
      turned.rival = Turn(symmetry, board.rival);
      Step(turned, /*may_turn=*/false);
      return kWhole;
    }
    if (code == kKnown) {
      const auto known = proven_.find(board);
      if (known != proven_.end()) return known->second;
      Flaw(
          "a step relies on a position that is not proven yet: "
          "the proof is cyclic or incomplete");
    }
    if (board.prover_moves ? code >= 64 : code != kReplies) {
      Flaw("this kind of step is not allowed here");
    }
    const Zone zone = board.prover_moves ? Move(board, code) : Replies(board);
    proven_.insert_or_assign(board, zone);
    return zone;
  }

  static Cells EmptyCell(const Board& board, int code) {
    if (code >= 64) Flaw("a cell was expected");
    if ((Only(code) & board.empty()) == 0) {
      Flaw("cell " + Name(Only(code)) + " is already taken");
    }
    return Only(code);
  }

  Zone Move(const Board& board, int code) {
    const Cells cell = EmptyCell(board, code);
    if (HasLine(cube_.LinesThrough(cell), board.prover | cell)) return kWhole;
    const Zone after = Step({board.prover | cell, board.rival, false,
                             board.horizon - (must_win_ ? 1 : 0)});
    return {after.cells | cell, after.counters};
  }

  // Two empty cells of its own for each of `lines`. Returns them all.
  Cells Pairing(const Lines& lines, Cells empty) {
    Cells free = empty;
    int halves = 0;
    int byte = 0;
    for (const Cells line : lines) {
      if (halves++ % 2 == 0) byte = Byte();
      Cells pair = 0;
      for (Cells rest = line; rest != 0; rest &= rest - 1, byte >>= 1) {
        if ((byte & 1) != 0) pair |= Lowest(rest);
      }
      if (!Several(pair) || (pair & ~free) != 0) {
        Flaw("the pairing leaves a line without two empty cells of its own");
      }
      free &= ~pair;
    }
    if (byte != 0) Flaw("the pairing has more pairs than there are lines");
    return empty & ~free;
  }

  // Drops each line that the prover can guard by a pair that costs the other
  // lines nothing, or nothing but a cell, which the rival is then given.
  static void Reduce(Lines& lines, Cells& empty) {
    for (size_t before = lines.size() + 1; lines.size() < before;) {
      before = lines.size();
      const Cells crossing = Cover(lines).twice;
      std::erase_if(lines, [&](Cells line) {
        const Cells left = line & empty;
        const Cells lone = left & ~crossing;
        if (!Several(left))
          Flaw("blocking leaves a line with fewer than two empty cells");
        if (lone == 0 || (!Several(lone) && std::popcount(left) > 2))
          return false;
        empty &= Several(lone) ? ~lone : ~left;
        return true;
      });
    }
    empty &= Cover(lines).once;
  }

  // The rival, even with the move, completes none of `lines`. Each level of
  // recursion fills two cells.
  void Blocking(Lines lines, Cells empty) {
    Reduce(lines, empty);
    if (lines.empty()) return;
    ++verdict_.steps;
    const int code = Byte();
    if (code == kKnown) {
      if (!blocked_.contains({empty, lines}))
        Flaw("a step relies on a reduced game that is not proven yet");
      return;
    }
    if (code == kPairing) {
      Pairing(lines, empty);
    } else if (code == kReplies) {
      for (Cells rest = Cover(lines).twice & empty; rest != 0;
           rest &= rest - 1) {
        const Cells left = empty & ~Lowest(rest);
        const Cells block = EmptyCell({0, ~left}, Byte());
        Blocking(Open(lines, block), left & ~block);
      }
    } else {
      Flaw("this kind of step is not allowed here");
    }
    blocked_.emplace(empty, std::move(lines));
  }

  // Every move of the rival must be answered, or covered by another's answer.
  Zone Replies(const Board& board) {
    const Cells empty = board.empty();
    if (empty == 0) Flaw("the board is full, and there is no reply to answer");
    Lines pairs;
    Cells live = 0;
    Cells open_once = 0;
    Cells open_twice = 0;
    for (const Cells line : cube_.lines) {
      const Cells open = (line & board.prover) == 0 ? line : 0;
      live |= (line & board.rival) == 0 ? line : open;
      open_twice |= open_once & open;
      open_once |= open;
      if (Several(open & board.rival)) pairs.push_back(line);
    }
    if (const Cells wins = Wins(pairs, board.rival, board.prover))
      Flaw("the strategy loses to " + Name(Lowest(wins)));
    // Against a threat only the block needs an answer, and against two, none.
    const Cells threats = Wins(cube_.lines, board.prover, board.rival);
    Cells missing = threats == 0 ? empty : Several(threats) ? 0 : threats;
    Zone zone = Several(threats) ? kWhole : Zone{0, 0};
    for (int code = Byte(); code != kEnd; code = Byte()) {
      if (code == kSequence) {
        missing &= ~RepliesThatLose(board, pairs, missing);
        zone = kWhole;
        continue;
      }
      const Cells reply = EmptyCell(board, code);
      const Zone after = Step({board.prover, board.rival | reply, true,
                               board.horizon - (must_win_ ? 0 : 1)});
      zone = {zone.cells | after.cells | reply, zone.counters | after.counters};
      // Also covered: cells on no live line, cells that the answer can spare,
      // and cells whose only open line runs through this reply.
      missing &= ~reply & live & after.cells;
      for (const Cells line : cube_.LinesThrough(reply)) {
        if ((line & board.prover) != 0) continue;
        missing &= ~line | open_twice | after.counters;
      }
    }
    if (missing != 0)
      Flaw("the reply " + Name(Lowest(missing)) + " is not answered");
    return threats == 0 ? zone : WithThreat(board, threats, zone);
  }

  // A threat forces its block only while its line counts, and while the rival
  // has no win at once: so each of his open lines keeps two cells.
  Zone WithThreat(const Board& board, Cells threat, Zone zone) const {
    const Cells before = zone.cells |= threat;
    for (const Cells line : cube_.lines) {
      if ((line & ~board.prover) == threat) zone.counters |= line;
      if ((line & board.prover) != 0) continue;
      Cells kept = line & board.empty() & before;
      for (int i = 0; i < 2 && !Several(kept); ++i) {
        kept |= Lowest(line & board.empty() & ~kept);
      }
      zone.cells |= kept;
    }
    return zone;
  }

  // Reads a run of threats, and returns those of `replies` that it answers. The
  // rival has no three in an open line, and `pairs` are his lines with two.
  Cells RepliesThatLose(Board board, const Lines& pairs, Cells replies) {
    Lines moves(Byte());
    for (Cells& move : moves) move = EmptyCell(board, Byte());
    --board.horizon;
    // A reply changes nothing in the run unless it takes one of its cells, or
    // is a third mark on a line. Any other can be put on the board afterwards.
    pairs_ = pairs;
    Board end = board;
    const Ending ending = PlayRun(end, moves);
    const Cells near = replies & (~end.empty() | Cover(pairs_).once);
    Cells losing = ending == kWon ? replies & ~near : 0;
    if (ending == kStalled) losing = AnsweredBy({}, end, replies & ~near);
    pairs_.resize(pairs.size());
    return losing | AnsweredBy(moves, board, near);
  }

  // Puts each of `replies` on the board in turn, and plays the run after it.
  Cells AnsweredBy(const Lines& moves, const Board& board, Cells replies) {
    const size_t pairs_before = pairs_.size();
    Cells answered = 0;
    for (; replies != 0; replies &= replies - 1) {
      Board next = board;
      MarkForRival(next, Lowest(replies));
      const Ending ending = PlayRun(next, moves);
      if (ending == kWon || (ending == kStalled && OutOfTime(next)))
        answered |= Lowest(replies);
      pairs_.resize(pairs_before);
    }
    return answered;
  }

  // The prover makes each threat, and the rival blocks it.
  Ending PlayRun(Board& board, const Lines& moves) {
    for (const Cells move : moves) {
      // To win, he needs one more move after the last threat.
      if (board.horizon <= 0) break;
      if ((move & board.empty()) == 0) return kBroken;
      board.prover |= move;
      const Cells threats =
          Wins(cube_.LinesThrough(move), board.prover, board.rival);
      if (threats == 0 || Wins(pairs_, board.rival, board.prover) != 0)
        return kBroken;
      if (Several(threats)) {
        board.rival |= threats;  // Only to count them among the run's cells.
        return kWon;
      }
      MarkForRival(board, threats);
      --board.horizon;
    }
    return must_win_ ? kBroken : kStalled;
  }

  // A line joins `pairs_` once, with the rival's second mark on it.
  void MarkForRival(Board& board, Cells cell) {
    for (const Cells line : cube_.LinesThrough(cell)) {
      const Cells marks = line & board.rival;
      if ((line & board.prover) == 0 && marks != 0 && !Several(marks))
        pairs_.push_back(line);
    }
    board.rival |= cell;
  }

  // Whether the prover has a move after which the rival's last moves are too
  // few: one without a win at once, two without a fork, or three with one pair.
  bool OutOfTime(const Board& board) const {
    if (board.horizon <= 0 || board.horizon > 3) return board.horizon <= 0;
    const Cells wins = Wins(pairs_, board.rival, board.prover);
    if (Several(wins)) return false;
    const Cells on_pairs = Cover(pairs_).once & board.empty();
    for (Cells moves = wins != 0 ? wins : on_pairs; moves != 0;
         moves &= moves - 1) {
      Cells once = 0;
      Cells forks = 0;
      for (const Cells line : pairs_) {
        if ((line & (board.prover | Lowest(moves))) != 0) continue;
        forks |= once & line;
        once |= line & board.empty();
      }
      if (board.horizon == 1 ||
          (board.horizon == 2 ? forks == 0 : std::popcount(once) <= 2))
        return true;
    }
    return (wins | on_pairs) == 0;
  }

  const Cube cube_;
  std::streambuf& input_;
  Verdict& verdict_;
  std::string version_;
  bool must_win_ = true;
  // During a run of threats: every line that has two marks of the rival and
  // none of the prover, and some that the prover has since blocked.
  Lines pairs_;
  // A tree, since a certificate could choose its boards to collide in a hash.
  std::map<Board, Zone, BoardOrder> proven_{BoardOrder{&verdict_.comparisons}};
  std::set<std::pair<Cells, Lines>> blocked_;
};

}  // namespace

Verdict Check(std::istream& certificate,
              const std::optional<std::string>& position) {
  Verdict verdict;
  try {
    Checker(certificate, verdict).Run(position);
  } catch (const std::invalid_argument& flaw) {
    verdict.flaw = flaw.what();
  } catch (const std::ios_base::failure&) {
    verdict.flaw = "the file cannot be read";
  } catch (const std::bad_alloc&) {
    verdict.flaw = "there is not enough memory to check any further";
  }
  return verdict;
}

}  // namespace qubic_verify

// The bytes of a certificate. docs/proofs.md describes the format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/cell.h"
#include "engine/position.h"
#include "engine/symmetry.h"
#include "search/value.h"

namespace qubic {

// One side's strategy, written a step at a time.
class Strategy {
 public:
  // The prover's move, or within Replies the rival's; the next step follows.
  void Move(Cell cell) { Put(cell); }
  void BeginReplies() { Put(kReplies); }
  void EndReplies() { Put(kEnd); }
  // The next step is about this image of the board.
  void Turn(Symmetry symmetry) {
    if (symmetry == 0) return;
    Put(kTurn);
    Put(symmetry);
  }
  // This position was proven by an earlier step.
  void Known() { Put(kKnown); }

  // Within Replies: the first `plies` of `cells` are a forced sequence, and
  // every reply that it beats is answered. An even number of them is a stall.
  template <typename Cells>
  void Sequence(const Cells& cells, int plies) {
    Put(kSequence);
    Put(plies / 2);
    for (int ply = 0; ply + 1 < plies; ply += 2) Put(cells[ply]);
  }

  // By line number, `pairs` has two cells for each open line, and else none.
  void Pairing(std::span<const Bitboard> pairs);

  // From here on the prover only blocks. What follows is about reduced games:
  // Known, Pairing, or BeginReplies with a Move for each crossing cell.
  void BeginBlocking() { Put(kBlocking); }

  // The whole of another strategy, as the next step.
  void Append(std::string_view steps) { bytes_ += steps; }

  // Removes a Turn from the front of `steps`. Gives 0 if there is none.
  static Symmetry TakeTurn(std::string_view& steps) {
    if (steps.size() < 2 || steps[0] != kTurn) return 0;
    const Symmetry symmetry = static_cast<unsigned char>(steps[1]);
    if (symmetry >= kSymmetryCount) return 0;
    steps.remove_prefix(2);
    return symmetry;
  }

  // Whether Known can later stand for `steps`.
  static bool IsRemembered(std::string_view steps) {
    return !steps.empty() && steps[0] <= kReplies;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  enum Code {
    kReplies = 64,
    kEnd,
    kSequence,
    kPairing,
    kTurn,
    kKnown,
    kBlocking
  };

  void Put(int byte) { bytes_ += static_cast<char>(byte); }

  std::string bytes_;
};

// What a certificate claims: the exact value, or one bound on it.
struct Claim {
  Position position;
  ValueRange value;
  // If set, a win counts only within so many moves of the winner. The value is
  // then a win or a loss, or that there is no such win or no such loss.
  std::optional<int> horizon{};
  // And that win or loss takes no fewer.
  bool exact = false;

  bool operator==(const Claim&) const = default;
};

// "win", "draw", "loss", "no-loss" or "no-win", with "-within-7" or "-in-7" if
// it has a horizon; "unknown" for no bound at all.
std::string ClaimWord(const Claim& claim);

// The first line, with its line end. The mover's strategy follows it if he does
// not lose, and then the opponent's if he does not.
std::string CertificateHeader(const Claim& claim);

// Reads the first line back. It checks nothing of what follows.
std::optional<Claim> ParseCertificateHeader(std::string_view bytes);

}  // namespace qubic

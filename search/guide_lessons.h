// Training data for the guide network, made by the solver from seeded games.
#ifndef QUBIC_SEARCH_GUIDE_LESSONS_H_
#define QUBIC_SEARCH_GUIDE_LESSONS_H_

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/cell.h"
#include "search/inquiry.h"
#include "search/proof_state.h"

namespace qubic {

// What the solver found for some of the moves of one question.
struct Lesson {
  struct Label {
    float chance;    // Of success: 0 or 1 if `answered`, else an estimate.
    float log_size;  // Of the proof; an estimate unless `answered`.
    int16_t move;
    bool answered;
  };
  static constexpr int kMostLabels = 10;

  Question question;
  Bitboard safe_moves;
  std::array<Label, kMostLabels> labels;
  int label_count;
};

// Plays seeded games, and walks down their proofs, until `inquiry` has spent
// `nodes` more. A single move gets at most `hardest` nodes.
void CollectLessons(Inquiry& inquiry, uint64_t nodes, uint64_t hardest,
                    std::mt19937_64& random, std::vector<Lesson>& lessons);

}  // namespace qubic

#endif  // QUBIC_SEARCH_GUIDE_LESSONS_H_

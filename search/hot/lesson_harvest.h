// Reads lessons for the guide out of a search that the solver has made.
#ifndef QUBIC_SEARCH_HOT_LESSON_HARVEST_H_
#define QUBIC_SEARCH_HOT_LESSON_HARVEST_H_

#include <random>
#include <vector>

#include "engine/cell.h"
#include "search/cpu.h"
#include "search/guide_lessons.h"
#include "search/inquiry.h"
#include "search/proof_state.h"

namespace qubic {

// Adds a sample of the nodes from `root` down to `lessons`, searching a little
// more where that makes them better. Returns a move that looks good at `root`,
// or kNoCell if it is answered.
QUBIC_DECLARE_HOT(Cell HarvestLessons(Inquiry& inquiry, const Question& root,
                                      std::mt19937_64& random,
                                      std::vector<Lesson>& lessons))

}  // namespace qubic

#endif  // QUBIC_SEARCH_HOT_LESSON_HARVEST_H_

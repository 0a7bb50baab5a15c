// Reads samples for the guide out of a search that the solver has made.
#pragma once

#include <random>
#include <vector>

#include "engine/cell.h"
#include "search/solve/dfpn.h"
#include "search/solve/proof_state.h"
#include "search/support/cpu_path.h"
#include "search/training/samples.h"

namespace qubic {

// Adds a sample of the nodes from `root` down to `samples`, searching a little
// more where that makes them better. Returns a move that looks good at `root`,
// or kNoCell if it is answered.
QUBIC_DECLARE_HOT(Cell SampleSearchTree(Dfpn& dfpn, const Question& root,
                                        std::mt19937_64& random,
                                        std::vector<TrainingSample>& samples))

}  // namespace qubic

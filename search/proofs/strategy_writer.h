// Turns what the solver has proven into a strategy for a certificate.
#pragma once

#include "search/budget.h"
#include "search/certificate.h"
#include "search/solve/dfpn.h"
#include "search/support/cpu_path.h"
#include "search/threats/question.h"

namespace qubic {

// Adds the strategy of whoever reaches his goal in `question`, where nobody has
// a line. What the table no longer holds is solved again. False if the budget
// runs out first.
QUBIC_DECLARE_HOT(bool WriteStrategy(Dfpn& dfpn, const Question& question,
                                     bool mover_succeeds, const Budget& budget,
                                     Strategy& strategy))

}  // namespace qubic

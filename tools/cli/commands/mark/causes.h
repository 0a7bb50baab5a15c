// The mistakes that a program's failures point to.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/commands/mark/judge.h"

namespace qubic::mark {

// Clauses such as "the rows are never found". One is given for the plain cases
// if it accounts for all their failures and agrees with all their other
// answers, and one for each variation that fails while its plain case passes.
std::vector<std::string> Causes(const std::vector<Case>& cases,
                                const std::vector<Result>& results);

}  // namespace qubic::mark

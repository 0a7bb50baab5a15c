// Suggestions for a mistyped word.
#ifndef QUBIC_TOOLS_CLI_SPELLING_H_
#define QUBIC_TOOLS_CLI_SPELLING_H_

#include <string>
#include <string_view>
#include <vector>

namespace qubic::cli {

// "; did you mean 'solve'?", or "" if none of `names` is close to `word`.
std::string DidYouMean(std::string_view word,
                       const std::vector<std::string>& names);

}  // namespace qubic::cli

#endif  // QUBIC_TOOLS_CLI_SPELLING_H_

// Suggestions for a mistyped word.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qubic::cli {

// "; did you mean 'solve'?", or "" if none of `names` is close to `word`.
std::string DidYouMean(std::string_view word,
                       const std::vector<std::string>& names);

}  // namespace qubic::cli

#include "tools/cli/spelling.h"

#include "absl/strings/ascii.h"

namespace qubic::cli {
namespace {

// Whether `edits` suffice to turn one word into the other. An edit adds, drops
// or changes a letter, or swaps two.
bool IsWithin(int edits, std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty() && absl::ascii_tolower(a[0]) == b[0]) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return std::ssize(a) + std::ssize(b) <= edits;
  if (edits == 0) return false;
  const bool swapped =
      a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return IsWithin(edits - 1, a.substr(1), b) ||
         IsWithin(edits - 1, a, b.substr(1)) ||
         IsWithin(edits - 1, a.substr(1), b.substr(1)) ||
         (swapped && IsWithin(edits - 1, a.substr(2), b.substr(2)));
}

}  // namespace

std::string DidYouMean(std::string_view word,
                       const std::vector<std::string>& names) {
  for (int edits = 0; edits <= (word.size() > 4 ? 2 : 1); ++edits) {
    for (const std::string& name : names) {
      const bool begins_it =
          edits == 1 && word.size() > 2 && name.starts_with(word);
      if (begins_it || IsWithin(edits, word, name))
        return "; did you mean '" + name + "'?";
    }
  }
  return "";
}

}  // namespace qubic::cli

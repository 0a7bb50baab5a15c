#include "search/certificate.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/lines.h"
#include "engine/notation.h"

namespace qubic {
namespace {

constexpr std::string_view kMagic = "qubic-proof ";

// The format orders lines by their value as bitboards.
constexpr auto kLineOrder = [] {
  std::array<int, kLineCount> order{};
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [](int a, int b) { return kLines[a] < kLines[b]; });
  return order;
}();

}  // namespace

void Strategy::Pairing(std::span<const Bitboard> pairs) {
  Put(kPairing);
  bool second_half = false;
  for (const int line : kLineOrder) {
    if (pairs[line] == 0) continue;
    int half = 0;
    for (const Cell cell : CellsOf(pairs[line])) {
      half |= 1 << Count(kLines[line] & (Bit(cell) - 1));
    }
    if (second_half) {
      bytes_.back() = static_cast<char>(bytes_.back() | half << 4);
    } else {
      Put(half);
    }
    second_half = !second_half;
  }
}

std::string ClaimWord(const Claim& claim) {
  const ValueRange value = claim.value;
  if (value == ValueRange{}) return ValueName(value);
  const char* bound = value.at_least == Value::kDraw ? "no-loss" : "no-win";
  const char* name = value.settled() ? ValueName(value) : bound;
  if (!claim.horizon) return name;
  return absl::StrCat(name, claim.exact ? "-in-" : "-within-", *claim.horizon);
}

std::string CertificateHeader(const Claim& claim) {
  return absl::StrCat(std::string(kMagic), "3 ", ClaimWord(claim), " ",
                      ToNotation(claim.position), "\n");
}

std::optional<Claim> ParseCertificateHeader(std::string_view bytes) {
  const size_t end = bytes.find('\n');
  if (!bytes.starts_with(kMagic) || end == std::string_view::npos)
    return std::nullopt;
  const std::vector<std::string> words = absl::StrSplit(
      std::string(bytes.substr(0, end)), absl::MaxSplits(' ', 3));
  if (words.size() < 4 ||
      (words[1] != "1" && words[1] != "2" && words[1] != "3"))
    return std::nullopt;
  const auto position = ParseNotation(words[3]);
  if (!position.ok()) return std::nullopt;
  Claim claim{*position, {}};
  if (int horizon = 0;
      absl::SimpleAtoi(words[2].substr(words[2].rfind('-') + 1), &horizon)) {
    claim.horizon = horizon;
    claim.exact = absl::StrContains(words[2], "-in-");
  }
  using enum Value;
  for (const ValueRange value : {ValueRange{kWin, kWin},
                                 {kDraw, kDraw},
                                 {kLoss, kLoss},
                                 {kDraw, kWin},
                                 {kLoss, kDraw}}) {
    claim.value = value;
    if (words[2] == ClaimWord(claim)) return claim;
  }
  return std::nullopt;
}

}  // namespace qubic

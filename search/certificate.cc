#include "search/certificate.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/lines.h"
#include "engine/notation.h"

namespace qubic {
namespace {

constexpr std::string_view kMagic = "qubic-proof 2 ";
// Version 2 only added a step.
constexpr std::string_view kFirstMagic = "qubic-proof 1 ";

// The format orders lines by their value as bitboards.
constexpr auto kLineOrder = [] {
  std::array<int, kLineCount> order{};
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [](int a, int b) { return kLines[a] < kLines[b]; });
  return order;
}();

}  // namespace

void Strategy::Pairing(Bitboard defender, const Bitboard* pairs) {
  std::array<Bitboard, kLineCount> open{};
  for (int line = 0; line < kLineCount; ++line) {
    if ((kLines[line] & defender) == 0) open[line] = pairs[line];
  }
  PairingOf(open.data());
}

void Strategy::PairingOf(const Bitboard* pairs) {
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

const char* ClaimName(ValueRange value) {
  if (value.settled() || value == ValueRange{}) return ValueName(value);
  return value.at_least == Value::kDraw ? "no-loss" : "no-win";
}

std::string CertificateHeader(const Claim& claim) {
  return std::string(kMagic) + ClaimName(claim.value) + ' ' +
         ToNotation(claim.position) + '\n';
}

std::optional<Claim> ParseCertificateHeader(std::string_view bytes) {
  const size_t end = bytes.find('\n');
  if (!(bytes.starts_with(kMagic) || bytes.starts_with(kFirstMagic)) ||
      end == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view line =
      bytes.substr(kMagic.size(), end - kMagic.size());
  const size_t space = line.find(' ');
  const auto position = ParseNotation(line.substr(space + 1));
  if (!position.ok()) return std::nullopt;
  using enum Value;
  for (const ValueRange value : {ValueRange{kWin, kWin},
                                 {kDraw, kDraw},
                                 {kLoss, kLoss},
                                 {kDraw, kWin},
                                 {kLoss, kDraw}}) {
    if (line.substr(0, space) == ClaimName(value))
      return Claim{*position, value};
  }
  return std::nullopt;
}

}  // namespace qubic

// Lists of positions: plain, CSV and JSON, for `solve` and as openings.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/position_list.h"
#include "tests/fuzz/require.h"

namespace qubic::test {
namespace {

void Fuzz(std::string_view bytes, NearMisses near_misses, bool bare_moves) {
  int64_t last_line = 1;
  bool silent = true;
  const auto take = [&](const ListEntry& entry) {
    silent = false;
    Require(entry.place.line >= last_line);
    last_line = entry.place.line;
    if (!entry.listed.ok()) RequireMessage(ErrorText(entry.listed.status()));
    return true;
  };
  const auto warn = [&](const Warning& warning) {
    silent = false;
    RequireMessage(warning.ToString());
  };
  ParseList(bytes, "fuzz", {take, warn, near_misses, bare_moves});
  Require(!silent);
}

}  // namespace
}  // namespace qubic::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  qubic::test::Fuzz(bytes, qubic::NearMisses::kAccept, /*bare_moves=*/false);
  qubic::test::Fuzz(bytes, qubic::NearMisses::kRefuse, /*bare_moves=*/true);
  return 0;
}

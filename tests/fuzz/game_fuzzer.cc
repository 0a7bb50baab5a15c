// Position files of every kind, through the reader that tells them apart.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/game_file.h"
#include "tests/fuzz/require.h"

namespace qubic::test {
namespace {

void Fuzz(std::string_view bytes, NearMisses near_misses) {
  const auto file = ParseGameFile(bytes, "fuzz", near_misses);
  if (!file.ok()) return RequireMessage(ErrorText(file.status()));
  for (const Warning& warning : file->warnings) {
    RequireMessage(warning.ToString());
  }
  const auto again = ParseGameFile(ToGameFile(file->game), "again");
  Require(again.ok() && again->game == file->game);
}

}  // namespace
}  // namespace qubic::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  qubic::test::Fuzz(bytes, qubic::NearMisses::kRefuseAndOfferLenient);
  qubic::test::Fuzz(bytes, qubic::NearMisses::kAccept);
  return 0;
}

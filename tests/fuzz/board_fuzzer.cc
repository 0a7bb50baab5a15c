// Board files, one-line notation and lists of positions.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/drawing.h"
#include "engine/game_file.h"
#include "engine/line_decoder.h"
#include "engine/notation.h"
#include "engine/position_list.h"
#include "tests/fuzz/require.h"

namespace qubic::test {
namespace {

void CheckRoundTrip(const absl::StatusOr<Position>& position) {
  if (!position.ok()) return RequireMessage(ErrorText(position.status()));
  Require(ParseNotation(ToNotation(*position)) == position);
  Require(ParseBoard(NonBlankLines(ToBoardFile(*position)), "",
                     NearMisses::kRefuse) == position);
  std::string cube = DrawCube(*position) + Letter(position->mover());
  Require(!ParseBoard(NonBlankLines(cube), "", NearMisses::kRefuse).ok());
  Require(ParseBoard(NonBlankLines(cube), "", NearMisses::kAccept) == position);
  std::erase(cube, '\n');
  cube.insert(cube.size() - 1, " ");
  Require(ParseBoard(NonBlankLines(cube), "", NearMisses::kAccept) == position);
}

void Fuzz(std::string_view bytes) {
  const std::vector<TextLine> lines = NonBlankLines(bytes);
  const auto strict = ParseBoard(lines, "fuzz", NearMisses::kRefuse);
  const auto lenient = ParseBoard(lines, "fuzz", NearMisses::kAccept);
  Require(!strict.ok() || strict == lenient);
  CheckRoundTrip(strict);
  CheckRoundTrip(lenient);
  CheckRoundTrip(ParseNotation(bytes));
  const auto list = ParsePositionList(bytes, "fuzz");
  if (!list.ok()) RequireMessage(ErrorText(list.status()));
}

}  // namespace
}  // namespace qubic::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  qubic::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

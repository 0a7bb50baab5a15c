// Boards and one-line notation, through the reader of position files.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/drawing.h"
#include "engine/formats/board_file.h"
#include "engine/game_file.h"
#include "tests/fuzz/require.h"

namespace qubic::test {
namespace {

absl::StatusOr<Position> Read(std::string_view bytes, NearMisses near_misses) {
  const auto file = ParseGameFile(bytes, "fuzz", {near_misses});
  if (!file.ok()) return file.status();
  return file->game.position();
}

void CheckRoundTrip(const absl::StatusOr<Position>& position) {
  if (!position.ok()) return RequireMessage(ErrorText(position.status()));
  Require(Read(ToNotation(*position), NearMisses::kRefuse) == position);
  Require(Read(ToBoardFile(*position), NearMisses::kRefuse) == position);
  std::string cube = DrawCube(*position) + Letter(position->mover());
  Require(!Read(cube, NearMisses::kRefuse).ok());
  Require(Read(cube, NearMisses::kAccept) == position);
  std::erase(cube, '\n');
  cube.insert(cube.size() - 1, " ");
  Require(Read(cube, NearMisses::kAccept) == position);
}

void Fuzz(std::string_view bytes) {
  const auto strict = Read(bytes, NearMisses::kRefuse);
  const auto lenient = Read(bytes, NearMisses::kAccept);
  Require(!strict.ok() || strict == lenient);
  CheckRoundTrip(lenient);
  CheckRoundTrip(ParseNotation(bytes));
  const auto answer = ReadBoard(NonBlankLines(bytes), "fuzz",
                                NearMisses::kRefuse, /*is_answer=*/true);
  if (!answer.ok()) return RequireMessage(ErrorText(answer.status()));
  Require((answer->stars & ~answer->position.empty()) == 0);
}

}  // namespace
}  // namespace qubic::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  qubic::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

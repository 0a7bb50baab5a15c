// Position files of every kind, through the reader that tells them apart.
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/drawing.h"
#include "engine/game_file.h"
#include "tests/fuzz/require.h"

namespace qubic::test {
namespace {

void CheckRoundTrip(const absl::StatusOr<GameFile>& file) {
  if (!file.ok()) return RequireMessage(ErrorText(file.status()));
  Require(file->warnings.size() <= kMaxWarnings);
  Require(file->more_warnings == 0 || file->warnings.size() == kMaxWarnings);
  for (const Warning& warning : file->warnings) {
    RequireMessage(warning.ToString());
  }
  const Game& game = file->game;
  std::string list = ToGameFile(Game(game.start()));
  std::string link =
      "http://localhost/#start=" + ToNotation(game.start()) + "&moves=";
  link[link.find(' ')] = '+';
  for (size_t i = 0; i < game.moves().size(); ++i) {
    list += std::to_string(i + 1) + ") " +
            MoveSentence(game.PositionAfter(i).mover(), game.moves()[i]) + ", ";
    link += CellName(game.moves()[i]) + '.';
  }
  for (const std::string& text : {ToGameFile(game), list, link}) {
    const auto again = ParseGameFile(text, "again");
    Require(again.ok() && again->game == game);
    Require(again->warnings.size() ==
            (UnreachableCounts(game.start()) ? 1 : 0));
  }
}

void Fuzz(std::string_view bytes) {
  const auto strict =
      ParseGameFile(bytes, "fuzz", {NearMisses::kRefuseAndOfferLenient});
  const auto lenient = ParseGameFile(bytes, "fuzz", {NearMisses::kAccept});
  Require(!strict.ok() || (lenient.ok() && lenient->game == strict->game));
  CheckRoundTrip(strict);
  CheckRoundTrip(lenient);
  CheckRoundTrip(ParseGameFile(
      bytes, "fuzz", {.numbering = Numbering::kFromOne, .is_game = true}));
  const absl::StatusOr<Cell> move = ParseMove(bytes);
  if (!move.ok()) RequireMessage(ErrorText(move.status()));
}

}  // namespace
}  // namespace qubic::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  qubic::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}

// Cells, symmetries, games and their files.
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "engine/drawing.h"
#include "engine/game.h"
#include "engine/game_file.h"
#include "engine/lines.h"
#include "engine/queries.h"
#include "engine/symmetry.h"
#include "search/sequence.h"
#include "tools/python/binding/module.h"
#include "tools/python/binding/waiting.h"

namespace qubic::python {
namespace {

NearMisses NearMissesFor(bool lenient) {
  return lenient ? NearMisses::kAccept : NearMisses::kRefuseAndOfferLenient;
}

// The game, and its warnings as text.
py::tuple Unpack(const absl::StatusOr<GameFile>& file) {
  RaiseUnlessOk(file.status());
  py::list warnings;
  for (const Warning& warning : file->warnings) {
    warnings.append(Text(warning.ToString()));
  }
  if (file->more_warnings > 0) {
    warnings.append(MoreWarningsText(file->more_warnings));
  }
  return py::make_tuple(file->game, warnings);
}

Game FromMarks(Bitboard own, Bitboard other, bool x_moves) {
  if ((own & other) != 0) {
    throw py::value_error("both sides have a mark on " +
                          CellName(First(own & other)));
  }
  return Game(x_moves ? Position(own, other, Player::kX)
                      : Position(other, own, Player::kO));
}

Game Transformed(const Game& game, Symmetry symmetry) {
  Game image(MapPosition(symmetry, game.start()));
  for (const Cell move : game.moves()) {
    RaiseUnlessOk(image.Play(MapCell(symmetry, move)));
  }
  return image;
}

const char* ResultName(const Game& game) {
  // In the order of Outcome.
  constexpr const char* kNames[] = {nullptr, "x_wins", "o_wins", "draw"};
  RaiseUnlessOk(CheckHasResult(game.position()));
  return kNames[static_cast<int>(game.position().outcome())];
}

std::vector<std::string> Sequence(const Game& game) {
  const Position position = game.position();
  // Nearly all take less time than starting a thread would.
  std::optional<ForcedSequence> found = ShortestSequence(
      position, {.deadline = Clock::now() + std::chrono::milliseconds(2)});
  if (!found) {
    Await([&](const StopFlag& stop) {
      found = ShortestSequence(position, {.stop = &stop});
    });
  }
  return CellNames(found.value_or(ForcedSequence()));
}

template <Bitboard (*kQuery)(const Position&)>
std::vector<std::string> Answer(const Game& game) {
  return CellNames(kQuery(game.position()));
}

void BindCells(py::module_& core) {
  std::vector<std::vector<std::string>> lines;
  lines.reserve(kLineCount);
  for (const Bitboard line : kLines) lines.push_back(CellNames(line));
  std::vector<std::array<Cell, kCellCount>> images(kSymmetryCount);
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    for (const Cell cell : CellsOf(kAllCells)) {
      images[symmetry][cell] = MapCell(symmetry, cell);
    }
  }
  core.attr("CELLS") = CellNames(kAllCells);
  core.attr("LINES") = lines;
  core.attr("SYMMETRIES") = images;
  core.def("parse_move",
           [](std::string_view text) { return ValueOrRaise(ParseMove(text)); });
}

void BindGame(py::module_& core) {
  py::class_<Game>(core, "Game")
      .def(py::init(&FromMarks))
      .def("copy", [](const Game& game) { return game; })
      .def("play",
           [](Game& game, Cell move) { RaiseUnlessOk(game.Play(move)); })
      .def("undo",
           [](Game& game) {
             if (game.moves().empty()) {
               throw py::index_error("there is no move to take back");
             }
             const Cell last = game.moves().back();
             game.Undo();
             return CellName(last);
           })
      .def("start", [](const Game& game) { return Game(game.start()); })
      .def("moves", [](const Game& game) { return CellNames(game.moves()); })
      .def("marks",
           [](const Game& game) {
             const Position& position = game.position();
             return std::tuple(position.own(), position.other(),
                               position.mover() == Player::kX);
           })
      .def("fen", [](const Game& game) { return ToNotation(game.position()); })
      .def("cells", [](const Game& game) { return CubeTexts(game.position()); })
      .def("board_file",
           [](const Game& game) { return ToBoardFile(game.position()); })
      .def("game_file", &ToGameFile)
      .def("finished",
           [](const Game& game) { return game.position().finished(); })
      .def("result", &ResultName)
      .def("result_sentence",
           [](const Game& game) { return ResultSentence(game.position()); })
      .def("legal_moves",
           [](const Game& game) {
             return CellNames(game.position().legal_moves());
           })
      .def("wins", &Answer<WinningCells>)
      .def("blocks", &Answer<BlockingCells>)
      .def("forks", &Answer<ForcingCells>)
      .def("sequence", &Sequence)
      .def("transformed", &Transformed)
      .def("canonical_symmetry", [](const Game& game) {
        return Canonical(game.position()).symmetry;
      });
}

}  // namespace

void BindRules(py::module_& core) {
  BindCells(core);
  BindGame(core);
  core.attr("MAX_FILE_BYTES") = kMaxGameFileBytes;
  core.def("parse_fen", [](std::string_view text, bool lenient) {
    return Unpack(ParseStart(text, {"<fen>", 1, 1}, NearMissesFor(lenient)));
  });
  core.def("parse_file", [](std::string_view bytes, const std::string& source,
                            bool lenient, bool one_based) {
    return Unpack(
        ParseGameFile(bytes, source, NearMissesFor(lenient),
                      one_based ? Numbering::kFromOne : Numbering::kFromZero));
  });
}

}  // namespace qubic::python

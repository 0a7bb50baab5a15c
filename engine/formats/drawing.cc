#include "engine/drawing.h"

#include "engine/lines.h"
#include "engine/move_text.h"

namespace qubic {
namespace {

void Fill(CellTexts& texts, Bitboard cells, char letter) {
  for (const Cell cell : CellsOf(cells)) texts[cell].assign(1, letter);
}

}  // namespace

CellTexts RowTexts(const Position& position) {
  CellTexts texts;
  Fill(texts, position.empty(), '-');
  Fill(texts, position.marks(Player::kX), 'X');
  Fill(texts, position.marks(Player::kO), 'O');
  return texts;
}

std::string DrawRows(const Position& position, Bitboard starred) {
  CellTexts texts = RowTexts(position);
  Fill(texts, starred, '*');
  return DrawRows(texts);
}

std::string DrawRows(const CellTexts& texts, int cell_gap) {
  std::string drawing;
  for (int row = 0; row < kSide; ++row) {
    for (int layer = 0; layer < kSide; ++layer) {
      if (layer > 0) drawing.append(3 * cell_gap + 1, ' ');
      for (int column = 0; column < kSide; ++column) {
        if (column > 0) drawing.append(cell_gap, ' ');
        drawing += texts[CellAt(layer, row, column)];
      }
    }
    drawing += '\n';
  }
  return drawing;
}

CellTexts CubeTexts(const Position& position) {
  CellTexts texts;
  Fill(texts, position.empty(), '.');
  for (const Player player : {Player::kX, Player::kO}) {
    Fill(texts, position.marks(player), player == Player::kX ? 'x' : 'o');
    Fill(texts, CompleteLine(position.marks(player)), Letter(player));
  }
  return texts;
}

std::string DrawCube(const Position& position) {
  return DrawCube(CubeTexts(position));
}

std::string DrawCube(const CellTexts& texts) {
  std::string drawing;
  for (int layer = 0; layer < kSide; ++layer) {
    if (layer > 0) drawing += '\n';
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column) {
        drawing.append(column == 0 ? kSide - row : 3, ' ');
        drawing += texts[CellAt(layer, row, column)];
      }
      drawing += '\n';
    }
  }
  return drawing;
}

std::string MoveSentence(Player player, Cell move) {
  return std::string(1, Letter(player)) + " moves to " + SpacedCellName(move);
}

std::string ResultSentence(const Position& position) {
  // In the order of Outcome.
  const std::string sentences[] = {
      std::string("Unfinished: ") + Letter(position.mover()) + " to move.",
      "X wins.", "O wins.", "Draw.", "No result: both sides have a line."};
  return sentences[static_cast<int>(position.outcome())];
}

}  // namespace qubic

#include "tools/cli/figure.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "engine/drawing.h"
#include "engine/notation.h"
#include "engine/queries.h"
#include "tools/cli/searching.h"

namespace qubic::cli {
namespace {

using absl::Substitute;

// The layers are stacked and slanted as on the browser board, so that every
// line is straight. The colours are its too, and none tells anything alone.
constexpr int kCellWidth = 76;
constexpr int kCellHeight = 34;
constexpr int kRowSlant = 22;
constexpr int kLayerPitch = kSide * kCellHeight + 20;
constexpr int kFigureWidth = 470;
constexpr int kCaptionTop = kSide * kLayerPitch + 38;
constexpr int kCaptionPitch = 19;
constexpr char kInk[] = "#1b2030";
constexpr char kMutedInk[] = "#5b6479";
constexpr char kAccentInk[] = "#5a43d6";

// "X,Y" of a cell's centre, or of a place between or beside the cells.
std::string Spot(int layer, double row, double column) {
  return absl::StrCat(146 + column * kCellWidth - row * kRowSlant, ",",
                      48 + layer * kLayerPitch + row * kCellHeight);
}

std::string Spot(Cell cell) {
  return Spot(LayerOf(cell), RowOf(cell), ColumnOf(cell));
}

std::string Placed(const std::string& spot, const std::string& shapes) {
  return Substitute("<g transform='translate($0)'>$1</g>\n", spot, shapes);
}

// Centred on the origin.
std::string Label(const absl::AlphaNum& text, const char* ink, int size,
                  bool bold = false) {
  return Substitute("<text y='$0' fill='$1' font-size='$2'$3>$4</text>",
                    0.36 * size, ink, size, bold ? " font-weight='bold'" : "",
                    text.Piece());
}

// A slanted square of `cells` by `cells`, centred on the origin.
std::string Tile(int cells, int margin, const char* fill, const char* edge) {
  const int width = cells * kCellWidth + 2 * margin;
  const int height = cells * kCellHeight + 2 * margin;
  return Substitute(
      "<rect x='$0' y='$1' width='$2' height='$3' rx='4' fill='$4' stroke='$5' "
      "transform='matrix(1 0 $6 1 0 0)'/>",
      -width / 2, -height / 2, width, height, fill, edge,
      -1.0 * kRowSlant / kCellHeight);
}

// A layer's plate, its number, and those of its rows and columns.
std::string Plate(int layer) {
  std::string svg = absl::StrCat(
      Placed(Spot(layer, 1.6, 1.5), Tile(kSide, 2, "#a9b3cb", "none")),
      Placed(Spot(layer, 1.5, 1.5), Tile(kSide, 2, "#c9d0e1", "none")),
      Placed(Spot(layer, 0, -1.45), Label(layer, "#7d89a6", 30, true)));
  for (int i = 0; i < kSide; ++i) {
    svg += Placed(Spot(layer, i, -0.72), Label(i, kMutedInk, 11));
    if (layer == 0) svg += Placed(Spot(0, -0.85, i), Label(i, kMutedInk, 11));
  }
  return svg;
}

std::string Stroke(Bitboard line, const char* ink, int width) {
  return Substitute(
      "<path d='M$0 $1' stroke='$2' stroke-width='$3' opacity='.75'/>\n",
      Spot(First(line)), Spot(kCellCount - 1 - std::countl_zero(line)), ink,
      width);
}

// X's is a dark square and O's a light circle.
std::string NumberedMove(size_t number, Player player) {
  if (player == Player::kX) {
    return "<rect x='-12' y='-12' width='24' height='24' rx='4' "
           "fill='#1d5fdb'/>" +
           Label(number, "white", 13, true);
  }
  return "<circle r='12.5' fill='white' stroke='#cf5a0a'/>" +
         Label(number, kInk, 13, true);
}

bool HasDistance(const ValuedMove& move) {
  return move.value.decisive() &&
         (move.distance.within || move.distance.at_least > 1);
}

// "W", "W7", "W7-11" or "W7+"; and unproven, "W/D?", "D/L?" or "?".
std::string ValueBadge(const ValuedMove& move) {
  const auto& [cell, value, distance] = move;
  if (value == ValueRange()) return Label("?", kMutedInk, 12);
  if (!value.settled())
    return Label(value.Allows(Value::kWin) ? "W/D?" : "D/L?", kMutedInk, 12);
  std::string text(1, ValueLetter(value));
  if (HasDistance(move)) {
    const int least = std::max(distance.at_least, 1);
    absl::StrAppend(&text, least, distance.within ? "" : "+");
    if (distance.within > least) absl::StrAppend(&text, "-", *distance.within);
  }
  constexpr struct {
    const char *fill, *edge, *ink;
  } kLooks[] = {{"#efe1e7", "none", "#9c1f30"},  // In the order of Value.
                {"white", kMutedInk, kInk},
                {"#12783f", "none", "white"}};
  const auto& [fill, edge, ink] = kLooks[static_cast<int>(value.at_least) + 1];
  const int half = 7 + 4 * static_cast<int>(text.size());
  return Substitute(
      "<rect x='$0' y='-9' width='$1' height='18' rx='9' fill='$2' "
      "stroke='$3'/>$4",
      -half, 2 * half, fill, edge,
      Label(text, ink, 12, !value.Is(Value::kLoss)));
}

std::string CellContents(const Figure& figure, Cell cell, bool on_line) {
  const std::vector<Cell>& moves = figure.game.moves();
  const bool is_x = Contains(figure.game.position().marks(Player::kX), cell);
  if (const auto move = std::ranges::find(moves, cell); move != moves.end())
    return NumberedMove(move - moves.begin() + 1,
                        is_x ? Player::kX : Player::kO);
  if (is_x)
    return "<path d='M-8-8 8 8M8-8-8 8' stroke='#1d5fdb' stroke-width='4'/>";
  if (!Contains(figure.game.position().empty(), cell))
    return "<circle r='9' fill='none' stroke='#cf5a0a' stroke-width='4'/>";
  if (Contains(figure.stars, cell)) {
    return "<path d='M0-14 4-5 14-4 6.5 3 8.5 12.5 0 7.5-8.5 12.5-6.5 3-14-4"
           "-4-5Z' fill='#12783f' stroke='white' stroke-width='1'/>";
  }
  for (const ValuedMove& move : figure.values) {
    if (move.cell == cell) return ValueBadge(move);
  }
  return on_line ? Substitute("<circle r='4' fill='$0'/>", kAccentInk) : "";
}

std::string Layers(const Figure& figure) {
  const Position& end = figure.game.position();
  std::string tiles, strokes, contents;
  Bitboard golden = figure.highlighted;
  Bitboard lit = 0;
  for (const Bitboard line : kLines) {
    if ((line & ~end.own()) != 0 && (line & ~end.other()) != 0) continue;
    golden |= line;
    strokes += Stroke(line, "#e0a100", 6);
  }
  for (const Bitboard line : figure.lines) {
    lit |= line;
    strokes += Stroke(line, kAccentInk, 2);
  }
  for (int layer = 0; layer < kSide; ++layer) tiles += Plate(layer);
  for (const Cell cell : CellsOf(kAllCells)) {
    std::string tile = Tile(1, -2, "#f6f8fc", "none");
    if (Contains(lit, cell)) tile = Tile(1, -2, "#dcd9f6", "#8e80e3");
    if (Contains(golden, cell)) tile = Tile(1, -2, "#f6e6b4", "#8a6200");
    tiles += Placed(Spot(cell), tile);
    const std::string shapes = CellContents(figure, cell, Contains(lit, cell));
    if (shapes.empty()) continue;
    // A line passes behind the marks that are no part of it.
    if (!Contains(lit | golden, cell) && !Contains(end.empty(), cell))
      strokes += Placed(Spot(cell), "<circle r='15' fill='#f6f8fc'/>");
    contents += Placed(Spot(cell), shapes);
  }
  return tiles + strokes + contents;
}

// The caption, and then a key to the signs that the figure uses.
std::vector<std::string> CaptionAndKey(const Figure& figure) {
  std::vector<std::string> lines = figure.caption;
  if (!figure.game.moves().empty())
    lines.emplace_back("X's moves are the squares, and O's the circles.");
  if (!figure.values.empty())
    lines.emplace_back("W wins, D draws, L loses, and ? is not proven.");
  if (std::ranges::any_of(figure.values, HasDistance)) {
    lines.push_back(
        Substitute("A number counts $0's moves; with - or +, it is a bound.",
                   Letter(figure.game.position().mover())));
  }
  return lines;
}

// What the board shows, for those who do not see it.
std::string InWords(const Figure& figure) {
  std::string text = "Position: " + ToNotation(figure.game.start()) + ".";
  const auto list = [&](const char* name, const auto& cells) {
    if (cells.empty()) return;
    absl::StrAppend(&text, name, absl::StrJoin(cells, " "), ".");
  };
  list(" Moves: ", CellNames(figure.game.moves()));
  list(" Stars: ", CellNames(figure.stars));
  for (const Bitboard line : figure.lines) list(" Line: ", CellNames(line));
  for (const auto& [move, value, distance] : figure.values) {
    absl::StrAppend(&text, " ", CellName(move), ": ",
                    ValueWords(value, distance), ".");
  }
  return text;
}

}  // namespace

Figure LineFigure(const Position& start, const std::vector<Cell>& moves,
                  std::vector<std::string> caption) {
  Figure figure{Game(start), std::move(caption)};
  for (const Cell move : moves) figure.game.Play(move).IgnoreError();
  return figure;
}

Figure StarFigure(const Position& position, StarQuery query) {
  if (position.finished()) return {Game(position), {ResultSentence(position)}};
  const bool fork = query == StarQuery::kForce;
  const bool block = query == StarQuery::kBlock;
  const Position owner = block ? position.AfterPass() : position;
  Figure figure{Game(position)};
  figure.stars = fork ? ForcingCells(owner) : WinningCells(owner);
  for (const Bitboard line : kLines) {
    bool explains = false;
    for (const Cell star : CellsOf(figure.stars))
      explains |= Count(line & ~owner.own() & ~Bit(star)) == (fork ? 1 : 0);
    if (explains && (line & owner.other()) == 0) figure.lines.push_back(line);
  }
  figure.caption = {absl::StrFormat("%c to move: %s %s.",
                                    Letter(position.mover()),
                                    figure.stars != 0 ? "each star" : "no cell",
                                    fork    ? "makes a fork"
                                    : block ? "blocks a threat"
                                            : "completes a line")};
  return figure;
}

Figure ValueFigure(const Position& position) {
  return {
      Game(position),
      {position.finished() ? ResultSentence(position)
                           : absl::StrFormat("The value of each move for %c.",
                                             Letter(position.mover()))}};
}

std::string ToSvg(const Figure& figure) {
  const std::vector<std::string> caption = CaptionAndKey(figure);
  std::string svg = Layers(figure);
  int height = kCaptionTop;
  for (const std::string& line : caption) {
    const bool heading = height == kCaptionTop;
    svg += Placed(absl::StrCat(kFigureWidth / 2, ",", height),
                  Label(line, kInk, heading ? 15 : 13, heading));
    height += kCaptionPitch + (heading ? 3 : 0);
  }
  // The white ground keeps it readable on a dark page.
  return Substitute(
      "<svg xmlns='http://www.w3.org/2000/svg' width='$0' height='$1' "
      "viewBox='0 0 $0 $1' role='img' font-family='sans-serif' "
      "text-anchor='middle' stroke-width='1.5' stroke-linecap='round'>\n"
      "<title>$2</title>\n<desc>$3</desc>\n"
      "<rect width='$0' height='$1' rx='10' fill='white'/>\n$4</svg>\n",
      kFigureWidth, height, absl::StrJoin(caption, " "), InWords(figure), svg);
}

}  // namespace qubic::cli

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/drawing.h"
#include "engine/formats/characters.h"
#include "engine/formats/words.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/engine/typed.h"
#include "tests/support/paths.h"
#include "tests/support/portable.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr char kBoard[] =
    "XO-- X--- X--- ----\n"
    "X--- ---- ---- ----\n"
    "---- -O-- ---- -O--\n"
    "XO-- ---- ---- ----\n"
    "O\n";
constexpr char kNotation[] =
    "XO--X---X-------/X---------------/-----O-------O--/XO-------------- O";

// The position in one-line notation, or the error.
std::string Read(const std::string& bytes,
                 NearMisses near_misses = NearMisses::kRefuseAndOfferLenient) {
  const absl::StatusOr<GameFile> file =
      ParseGameFile(bytes, "f", {near_misses});
  return file.ok() ? ToNotation(file->game.position())
                   : ErrorText(file.status());
}

std::vector<std::string> Warnings(const std::string& bytes) {
  const GameFile file = ParseGameFile(bytes, "f").value();
  std::vector<std::string> texts;
  texts.reserve(file.warnings.size());
  for (const Warning& warning : file.warnings)
    texts.push_back(warning.ToString());
  return texts;
}

std::string Replaced(const std::string& text, const char* from,
                     const char* to) {
  return absl::StrReplaceAll(text, {{from, to}});
}

std::string Widened(const std::string& text, int unit_bytes, bool big_endian,
                    bool marked) {
  std::string bytes;
  for (const char32_t c : (marked ? U"\uFEFF" : U"") + Characters(text)) {
    for (int i = 0; i < unit_bytes; ++i) {
      bytes +=
          static_cast<char>(c >> 8 * (big_endian ? unit_bytes - 1 - i : i));
    }
  }
  return bytes;
}

std::vector<std::string> WaysOfSaving(const std::string& text) {
  std::vector<std::string> ways;
  for (const char* line_end : {"\n", "\r\n", "\r", "\n\n", " \r\r\n  \n"}) {
    const std::string saved = Replaced(text, "\n", line_end);
    ways.insert(ways.end(), {saved, "\xEF\xBB\xBF" + saved, line_end + saved});
    for (const bool big_endian : {false, true}) {
      ways.push_back(Widened(saved, 2, big_endian, /*marked=*/true));
    }
  }
  ways.push_back(text.substr(0, text.size() - 1));
  ways.push_back(text + '\x1A');
  return ways;
}

TEST(BoardFile, PutsEachCellWhereItsNameSays) {
  EXPECT_EQ(Fen(kNotation), Position(Cells("000 100 200 010 030"),
                                     Cells("001 121 321 031"), Player::kO));
  EXPECT_EQ(ToBoardFile(Fen(kNotation)), kBoard);
}

TEST(PositionFile, IsTheSameHoweverItWasSaved) {
  const std::string notation = kNotation;
  for (const std::string& text :
       {std::string(kBoard), notation + "\n", "start " + notation + "\n",
        std::string(
            "# \u00E9\n000\n001\n100\n121\n200\n321\n010\n031\n030\n")}) {
    for (const std::string& saved : WaysOfSaving(text)) {
      EXPECT_EQ(Read(saved), kNotation) << testing::PrintToString(saved);
    }
  }
}

TEST(PositionFile, NoEncodingIsGuessed) {
  const std::string notation = kNotation;
  for (const std::string& text : {std::string(kBoard), notation,
                                  "# c\n" + notation, std::string("000 111")}) {
    for (const bool big_endian : {false, true}) {
      for (const std::string& saved : {Widened(text, 2, big_endian, false),
                                       Widened(text, 4, big_endian, false),
                                       Widened(text, 4, big_endian, true)}) {
        EXPECT_THAT(Read(saved), HasSubstr("error: not text in UTF-8; save"));
        EXPECT_THAT(Listed(saved), ElementsAre(HasSubstr("not text in UTF-8")));
      }
    }
  }
}

TEST(PositionFile, MayHaveAnyByteInAComment) {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string stray(1, static_cast<char>(byte));
    if (HasAnyOf(stray, "\r\n{}")) continue;
    const Reading reading =
        Typed(absl::StrCat("#", stray, "\n000 {", stray, "} 111 # ", stray));
    EXPECT_EQ(reading.moves, "000 111") << byte << reading.error;
    EXPECT_THAT(reading.warnings, IsEmpty());
    EXPECT_THAT(Listed(absl::StrCat("#", stray, "\n", kNotation, " # ", stray)),
                ElementsAre(kNotation));
  }
}

TEST(BoardFile, IgnoresSpacesAnywhere) {
  EXPECT_EQ(Read(Replaced(kBoard, " ", "")), kNotation);
  EXPECT_EQ(Read(Replaced(Replaced(kBoard, "-", " - "), "O", "  O ")),
            kNotation);
  EXPECT_EQ(Read(Replaced(Replaced(kBoard, "\nO", " O"), "-\n", "- / ")),
            kNotation);
}

TEST(BoardFile, NamesANearMissAndReadsItWhenLenient) {
  const struct {
    const char* from;
    const char* to;
    const char* error;
  } cases[] = {
      {"X", "x", "f:1:1: error: 'x' is not allowed; did you mean 'X'?"},
      {"O", "o", "f:1:2: error: 'o' is not allowed; did you mean 'O'?"},
      {"O", "0",
       "f:1:2: error: the digit '0' is not allowed; did you mean 'O'"},
      {" ", "\t", "f:1:5: error: a tab"},
      {"-", ".", "f:1:3: error: '.' is not allowed; did you mean '-'"},
      {"-O", "*O", "f:3:6: error: '*'"},
      {" ", "\u00A0", "f:1:5: error: a no-break space"},
      {"-", "\u2013", "f:1:3: error: a typographic dash"},
      {"\nO\n", "\no\n", "f:5:1: error: 'o'"},
      {"\nO\n", "\n0\n", "f:5:1: error: the digit '0'"},
      {"XO-- X", "Puzzle 7\nXO-- X",
       "f:1:1: error: 'P' is not allowed; is this a title line?"},
      {"XO-- X", "2024\nXO-- X", "f:1:1: error: '2' is not allowed; is this a"},
  };
  for (const auto& miss : cases) {
    const std::string text = Replaced(kBoard, miss.from, miss.to);
    EXPECT_THAT(Read(text),
                AllOf(StartsWith(miss.error), HasSubstr("--lenient")));
    EXPECT_EQ(Read(text, NearMisses::kAccept), kNotation) << text;
  }
}

TEST(BoardFile, RefusesAMalformedBoardEvenWhenLenient) {
  const struct {
    const char* from;
    const char* to;
    const char* error;
  } cases[] = {
      {"\nX---", "\nX--",
       "f:2:19: error: expected 16 cells in row 1, found 15"},
      {"\nX---", "\nX----",
       "f:2:20: error: expected 16 cells in row 1, found 17"},
      {"\nX---", "\nX-?-", "f:2:3: error: '?' is not allowed"},
      {"XO-- X", "XO-? X", "f:1:4: error: '?' is not allowed"},
      {"\nX---", "\nX\xFF--", "f:2:2: error: the byte 0xFF"},
      {"\nX---", "\nX\x97--", "f:2:2: error: the byte 0x97 (not UTF-8)"},
      {"\nX---", "\nX\x1B--", "f:2:2: error: the control character U+001B"},
      {"\nX---", "\n\u0425---", "f:2:1: error: '\u0425' (U+0425)"},
      {"\nO\n", "\n-\n", "f:5:1: error: the side to move is 'X' or 'O'"},
      {"\nO\n", "\nOX\n", "f:5:1: error: the side to move is 'X' or 'O'"},
      {"\nO\n", "\nO\nX\n", "f:6:1: error: 'X' comes after the side to move"},
      {"\nO\n", "\n----------------\nO\n", "f:5:1: error: expected the side"},
      {"X--- ---- ---- ----\n", "", "f:5:1: error: expected 4 rows, found 3"},
  };
  for (const auto& fault : cases) {
    const std::string text = Replaced(kBoard, fault.from, fault.to);
    EXPECT_THAT(Read(text), StartsWith(fault.error));
    EXPECT_THAT(Read(text, NearMisses::kAccept), StartsWith(fault.error));
  }
}

TEST(BoardFile, CountsColumnsInCharacters) {
  EXPECT_THAT(
      Read(Replaced(kBoard, "\nX---", "\n\u2013\u2013?-"), NearMisses::kAccept),
      StartsWith("f:2:3:"));
}

TEST(BoardFile, WarnsOfCountsThatNoGameReaches) {
  const auto warnings = [](const char* x, const char* o, Player mover) {
    return Warnings(ToBoardFile(Position(Cells(x), Cells(o), mover)));
  };
  EXPECT_THAT(warnings("", "", Player::kO), IsEmpty());
  EXPECT_THAT(warnings("000", "", Player::kO), IsEmpty());
  EXPECT_THAT(warnings("", "000", Player::kX), IsEmpty());
  EXPECT_THAT(warnings("000", "", Player::kX),
              ElementsAre(HasSubstr("1 X and 0 O")));
  EXPECT_THAT(warnings("000 111", "", Player::kO),
              ElementsAre("f:5:1: warning: no alternating game reaches 2 X and "
                          "0 O with O to move"));
}

TEST(Notation, RefusesWhatIsMalformed) {
  const std::string rows = std::string(kNotation).substr(0, 67);
  const auto error = [](const std::string& text) {
    return ErrorText(ParseNotation(text).status());
  };
  EXPECT_EQ(error(rows), "1:68: error: the side to move is missing");
  EXPECT_THAT(error(rows + "O"), HasSubstr("found 17"));
  EXPECT_THAT(error(rows.substr(0, 66) + " O"), HasSubstr("found 15"));
  EXPECT_THAT(error(rows + " X O"), HasSubstr("'X' or 'O' alone"));
  EXPECT_THAT(error(rows.substr(17) + " O"), HasSubstr("found 3 rows"));
  EXPECT_THAT(error(""), HasSubstr("expected 4 rows"));
  EXPECT_THAT(Read(rows + " O\n" + rows + " X\n"), StartsWith("f:2:1: error"));
}

TEST(GameFile, ReadsEveryWayOfWritingAMove) {
  for (const char* move :
       {"3 0 2", "3,0,2", "3; 0; 2", "3\t0\t2", "(3, 0, 2)", "[3 0 2]", "302",
        "  3  0  2  # why", "\"3\",\"0\",\"2\"", "03 +0 2,", ",,\n3,0,2\n;;"}) {
    EXPECT_EQ(Read(move), ToNotation(Played("302"))) << move;
    EXPECT_THAT(Warnings(move), IsEmpty());
  }
}

TEST(GameFile, IgnoresBadMovesAndKeepsTheTurn) {
  const std::string text = "000\n4 0 0\n\n 000\nhello\n111\n";
  EXPECT_EQ(Read(text), ToNotation(Played("000 111")));
  EXPECT_THAT(
      Warnings(text),
      ElementsAre(StartsWith("f:2:1: warning: '4 0 0' is off the board"),
                  "f:4:2: warning: 000 is already taken by X; ignored, O is "
                  "still to move",
                  StartsWith("f:5:1: warning: 'hello' is not a move")));
}

TEST(GameFile, BeginsAtItsStartLine) {
  const std::string start = std::string("start ") + kNotation + "\n";
  EXPECT_EQ(Read("# c\n" + start + "020\n"),
            ToNotation(Fen(kNotation).After(CellAt(0, 2, 0))));
  EXPECT_EQ(Read(Replaced(start, "start ", "Start\n")), kNotation);
  EXPECT_THAT(Read(Replaced(start, "/X-", "/X?")), StartsWith("f:1:25: error"));
  EXPECT_THAT(Read("start\n000\n"), StartsWith("f:1:1: error"));
  EXPECT_THAT(Read("111\n" + start), StartsWith("f:2:1: error"));
  EXPECT_THAT(Read(start + start), StartsWith("f:2:1: error"));
}

TEST(PositionFile, HasTheFormOfItsFirstLineThatHasOne) {
  const std::string board = kBoard;
  EXPECT_THAT(Read(board + Repeated("111\n", 9)), StartsWith("f:6:1: error"));
  EXPECT_THAT(Read("XO--X---X------\n111\n222\n"), StartsWith("f:1:16: error"));
  EXPECT_EQ(Read("111\n222\n" + board), ToNotation(Played("111 222")));
  EXPECT_THAT(Warnings("111\n222\n" + board).at(0), HasSubstr("write 'start'"));
  EXPECT_EQ(Read("101\n" + board, NearMisses::kAccept), kNotation);
  EXPECT_THAT(Read(kNotation + std::string("\n020\n300\n")),
              HasSubstr("f:2:1: error: to add moves"));
  EXPECT_EQ(Read("startpos\n111\n"), ToNotation(Played("111")));
}

TEST(PositionFile, NeedsABoardAStartOrAnAcceptedMove) {
  for (const char* text : {"", "\n \n", "# c\n", "\xEF\xBB\xBF", "\xFF\xFE",
                           "hello", "4 4 4\n9 9 9\n", "O\n"}) {
    EXPECT_THAT(Read(text), HasSubstr(": error: ")) << text;
    EXPECT_THAT(Read(text, NearMisses::kAccept), HasSubstr(": error: "))
        << text;
  }
}

TEST(PositionFile, IsRefusedPastOneMebibyte) {
  std::string text = kBoard;
  text.resize(kMaxGameFileBytes, '\n');
  EXPECT_EQ(Read(text), kNotation);
  EXPECT_THAT(Read(text + '\n'), StartsWith("f: error: larger than 1 MiB"));
  test::RequirePosix("/dev/zero");
  EXPECT_THAT(ErrorText(ReadGameFile("/dev/zero").status()),
              HasSubstr("1 MiB"));
}

TEST(PositionFile, SaysWhyItCannotBeRead) {
  const TempDir dir;
  EXPECT_EQ(ErrorText(ReadGameFile(dir.Path("no")).status()),
            dir.Path("no") + ": error: cannot read: No such file or directory");
  EXPECT_THAT(ErrorText(ReadGameFile(dir.path()).status()),
              HasSubstr("Is a directory"));
}

TEST(PositionFile, ReadsBackWhatWasWritten) {
  Random random(4);
  for (int i = 0; i < 200; ++i) {
    const Position board = RandomBoard(random);
    EXPECT_EQ(Read(ToBoardFile(board)), ToNotation(board));
    EXPECT_EQ(Fen(ToNotation(board)), board);
    for (const Game& game : {Game(board), Game(), RandomGame(random)}) {
      EXPECT_EQ(ParseGameFile(ToGameFile(game), "f").value().game, game);
    }
  }
}

TEST(LineDecoder, GivesTheSameLinesAByteAtATime) {
  for (const std::string& saved : WaysOfSaving("a\u00E9\nb c\n")) {
    LineDecoder decoder(kMaxLineBytes);
    std::vector<TextLine> lines;
    for (const char byte : saved) decoder.Feed({&byte, 1}, lines);
    decoder.Finish(lines);
    std::string text;
    for (const TextLine& line : lines) text += Trimmed(line.text);
    EXPECT_EQ(text, "a\u00E9b c") << testing::PrintToString(saved);
  }
}

TEST(LineDecoder, JoinsSurrogatesAndReplacesWhatIsBroken) {
  using std::string_view_literals::operator""sv;
  const auto text = [](std::string_view bytes) {
    return NonBlankLines(bytes).at(0).text;
  };
  EXPECT_EQ(text("\xFF\xFE\x3D\xD8\x00\xDE"sv), "\U0001F600");
  EXPECT_EQ(text("\xFF\xFE\x3D\xD8z\0"sv), "\uFFFDz");
  EXPECT_EQ(text("\xFF\xFEz\0z"sv), "z\uFFFD");
}

TEST(Characters, KeepsEachByteOfWhatIsNotUtf8) {
  EXPECT_EQ(Characters("a\u00E9\u2013\U0001F600"), U"a\u00E9\u2013\U0001F600");
  // Cut short, overlong, a surrogate, and past the last code point.
  EXPECT_EQ(
      Printable("\xE2\x80z\xC0\x80\xED\xB0\x80\xF4\x90\x80\x80\u00E9\xE2"),
      R"(\xE2\x80z\xC0\x80\xED\xB0\x80\xF4\x90\x80\x80)"
      "\u00E9\\xE2");
}

TEST(LineDecoder, DoesNotStoreALineThatIsTooLong) {
  LineDecoder decoder(4);
  std::vector<TextLine> lines;
  decoder.Feed("1234\r\n" + std::string(1000, 'x') + "\nok\r", lines);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_FALSE(lines[0].too_long);
  EXPECT_TRUE(lines[1].too_long);
  EXPECT_LE(lines[1].text.size(), 5);
  EXPECT_EQ(lines[2].text, "ok");
  EXPECT_EQ(lines[2].number, 3);
}

TEST(Drawing, CapitalisesOneLineWhereAMoveMakesSeveral) {
  const Position position(Cells("000 001 002 003 010 020 030"), 0, Player::kO);
  EXPECT_THAT(DrawCube(position), StartsWith("    X   X   X   X\n"
                                             "   x   .   .   .\n"
                                             "  x   .   .   .\n"
                                             " x   .   .   .\n\n"));
}

}  // namespace
}  // namespace qubic::test

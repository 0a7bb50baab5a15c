// No reader skips a cell or a position in silence. Each test writes valid
// inputs at random, and adds a word at every gap outside comments and labels.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/game_file.h"
#include "gtest/gtest.h"
#include "tests/engine/typed.h"
#include "tests/support/positions.h"

namespace qubic::test {
namespace {

// In the forms below, '~' marks a gap.
std::string WithoutGaps(std::string text) {
  std::erase(text, '~');
  return text;
}

std::string AnyForm(Random& random, const std::vector<std::string>& forms) {
  return forms[random() % forms.size()];
}

// All that a reader gives. Only messages have a colon.
std::string AsFile(const std::string& text) {
  const absl::StatusOr<GameFile> file = ParseGameFile(text, "f");
  if (!file.ok()) return ErrorText(file.status());
  std::string result = ToGameFile(file->game);
  for (const std::vector<Cell>& line : file->side_lines) {
    absl::StrAppend(&result, "(", absl::StrJoin(CellNames(line), " "), ")");
  }
  for (const Warning& warning : file->warnings) result += warning.ToString();
  return result;
}

std::string AsList(const std::string& text) {
  return absl::StrJoin(Listed(text), "\n");
}

void ExpectEveryAdditionToShow(const std::string& text, const Position& last,
                               std::string (*read)(const std::string&)) {
  const std::string valid = read(WithoutGaps(text));
  ASSERT_EQ(valid.find(':'), std::string::npos) << text << '\n' << valid;
  const Cell cell = First(last.legal_moves());
  for (size_t gap = text.find('~'); gap != text.npos;
       gap = text.find('~', gap + 1)) {
    for (const std::string& word :
         {CellName(cell), SpacedCellName(cell), ToNotation(last.After(cell))}) {
      for (const char* space : {" ", "\n"}) {
        const std::string changed = WithoutGaps(absl::StrCat(
            text.substr(0, gap), space, word, space, text.substr(gap)));
        ASSERT_NE(read(changed), valid) << changed;
      }
    }
  }
}

// Too short for anyone to have won.
Game ShortGame(Random& random) {
  Game game;
  for (auto moves = 1 + random() % 6; game.moves().size() < moves;) {
    game.Play(static_cast<Cell>(random() % kCellCount)).IgnoreError();
  }
  return game;
}

TEST(EveryWord, OfAGame) {
  Random random(26);
  for (int i = 0; i < 100; ++i) {
    const Game game = ShortGame(random);
    std::string text = AnyForm(
        random, {"~", "~# c\n~", "~[Event \"e\"]~\n~", "~start~ startpos~\n~",
                 "~[FEN \"" + ToNotation({}) + "\"]~\n~"});
    for (size_t n = 0; n < game.moves().size(); ++n) {
      const std::string name = CellName(game.moves()[n]);
      std::string form = AnyForm(random, {"", "", "N.~ ", "N)~ ", "N...~ "});
      form += AnyForm(random, {"", "", "P~ ", "P:~ ", "P~ moves~ to~ "});
      form += AnyForm(random, {"LRC~", "L~R~C~", "L~ R~ C~", "L,~R,~C~",
                               "(~L,~ R,~ C~)~", "[~L~ R~ C~]~", "\"~LRC~\"~"});
      form += AnyForm(random, {"", "", "!~", " $2~", " {c}~", " (~N. LRC~)~"});
      form += AnyForm(random, {" ", ",~ ", "\n~", "\n~\n~", " # c\n~"});
      text += absl::StrReplaceAll(form, {{"N", absl::StrCat(n + 1)},
                                         {"P", n % 2 == 0 ? "X" : "O"},
                                         {"L", name.substr(0, 1)},
                                         {"R", name.substr(1, 1)},
                                         {"C", name.substr(2)}});
    }
    text += AnyForm(random, {"", "*~", "1-0~\n~"});
    ExpectEveryAdditionToShow(text, game.position(), AsFile);
  }
}

TEST(EveryWord, OfABoardOrALink) {
  Random random(27);
  for (int i = 0; i < 10; ++i) {
    const Game game = ShortGame(random);
    const Position& last = game.position();
    const std::string moves = absl::StrJoin(CellNames(game.moves()), ".");
    for (const std::string& plain :
         {ToBoardFile(last), ToNotation(last) + "\n",
          "http://h/#moves=" + moves + "&v=2&view=0.1\n"}) {
      std::string text = "~";
      for (const char c : plain) text += {c, '~'};
      ExpectEveryAdditionToShow(text, last, AsFile);
    }
  }
}

TEST(EveryWord, OfAList) {
  // The beginning, an entry, what parts two, and the end.
  const std::vector<std::vector<std::string>> forms = {
      {"~", "P~", "\n~", "\n~"},
      {"~# c\n~", "P~ label", "\n~\n~", ""},
      {"~", "startpos~ moves~ M~", " # c\n~", ""},
      {"~", "\"~P~\"~;", "\n~", ""},
      {"", "7\t~P~\tlabel", "\n", ""},
      {"id,~position~,note\n", "#7,~\"~P~\"~,\"a\nb\"", "\n", "\n~"},
      {"~", R"({~"~position~"~:~"~P~"~,~"note":"a"~}~)", "\n~", "\n~"},
      {"~[~\n~", R"({~"position":~"~P~"~}~)", ",~\n~", "]~\n~"}};
  Random random(28);
  for (int i = 0; i < 40; ++i) {
    const std::vector<std::string>& form = forms[i % forms.size()];
    const Game game = ShortGame(random);
    const std::string entry = absl::StrReplaceAll(
        form[1], {{"P", absl::StrReplaceAll(ToNotation(game.position()),
                                            {{"/", "~/~"}, {" ", "~ "}})},
                  {"M", absl::StrJoin(CellNames(game.moves()), "~ ")}});
    ExpectEveryAdditionToShow(
        absl::StrCat(form[0], entry, form[2], entry, form[3]), game.position(),
        AsList);
  }
}

}  // namespace
}  // namespace qubic::test

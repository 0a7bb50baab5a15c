#include "tools/cli/commands/match/record.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/diagnostic.h"
#include "engine/formats/words.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/notation.h"
#include "tools/cli/console.h"

namespace qubic::match {
namespace {

std::string Name(Player player) { return {Letter(player)}; }

std::string Title(int number) {
  return absl::StrCat("# Game ", number + 1, " of a Qubic match");
}

std::string NameHeading(Player player) { return "# " + Name(player) + ": "; }

std::string ForfeitHeading(Player player, Fault fault) {
  return absl::StrCat("# Forfeit: ", Name(player), " ", FaultName(fault), ": ");
}

std::optional<Forfeit> FindForfeit(const std::vector<TextLine>& lines) {
  for (const Player player : {Player::kX, Player::kO}) {
    for (size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      const auto fault = static_cast<Fault>(kind);
      const std::string heading = ForfeitHeading(player, fault);
      for (const TextLine& line : lines) {
        if (line.text.starts_with(heading)) {
          return Forfeit{player, fault, line.text.substr(heading.size())};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Forfeit::Evidence(const std::string& indent) const {
  return absl::StrReplaceAll(evidence, {{"\n", "\n" + indent}});
}

std::optional<Player> Record::winner() const {
  if (forfeit) return Opponent(forfeit->player);
  const Outcome outcome = game.position().outcome();
  if (outcome == Outcome::kDraw) return std::nullopt;
  return outcome == Outcome::kXWins ? Player::kX : Player::kO;
}

std::string ResultText(const Record& record) {
  const std::optional<Player> winner = record.winner();
  if (!winner) return "Draw";
  return Name(*winner) + (record.forfeit ? " wins by forfeit" : " wins");
}

std::string ToFile(const Record& record, const Settings& settings) {
  const std::optional<Forfeit>& forfeit = record.forfeit;
  std::string text = Title(record.number);
  for (const Player player : {Player::kX, Player::kO})
    text += '\n' + NameHeading(player) + settings.NameOf(record.number, player);
  text += "\n# Result: " + ResultText(record);
  if (forfeit) {
    text +=
        '\n' + ForfeitHeading(forfeit->player, forfeit->fault) + forfeit->cause;
  }
  text += "\nstart " + ToNotation(record.game.start());
  for (size_t i = 0; i < record.game.moves().size(); ++i) {
    text += '\n' + SpacedCellName(record.game.moves()[i]);
    if (i < record.notes.size()) text += "  # " + record.notes[i];
  }
  return text + (forfeit ? forfeit->Evidence("# ") : "") + '\n';
}

std::string PlayerNameIn(std::string_view bytes, Player player) {
  const std::string heading = NameHeading(player);
  for (const TextLine& line : NonBlankLines(bytes)) {
    if (!line.text.starts_with('#')) break;
    if (!line.text.starts_with(heading)) continue;
    std::string name(Trimmed(line.text.substr(heading.size())));
    if (!name.empty()) return name;
  }
  return Name(player);
}

Record ParseRecord(std::string_view bytes, const std::string& source,
                   int number, const Settings& settings) {
  const std::vector<TextLine> lines = NonBlankLines(bytes);
  Record record{number, cli::OrFail(ParseGameFile(bytes, source)).game,
                FindForfeit(lines)};
  if (lines.empty() || lines.front().text != Title(number) ||
      record.game.start() != settings.OpeningOf(number)) {
    cli::FailAt({source},
                absl::StrCat("not game ", number + 1, " of this match"));
  }
  if (record.game.position().finished() == record.forfeit.has_value())
    cli::FailAt({source}, "the game must end by its moves or by a forfeit");
  return record;
}

}  // namespace qubic::match

#include "tools/cli/commands/match/record.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/diagnostic.h"
#include "engine/formats/words.h"
#include "engine/game_file.h"
#include "engine/input_file.h"
#include "engine/notation.h"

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
  std::string text = Title(record.number) + "\n";
  for (const Player player : {Player::kX, Player::kO}) {
    absl::StrAppend(
        &text, NameHeading(player),
        settings.engines[settings.EngineOf(record.number, player)].ShownName(),
        "\n");
  }
  absl::StrAppend(&text, "# Result: ", ResultText(record), "\n");
  if (const std::optional<Forfeit>& forfeit = record.forfeit) {
    absl::StrAppend(&text, ForfeitHeading(forfeit->player, forfeit->fault),
                    forfeit->cause, "\n");
  }
  absl::StrAppend(&text, "start ", ToNotation(record.game.start()), "\n");
  for (size_t i = 0; i < record.game.moves().size(); ++i) {
    text += SpacedCellName(record.game.moves()[i]);
    if (i < record.notes.size()) text += "  # " + record.notes[i];
    text += '\n';
  }
  if (record.forfeit) {
    for (const std::string& line : record.forfeit->evidence) {
      absl::StrAppend(&text, "# ", line, "\n");
    }
  }
  return text;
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

absl::StatusOr<Record> ParseRecord(std::string_view bytes,
                                   const std::string& source, int number,
                                   const Settings& settings) {
  absl::StatusOr<GameFile> file = ParseGameFile(bytes, source);
  if (!file.ok()) return file.status();
  const std::vector<TextLine> lines = NonBlankLines(bytes);
  Record record{number, std::move(file->game), FindForfeit(lines)};
  if (lines.front().text != Title(number) ||
      record.game.start() != settings.OpeningOf(number)) {
    return ErrorAt({source},
                   absl::StrCat("not game ", number + 1, " of this match"));
  }
  if (record.game.position().finished() == record.forfeit.has_value()) {
    return ErrorAt({source}, "the game must end by its moves or by a forfeit");
  }
  return record;
}

}  // namespace qubic::match

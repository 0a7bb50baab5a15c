#include "tools/cli/commands/match/standing.h"

#include <cassert>
#include <functional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/notation.h"

namespace qubic::match {
namespace {

size_t Fingerprint(const Record& record, const Settings& settings) {
  return std::hash<std::string>()(absl::StrCat(
      settings.EngineOf(record.number, Player::kX), " ",
      settings.EngineOf(record.number, Player::kO),
      ToNotation(record.game.start()),
      absl::StrJoin(CellNames(record.game.moves()), ""), ResultText(record)));
}

int HalfPoints(const Record& record, Player player) {
  if (!record.winner()) return 1;
  return record.winner() == player ? 2 : 0;
}

}  // namespace

Match::Match(Settings checked)
    : settings(std::move(checked)),
      standings(settings.engines.size(),
                {std::vector<Tally>(settings.engines.size())}),
      pairs(settings.pairings()),
      distinct_pairs(settings.pairings()) {}

void Match::Add(const Record& record) {
  const int number = record.number;
  assert(!Has(number));
  for (const Player player : {Player::kX, Player::kO}) {
    Standing& standing = standings[settings.EngineOf(number, player)];
    const int opponent = settings.EngineOf(number, Opponent(player));
    ++standing.total.by_half_points[HalfPoints(record, player)];
    ++standing.against[opponent].by_half_points[HalfPoints(record, player)];
    if (record.forfeit && record.forfeit->player == player) {
      ++standing.faults[static_cast<int>(record.forfeit->fault)];
      ++forfeits;
    }
  }
  played_[number] = {Fingerprint(record, settings),
                     HalfPoints(record, Player::kX)};
  seen_games_.insert(played_[number].fingerprint);

  const int pairing = number % settings.pairings();
  const int first = 2 * settings.PairOf(number) * settings.pairings() + pairing;
  const int second = first + settings.pairings();
  if (!Has(first) || !Has(second)) return;
  const Played as_x = played_[first];
  const Played as_o = played_[second];
  const int kind = as_x.half_points_of_x + 2 - as_o.half_points_of_x;
  ++pairs[pairing][kind];
  if (seen_pairs_.emplace(as_x.fingerprint, as_o.fingerprint).second)
    ++distinct_pairs[pairing][kind];
  for (const int engine : PairingAt(pairing)) standings[engine].has_pair = true;
}

bool Match::decided() const {
  return settings.sprt &&
         settings.sprt->Judge(distinct_pairs[0]) != Sprt::Verdict::kUndecided;
}

}  // namespace qubic::match

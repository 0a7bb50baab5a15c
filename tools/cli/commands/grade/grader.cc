#include "tools/cli/commands/grade/grader.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "tools/cli/commands/match/openings.h"
#include "tools/cli/console.h"
#include "tools/cli/files.h"

namespace qubic::grade {
namespace {

// The levels are limited by nodes, so that they play alike on any machine.
constexpr int kNodesOfALevel = 5000;
constexpr int kMovetimeOfALevelMs = 60'000;
constexpr int kMostFaultsInARow = 10;

}  // namespace

void Grader::Plan(const match::EngineSettings& player,
                  const std::string& program) {
  cli::RefuseIf(games_ % 2 != 0 || games_ == 2,
                "--games takes an even number from 4, or 0");
  cli::RefuseIf(games_ == 0 && positions_ == 0,
                "--games and --positions are both 0");
  cli::RefuseIf(out_ == "", "--out needs a folder");
  program_ = program;
  settings_.openings = match::ReadOpenings(std::nullopt);
  settings_.engines = {player};
  settings_.games = std::max(games_, 1);
  SettingsAgainst(0).Check();
}

SearchOptions Grader::OptionsOfLevel(int level) const {
  return {.hash_megabytes = 4,
          .skill_level = level,
          .seed = settings_.seed % std::numeric_limits<int>::max()};
}

match::Settings Grader::SettingsAgainst(int level) const {
  const SearchOptions options = OptionsOfLevel(level);
  std::vector<std::string> words = {
      absl::StrCat("Skill Level=", level),
      absl::StrCat("Hash=", options.hash_megabytes),
      absl::StrCat("Seed=", options.seed)};
  // The lower levels never use the book.
  if (level == kMaxSkillLevel) words.emplace_back("OwnBook=false");
  match::Settings settings = settings_;
  settings.engines.push_back({.command = program_,
                              .name = absl::StrCat("Level ", level),
                              .options = words,
                              .movetime_ms = kMovetimeOfALevelMs,
                              .nodes = kNodesOfALevel});
  // Other openings for each level, so that the results are independent.
  settings.seed = settings_.seed * (kMaxSkillLevel + 1) + level;
  settings.ShuffleOpenings();
  return settings;
}

void Grader::MakeFolders() {
  if (!out_ || games_ == 0) return;
  cli::OrFail(cli::MakeEmptyFolder(*out_));
  for (int level = 0; level <= kMaxSkillLevel; ++level) {
    folders_.push_back(match::Folder::Create(
        absl::StrCat(*out_, "/level-", absl::Dec(level, absl::kZeroPad2))));
  }
}

void Grader::NoteAnswer(const Problem& problem, const match::Record& record,
                        Solver& solver, const std::atomic<bool>& stop) {
  Answer answer{problem};
  if (!record.forfeit)
    answer.verdict = Judge(problem, record.game.moves()[0], solver, stop);
  results_.answers.push_back(answer);
  NoteConduct(record, "at " + ToNotation(problem.position));
}

void Grader::ClimbLadder(const std::atomic<bool>& stop) {
  for (int level = 0; games_ > 0 && level <= kMaxSkillLevel; ++level) {
    if (stop) throw cli::Failure{absl::CancelledError()};
    PlayLevel(level);
  }
  results_.ladder_complete = games_ > 0;
}

void Grader::PlayLevel(int level) {
  match::Match match(SettingsAgainst(level));
  const std::string place = absl::StrCat("against level ", level);
  const auto begin = [&] {
    if (out_) folders_[level]->SaveSettings(match.settings);
  };
  const auto keep = [&](const match::Record& record) {
    if (out_) folders_[level]->SaveGame(record, match.settings);
    const std::optional<match::Forfeit>& forfeit = record.forfeit;
    // A win by forfeit would flatter the engine.
    if (forfeit &&
        match.settings.EngineOf(record.number, forfeit->player) != 0) {
      throw cli::Failure{absl::InternalError(absl::StrCat(
          "Qubic itself failed in a game ", place, ": ", forfeit->cause))};
    }
    NoteConduct(record, place);
    match.Add(record);
    results_.ladder.resize(level + 1);
    results_.ladder[level] = {match.standings[0].total, match.pairs[0]};
  };
  PlayMatch(level, match, {begin, keep});
  if (!match.complete()) throw cli::Failure{absl::CancelledError()};
}

// Fails when it is no use to go on.
void Grader::NoteConduct(const match::Record& record,
                         const std::string& place) {
  if (!record.forfeit) {
    faults_in_a_row_ = 0;
    return;
  }
  const match::Forfeit& forfeit = *record.forfeit;
  // Only the first of each kind is shown in full.
  const bool first = ++results_.faults[static_cast<int>(forfeit.fault)] == 1;
  Warn(absl::StrCat(match::FaultName(forfeit.fault), " ", place, ": ",
                    forfeit.cause, first ? forfeit.Evidence("  ") : ""));
  if (++faults_in_a_row_ < kMostFaultsInARow) return;
  throw cli::Failure{absl::AbortedError(absl::StrCat(
      "the engine failed ", kMostFaultsInARow, " times in a row; giving up"))};
}

}  // namespace qubic::grade

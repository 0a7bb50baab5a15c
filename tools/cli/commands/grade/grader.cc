#include "tools/cli/commands/grade/grader.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/notation.h"
#include "tools/cli/commands/match/openings.h"
#include "tools/cli/commands/match/report.h"
#include "tools/cli/files.h"

namespace qubic::grade {
namespace {

// The levels are limited by nodes, so that they play alike on any machine.
constexpr int kNodesOfALevel = 5000;
constexpr int kMovetimeOfALevelMs = 60'000;
constexpr int kMostFaultsInARow = 10;

}  // namespace

absl::Status Grader::Plan(const match::EngineSettings& player,
                          const std::string& program) {
  if (games_ % 2 != 0 || games_ == 2) {
    return absl::InvalidArgumentError(
        "--games takes an even number from 4, or 0");
  }
  if (games_ == 0 && positions_ == 0) {
    return absl::InvalidArgumentError("--games and --positions are both 0");
  }
  if (out_ == "") return absl::InvalidArgumentError("--out needs a folder");
  auto openings = match::ReadOpenings(std::nullopt);
  if (!openings.ok()) return openings.status();
  settings_.openings = *std::move(openings);
  settings_.engines = {player, Level(0, program)};
  settings_.games = std::max(games_, 1);
  settings_.seed = seed_;
  return match::Check(settings_);
}

SearchOptions Grader::OptionsOfLevel(int level) const {
  return {.hash_megabytes = 4,
          .skill_level = level,
          .seed = seed_ % std::numeric_limits<int>::max()};
}

match::EngineSettings Grader::Level(int level,
                                    const std::string& program) const {
  const SearchOptions options = OptionsOfLevel(level);
  std::vector<std::string> words = {
      absl::StrCat("Skill Level=", level),
      absl::StrCat("Hash=", options.hash_megabytes),
      absl::StrCat("Seed=", options.seed)};
  // The lower levels never use the book.
  if (level == kMaxSkillLevel) words.emplace_back("OwnBook=false");
  return {.command = program,
          .name = absl::StrCat("Level ", level),
          .options = words,
          .movetime_ms = kMovetimeOfALevelMs,
          .nodes = kNodesOfALevel};
}

absl::Status Grader::MakeFolders() {
  if (!out_ || games_ == 0) return absl::OkStatus();
  if (absl::Status made = cli::MakeEmptyFolder(*out_); !made.ok()) return made;
  for (int level = 0; level <= kMaxSkillLevel; ++level) {
    auto folder = match::Folder::Create(
        absl::StrCat(*out_, "/level-", absl::Dec(level, absl::kZeroPad2)));
    if (!folder.ok()) return folder.status();
    folders_.push_back(*std::move(folder));
  }
  return absl::OkStatus();
}

absl::Status Grader::SetExam(
    Solver& solver, const std::atomic<bool>& stop,
    const std::function<std::optional<Problem>()>& next) {
  while (const std::optional<Problem> problem = next()) {
    const auto record = AskForMove(static_cast<int>(results_.answers.size()),
                                   problem->position);
    if (!record.ok()) return record.status();
    Answer& answer = results_.answers.emplace_back();
    answer.problem = *problem;
    if (!record->forfeit) {
      answer.verdict = Judge(*problem, record->game.moves()[0], solver, stop);
    }
    absl::Status conduct =
        NoteConduct(*record, "at " + ToNotation(problem->position));
    if (!conduct.ok()) return conduct;
  }
  return absl::OkStatus();
}

absl::Status Grader::ClimbLadder(const std::atomic<bool>& stop) {
  for (int level = 0; games_ > 0 && level <= kMaxSkillLevel; ++level) {
    if (stop) return absl::CancelledError();
    if (absl::Status played = PlayLevel(level); !played.ok()) return played;
  }
  results_.ladder_complete = games_ > 0;
  return absl::OkStatus();
}

absl::Status Grader::PlayLevel(int level) {
  match::Settings settings = settings_;
  settings.engines[1] = Level(level, settings_.engines[1].command);
  // Other openings for each level, so that the results are independent.
  settings.seed = seed_ * (kMaxSkillLevel + 1) + level;
  match::Shuffle(settings.openings, settings.seed);
  const match::Folder* folder = out_ ? &folders_[level] : nullptr;
  const std::string place = absl::StrCat("against level ", level);
  match::Standing standing;
  const auto begin = [&](const match::Settings& named) {
    return folder ? folder->SaveSettings(settings = named) : absl::OkStatus();
  };
  const auto keep = [&](const match::Record& record) {
    absl::Status status =
        folder ? folder->SaveGame(record, settings) : absl::OkStatus();
    if (status.ok()) status = NoteConduct(record, place);
    if (status.ok()) standing.Add(record.number, record);
    return status;
  };
  const absl::Status status = PlayMatch(level, settings, {begin, keep, {}, {}});
  if (standing.games() > 0) results_.ladder.push_back(standing);
  return !status.ok() || standing.games() == games_ ? status
                                                    : absl::CancelledError();
}

// Fails when it is no use to go on.
absl::Status Grader::NoteConduct(const match::Record& record,
                                 const std::string& place) {
  if (!record.forfeit) {
    faults_in_a_row_ = 0;
    return absl::OkStatus();
  }
  const match::Forfeit& forfeit = *record.forfeit;
  if (settings_.EngineOf(record.number, forfeit.player) != 0) {
    // A win by forfeit would flatter the engine.
    return absl::InternalError(absl::StrCat("Qubic itself failed in a game ",
                                            place, ": ", forfeit.cause));
  }
  // Only the first of each kind is shown in full.
  const bool first = ++results_.faults[static_cast<int>(forfeit.fault)] == 1;
  Warn(absl::StrCat(match::FaultName(forfeit.fault), " ", place, ": ",
                    forfeit.cause, first ? match::EvidenceText(forfeit) : ""));
  if (++faults_in_a_row_ < kMostFaultsInARow) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat(
      "the engine failed ", kMostFaultsInARow, " times in a row; giving up"));
}

}  // namespace qubic::grade
